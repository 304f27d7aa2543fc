import { Cpu, FlaskConical, History } from 'lucide-react';
import type { ReactElement } from 'react';
import { useApp } from '../app-state.ts';
import { Button } from '../parts/Button.tsx';
import { Logo } from '../parts/Logo.tsx';
import { KeyringNotice } from '../settings/NoKeyring.tsx';
import { showScreen, showSettings } from '../view.ts';
import { DemoGallery } from './DemoGallery.tsx';

/** What an empty tab shows: the demo until a model is set up. */
export function StartScreen(): ReactElement | null {
  const model = useApp((state) => state.model);
  if (!model) return null;
  if (model.label === null) return <DemoScreen />;
  return (
    <div className="centred">
      <div className="empty home">
        <Logo />
        <h1>Ready when you are</h1>
        <p>Describe a task in the panel, or open a site first and let the agent carry on from there.</p>
        <div className="row wrap">
          <Button icon={History} onClick={() => showScreen('history')}>
            Past tasks
          </Button>
          <Button icon={FlaskConical} onClick={() => showScreen('demo')}>
            See the demo
          </Button>
        </div>
        <KeyringNotice />
      </div>
    </div>
  );
}

export function DemoScreen(): ReactElement {
  const hasModel = useApp((state) => Boolean(state.model?.label));
  return (
    <div className="screen">
      <div className="stack hero">
        <h1>The agent does the work. You sign it off.</h1>
        <p className="muted">
          A page can hijack any model, so Countersign shows you what will really be sent before it leaves. Pick a
          scenario to see it live: a scripted planner plays the agent, on pages served from this computer.
        </p>
      </div>
      {!hasModel && (
        <div className="box row wrap set-up">
          <Cpu />
          <p className="grow">
            <strong>For your own tasks, choose a model.</strong>{' '}
            <span className="muted">Built in, on a local server, or by API key.</span>
          </p>
          <Button primary onClick={() => showSettings('model')}>
            Set up a model
          </Button>
        </div>
      )}
      <KeyringNotice />
      <DemoGallery />
    </div>
  );
}
