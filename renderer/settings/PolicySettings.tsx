import { Building2 } from 'lucide-react';
import { useCallback, useEffect, useState, type ReactElement } from 'react';
import type { CommandArgument } from '../../electron/ipc/contract.ts';
import type { PoliciesView, PolicyDraft } from '../../electron/storage/policies.ts';
import type { Policy } from '../../policy/policy-file-schema.ts';
import { invoke, messageOf, send } from '../bridge.ts';
import { useWork } from '../hooks.ts';
import { Callout } from '../parts/Badge.tsx';
import { Check } from '../parts/Field.tsx';
import { Outcome } from '../parts/Outcome.tsx';
import { withLabels } from './policy-labels.ts';
import { PolicyExceptions } from './PolicyExceptions.tsx';
import { PolicySites } from './PolicySites.tsx';
import { PolicyText } from './PolicyText.tsx';
import { Removed } from './Removed.tsx';

/** With values as a form gives them. The main process checks them. */
export type Edit = CommandArgument<'policy.edit'>;
type ListKey = 'sites' | 'exceptions';

export interface PolicyEditor {
  /** Rejects, for a form that shows its own error. */
  edit(edit: Edit): Promise<void>;
  apply(edit: Edit): void;
  remove(key: ListKey, entry: Policy[ListKey][number]): void;
  /** The row that undoes the last removal, if it was from this list. */
  removed(key: ListKey): ReactElement | null;
}

export function PolicySettings(): ReactElement | null {
  const [view, setView] = useState<PoliciesView>();
  const [last, setLast] = useState<{ key: ListKey; entry: Policy[ListKey][number] } | null>(null);
  const work = useWork();
  const reload = useCallback(() => send('policy.get').then(setView), []);
  useEffect(() => {
    // The user may come back from an editor.
    const look = (): void => void reload();
    look();
    window.addEventListener('focus', look);
    return () => window.removeEventListener('focus', look);
  }, [reload]);
  if (!view) return null;

  const { user, admin } = view;
  const edit = (change: Edit): Promise<void> =>
    invoke('policy.edit', change)
      .catch((refusal: unknown) => Promise.reject(new Error(withLabels(messageOf(refusal)))))
      .finally(reload);
  const undo = (change: Edit): void => work.run(() => edit(change).then(() => setLast(null)));
  const editor: PolicyEditor = {
    edit,
    apply: (change) => work.run(() => edit(change)),
    remove: (key, entry) =>
      work.run(() => edit({ key, was: entry, value: null } as Edit).then(() => setLast({ key, entry }))),
    removed: (key) =>
      last?.key === key ? (
        <Removed
          key={last.entry.origin}
          title={last.entry.origin}
          onUndo={() => undo({ key, was: null, value: last.entry } as Edit)}
        />
      ) : null,
  };
  const setDraft = (draft: PolicyDraft | null): void => {
    setView({ ...view, draft });
    void send('policy.draft', draft);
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
          <Switches policy={user.policy} editor={editor} />
          <PolicySites policy={user.policy} editor={editor} />
          <PolicyExceptions exceptions={user.policy.exceptions} editor={editor} />
        </>
      )}
      <PolicyText view={view} onDraft={setDraft} reload={reload} />
    </>
  );
}

function Switches({ policy, editor }: { policy: Policy; editor: PolicyEditor }): ReactElement {
  return (
    <div className="box form">
      <Check
        checked={policy.unlistedSites === 'refuse'}
        onChange={({ target }) => editor.apply({ key: 'unlistedSites', value: target.checked ? 'refuse' : 'ask' })}
      >
        <strong>Keep tasks to the sites listed below</strong>
        <span className="muted small">Otherwise a site outside the mandate gets a card.</span>
      </Check>
      <Check checked={policy.strict} onChange={({ target }) => editor.apply({ key: 'strict', value: target.checked })}>
        <strong>Strict mode</strong>
        <span className="muted small">
          Images and scripts must also come from a listed site or the mandate. Some pages will break.
        </span>
      </Check>
      <Check
        checked={policy.elevateCrossOriginPosts}
        onChange={({ target }) => editor.apply({ key: 'elevateCrossOriginPosts', value: target.checked })}
      >
        <strong>Cross-site warnings</strong>
        <span className="muted small">Anything that one site sends to another gets a card that needs a tick.</span>
      </Check>
    </div>
  );
}
