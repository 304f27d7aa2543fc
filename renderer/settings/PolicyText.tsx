import { TriangleAlert } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { PoliciesView, PolicyDraft } from '../../electron/storage/policies.ts';
import { invoke } from '../bridge.ts';
import { useWork } from '../hooks.ts';
import { Callout } from '../parts/Badge.tsx';
import { Button } from '../parts/Button.tsx';
import { ConfirmButton } from '../parts/ConfirmButton.tsx';
import { Form } from '../parts/Field.tsx';

interface Props {
  readonly view: PoliciesView;
  readonly onDraft: (draft: PolicyDraft | null) => void;
  readonly reload: () => Promise<void>;
}

export function PolicyText({ view: { user: file, draft }, onDraft, reload }: Props): ReactElement {
  const work = useWork();
  const [open, setOpen] = useState(file.problem !== null || draft !== null);
  const overtaken = draft !== null && draft.base !== file.text;
  const text = draft?.text ?? file.text;
  const save = async (): Promise<string> => {
    await invoke('policy.save', { text, shown: file.text }).finally(reload);
    return 'Saved.';
  };
  const type = (typed: string): void => {
    work.reset();
    onDraft(typed === file.text ? null : { text: typed, base: draft?.base ?? file.text });
  };
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Edit as text</summary>
      <Form label="Policy file" work={work} onSubmit={save}>
        <code className="muted untrusted">{file.file}</code>
        <textarea
          className="mono"
          aria-label="Policy text"
          rows={12}
          spellCheck={false}
          value={text}
          onChange={(event) => type(event.target.value)}
        />
        {overtaken && (
          <Callout tone="caution" icon={TriangleAlert}>
            The file has changed since you began this text. If you replace it, a copy is kept beside it.
            <details>
              <summary>The file as it is now</summary>
              <pre className="untrusted">{file.text}</pre>
            </details>
          </Callout>
        )}
        <div className="row wrap">
          <Button type="submit" primary>
            {overtaken ? 'Replace the file' : 'Save the text'}
          </Button>
          {draft && (
            <>
              <span className="muted grow">Not saved yet, so it does not apply.</span>
              <ConfirmButton
                label="Discard"
                question="Discard your text?"
                answer="Yes, discard"
                onConfirm={() => onDraft(null)}
              />
            </>
          )}
        </div>
      </Form>
    </details>
  );
}
