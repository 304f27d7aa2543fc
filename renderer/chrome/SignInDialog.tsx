import { useId, useState, type ReactElement } from 'react';
import type { SignInPrompt } from '../../electron/ipc/prompt-state.ts';
import { useApp } from '../app-state.ts';
import { invoke, send } from '../bridge.ts';
import { UntrustedText } from '../card/UntrustedText.tsx';
import { useWork } from '../hooks.ts';
import { Button } from '../parts/Button.tsx';
import { Check, entered, SelectField, TextField } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';

const TYPED = '';

/** The prompt that takes the place of the page: a proxy's, or else the active tab's. */
export function useSignInPrompt(onPage: boolean): SignInPrompt | undefined {
  return useApp(
    ({ signInPrompts = [], activeTab }) =>
      signInPrompts.find(({ tabId }) => tabId === null) ??
      signInPrompts.find(({ tabId }) => onPage && tabId === activeTab),
  );
}

/** A site's or a proxy's demand for a name and password. */
export function SignInDialog({ prompt }: { prompt: SignInPrompt }): ReactElement {
  const { id, kind, saved, secrets, rejected, inTask } = prompt;
  const [secret, setSecret] = useState(saved && !rejected ? saved.secret : TYPED);
  const title = useId();
  const work = useWork();
  const cancel = (): void => void send('prompt.cancel', { id });
  const usesSaved = secret === saved?.secret;
  const sources = {
    [TYPED]: 'A password that you type',
    ...(saved && { [saved.secret]: `The saved sign-in of ${saved.username}` }),
    ...Object.fromEntries(secrets.map((name) => [name, `The secret ${name}`])),
  };
  return (
    <div className="centred">
      <form
        className="box stack page-dialog"
        role="dialog"
        aria-labelledby={title}
        onKeyDown={(event) => event.key === 'Escape' && cancel()}
        onSubmit={(event) => {
          event.preventDefault();
          const fields = entered(event.currentTarget);
          const [username, password, remember] = [
            fields.text('username'),
            fields.text('password'),
            fields.ticked('remember'),
          ];
          work.run(() => invoke('prompt.signIn', { id, username, password, secret: secret || null, remember }));
        }}
      >
        <h2 id={title}>
          Sign in to {kind === 'proxy' && 'the proxy at '}
          <UntrustedText text={prompt.server} origin={kind === 'site'} />
        </h2>
        {prompt.realm && (
          <p className="muted">
            It calls this area “<UntrustedText text={prompt.realm} />
            ”.
          </p>
        )}
        {Object.keys(sources).length > 1 && (
          <SelectField label="Sign in with" options={sources} value={secret} onChange={setSecret} />
        )}
        {/* Only the user's own tab asks as they look at it. Any other prompt may come while they type elsewhere. */}
        {!usesSaved && <TextField label="User name" name="username" autoFocus={kind === 'site' && !inTask} />}
        {secret === TYPED && <TextField label="Password" name="password" type="password" />}
        {!usesSaved && <Check name="remember">Remember it, as a secret in Settings</Check>}
        <Outcome error={work.error ?? (rejected ? 'That user name or password was not accepted.' : null)} />
        <div className="row wrap">
          <span className="grow muted small">{inTask && 'The model is not shown the password.'}</span>
          <Button onClick={cancel}>Cancel</Button>
          <Button type="submit" primary>
            Sign in
          </Button>
        </div>
      </form>
    </div>
  );
}
