import { Building2 } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CommandArgument } from '../../electron/ipc/contract.ts';
import type { PolicyView } from '../../electron/storage/policies.ts';
import type { Policy } from '../../policy/policy-file-schema.ts';
import { invoke, messageOf } from '../bridge.ts';
import { useQuery, useWork } from '../hooks.ts';
import { Callout } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { Check, Form, type Entered } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { withLabels } from './policy-labels.ts';
import { PolicyExceptions } from './PolicyExceptions.tsx';
import { PolicySites } from './PolicySites.tsx';

/** Keys of the policy, with values as a form gives them. The main process checks them. */
type Change = Partial<CommandArgument<'policy.set'>['policy']>;

export interface PolicyEditor {
  /** Rejects, for a form that shows its own error. */
  edit(change: Change): Promise<void>;
  apply(change: Change): void;
}

export function PolicySettings(): ReactElement {
  const { value: files, error, reload } = useQuery(() => invoke('policy.get'));
  const work = useWork();
  if (!files) return <Outcome error={error} />;
  const { user, admin } = files;
  const editorOf = (policy: Policy): PolicyEditor => {
    const edit = (change: Change): Promise<void> =>
      invoke('policy.set', { policy: { ...policy, ...change } }).then(reload, (refusal: unknown) => {
        throw new Error(withLabels(messageOf(refusal)));
      });
    return { edit, apply: (change) => work.run(() => edit(change)) };
  };
  const problem = user.problem ?? admin?.problem;
  return (
    <>
      <Outcome error={work.error ?? (problem ? `No task can run until this is put right.\n${problem}` : null)} />
      {admin && (
        <Callout tone="neutral" icon={Building2}>
          Your administrator’s policy also applies. It can only tighten yours.
          <details>
            <summary>{admin.file}</summary>
            <pre className="untrusted">{admin.text}</pre>
          </details>
        </Callout>
      )}
      {user.policy && (
        <>
          <Switches policy={user.policy} editor={editorOf(user.policy)} />
          <PolicySites policy={user.policy} editor={editorOf(user.policy)} />
          <PolicyExceptions exceptions={user.policy.exceptions} editor={editorOf(user.policy)} />
        </>
      )}
      <PolicyText file={user} onSaved={reload} />
    </>
  );
}

function Switches({ policy, editor }: { policy: Policy; editor: PolicyEditor }): ReactElement {
  return (
    <div className="box form">
      <Check
        checked={policy.unlistedSites === 'refuse'}
        onChange={({ target }) => editor.apply({ unlistedSites: target.checked ? 'refuse' : 'ask' })}
      >
        <strong>Keep tasks to the sites listed below</strong>
        <span className="muted small">Otherwise a site outside the mandate gets a card.</span>
      </Check>
      <Check checked={policy.strict} onChange={({ target }) => editor.apply({ strict: target.checked })}>
        <strong>Strict mode</strong>
        <span className="muted small">
          Images and scripts must also come from a listed site or the mandate. Some pages will break.
        </span>
      </Check>
      <Check
        checked={policy.elevateCrossOriginPosts}
        onChange={({ target }) => editor.apply({ elevateCrossOriginPosts: target.checked })}
      >
        <strong>Cross-site warnings</strong>
        <span className="muted small">Anything that one site sends to another gets an elevated card.</span>
      </Check>
    </div>
  );
}

function PolicyText({ file, onSaved }: { file: PolicyView; onSaved: () => void }): ReactElement {
  const work = useWork();
  const save = async (fields: Entered): Promise<string> => {
    await invoke('policy.save', { text: fields.text('text') });
    onSaved();
    return 'Saved.';
  };
  return (
    <details open={file.problem !== null}>
      <summary>Edit as text</summary>
      <Form label="Policy file" work={work} onSubmit={save}>
        <code className="muted untrusted">{file.file}</code>
        <textarea
          key={file.text}
          className="mono"
          name="text"
          aria-label="Policy text"
          rows={12}
          spellCheck={false}
          defaultValue={file.text}
        />
        <div className="row">
          <Button type="submit" primary>
            Save the text
          </Button>
        </div>
      </Form>
    </details>
  );
}
