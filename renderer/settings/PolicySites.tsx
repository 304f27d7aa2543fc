import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Policy, PolicySite, SiteRules } from '../../policy/policy-file-schema.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Section } from '../parts/Section.tsx';
import { Item } from './Item.tsx';
import { RULE_LABELS } from './policy-labels.ts';
import type { Edit, PolicyEditor } from './PolicySettings.tsx';
import { ruleText, SWITCH_RULES, TEXT_RULES, type TextRule } from './rule-fields.ts';
import { RulesForm } from './RulesForm.tsx';

function summary(rules: Partial<PolicySite>): string {
  const texts = (Object.keys(TEXT_RULES) as TextRule[]).filter((name) => rules[name] !== undefined);
  const parts = [
    ...(rules.blocked ? ['Blocked'] : []),
    ...(rules.subdomains ? ['With subdomains'] : []),
    ...texts.map((name) => `${RULE_LABELS[name]}: ${ruleText(rules, name)}`),
    ...SWITCH_RULES.filter((name) => rules[name] !== undefined).map(
      (name) => `${RULE_LABELS[name]} ${rules[name] ? 'allowed' : 'refused'}`,
    ),
  ];
  return parts.join(' · ') || 'No further limits';
}

type Editing = { key: 'defaults'; was: SiteRules } | { key: 'sites'; was: PolicySite | null };

export function PolicySites({ policy, editor }: { policy: Policy; editor: PolicyEditor }): ReactElement {
  // The entry as it was when its form opened: the file may change under the form.
  const [editing, setEditing] = useState<Editing | null>(null);
  return (
    <Section title="Sites">
      {editing === null ? (
        <>
          <ul className="list">
            <li className="row">
              <div className="grow">
                <strong>Every site</strong>
                <div className="muted small">{summary(policy.defaults)}</div>
              </div>
              <IconButton
                icon={Pencil}
                label="Edit the rules for every site"
                onClick={() => setEditing({ key: 'defaults', was: policy.defaults })}
              />
            </li>
            {policy.sites.map((site, index) => (
              <Item
                key={index}
                title={site.origin}
                action={
                  <IconButton
                    icon={Pencil}
                    label={`Edit ${site.origin}`}
                    onClick={() => setEditing({ key: 'sites', was: site })}
                  />
                }
                onRemove={() => editor.remove('sites', site)}
              >
                {summary(site)}
              </Item>
            ))}
            {editor.removed('sites')}
          </ul>
          <div className="row">
            <Button icon={Plus} onClick={() => setEditing({ key: 'sites', was: null })}>
              Add a site
            </Button>
          </div>
        </>
      ) : (
        <RulesForm
          rules={editing.was ?? {}}
          forSite={editing.key === 'sites'}
          onSave={async (rules) => {
            await editor.edit({ ...editing, value: rules } as Edit);
            setEditing(null);
          }}
          onCancel={() => setEditing(null)}
        />
      )}
    </Section>
  );
}
