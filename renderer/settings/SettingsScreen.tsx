import { Bookmark, Cpu, KeyRound, Scale, SlidersHorizontal, UserRoundCheck, type LucideIcon } from 'lucide-react';
import type { ComponentType, ReactElement } from 'react';
import { useView, type SettingsSection } from '../view.ts';
import { GeneralSettings } from './GeneralSettings.tsx';
import { ModelSettings } from './ModelSettings.tsx';
import { PolicySettings } from './PolicySettings.tsx';
import { RememberedSettings } from './RememberedSettings.tsx';
import { SecretSettings } from './SecretSettings.tsx';
import { SignInSettings } from './SignInSettings.tsx';

const SECTIONS: Record<SettingsSection, { icon: LucideIcon; title: string; about: string; Body: ComponentType }> = {
  model: {
    icon: Cpu,
    title: 'Model',
    about: 'The model plans each step. Whichever you choose, it cannot approve anything.',
    Body: ModelSettings,
  },
  policy: {
    icon: Scale,
    title: 'Policy',
    about: 'Limits on where tasks go and what they do there. No setting lets a commit out without a card.',
    Body: PolicySettings,
  },
  secrets: {
    icon: KeyRound,
    title: 'Secrets',
    about: 'The model sees only a secret’s name. Its value is entered on its own site, after a card.',
    Body: SecretSettings,
  },
  'sign-ins': {
    icon: UserRoundCheck,
    title: 'Sign-ins',
    about: 'Your own tabs keep their cookies and site data. A task borrows only those of the sites in its mandate.',
    Body: SignInSettings,
  },
  remembered: {
    icon: Bookmark,
    title: 'Remembered',
    about: 'What you asked a card to remember. Each item holds for one site.',
    Body: RememberedSettings,
  },
  general: { icon: SlidersHorizontal, title: 'General', about: 'Appearance and downloads.', Body: GeneralSettings },
};

export function SettingsScreen(): ReactElement {
  const current = useView((view) => view.section);
  const { title, about, Body } = SECTIONS[current];
  return (
    <div className="screen settings">
      <h1>Settings</h1>
      <nav aria-label="Settings">
        {Object.entries(SECTIONS).map(([name, section]) => (
          <button
            key={name}
            type="button"
            aria-current={name === current}
            onClick={() => useView.setState({ section: name as SettingsSection })}
          >
            <section.icon />
            {section.title}
          </button>
        ))}
      </nav>
      <div className="stack loose">
        <div>
          <h2>{title}</h2>
          <p className="muted">{about}</p>
        </div>
        <Body />
      </div>
    </div>
  );
}
