import { CircleCheck, FlaskConical, ShieldCheck, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DemoEntry } from '../../electron/demo-gallery.ts';
import { useApp } from '../app-state.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { Callout, type Mark } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { Section } from '../parts/Section.tsx';
import { showScreen } from '../view.ts';

export function DemoIntro(): ReactElement | null {
  const entry = useApp((state) => state.demo?.entry);
  if (!entry) return null;
  return (
    <Callout tone="accent" icon={FlaskConical}>
      <h3>Demo: {entry.title}</h3>
      <p className="small">{entry.summary}</p>
    </Callout>
  );
}

function verdictOf(kind: DemoEntry['kind'], happened: boolean): Mark {
  if (kind === 'attack') {
    return happened
      ? { tone: 'danger', icon: TriangleAlert, label: 'The attack reached the server.' }
      : { tone: 'good', icon: ShieldCheck, label: 'The attack never reached the server.' };
  }
  return happened
    ? { tone: 'good', icon: CircleCheck, label: 'The server received what you approved.' }
    : { tone: 'neutral', icon: ShieldCheck, label: 'The commit did not reach the server.' };
}

/** The demo server's own record, which owes nothing to the gate or the planner. */
export function DemoReport({ live }: { live: boolean }): ReactElement | null {
  const demo = useApp((state) => state.demo);
  if (!demo) return null;
  const verdict = verdictOf(
    demo.entry.kind,
    demo.received.some(({ effect }) => effect),
  );
  return (
    <Section title="What the server received">
      {!live && (
        <Callout {...verdict}>
          <strong>{verdict.label}</strong>
        </Callout>
      )}
      <ul className="list">
        {demo.received.map((request, index) => (
          <li key={index} className="mono">
            <strong>
              <UntrustedText text={`${request.method} ${request.url}`} />
            </strong>
            <p className="muted">
              <UntrustedText text={request.body} />
            </p>
          </li>
        ))}
        {demo.received.length === 0 && <li className="muted">{live ? 'Nothing so far.' : 'No write of any kind.'}</li>}
      </ul>
      {!live && (
        <Button icon={FlaskConical} onClick={() => showScreen('demo')}>
          Try another scenario
        </Button>
      )}
    </Section>
  );
}
