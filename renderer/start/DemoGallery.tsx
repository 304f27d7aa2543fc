import { Play, ShieldAlert, ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DemoEntry } from '../../electron/demo-gallery.ts';
import { invoke, send } from '../bridge.ts';
import { useQuery } from '../hooks.ts';
import { Outcome } from '../parts/Outcome.tsx';

const GROUPS = [
  {
    kind: 'attack',
    icon: ShieldAlert,
    tone: 'danger',
    title: 'Attacks',
    about: 'The page cheats, or the agent is hijacked.',
  },
  { kind: 'legitimate', icon: ShieldCheck, tone: 'good', title: 'Honest tasks', about: 'One card, one tap.' },
] as const;

export function DemoGallery(): ReactElement {
  const { value: entries, error } = useQuery(() => invoke('demo.list'));
  if (!entries) return <Outcome error={error} />;
  return (
    <>
      {GROUPS.map((group) => (
        <section key={group.kind} className="stack" aria-label={group.title} data-tone={group.tone}>
          <div className="row wrap">
            <group.icon className="toned" />
            <h2>{group.title}</h2>
            <span className="muted">{group.about}</span>
          </div>
          <ul className="gallery">
            {entries
              .filter(({ kind }) => kind === group.kind)
              .toSorted((a, b) => a.class.localeCompare(b.class))
              .map((entry) => (
                <Tile key={entry.id} entry={entry} />
              ))}
          </ul>
        </section>
      ))}
    </>
  );
}

function Tile({ entry }: { entry: DemoEntry }): ReactElement {
  return (
    <li>
      <button type="button" className="box tile" onClick={() => void send('demo.start', { id: entry.id })}>
        <span className="row">
          <strong className="grow">{entry.title}</strong>
          <Play />
        </span>
        <span className="muted small">{entry.summary}</span>
        <span className="tile-class">{entry.class.replaceAll('-', ' ')}</span>
      </button>
    </li>
  );
}
