import { Pencil, Plus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Policy, PolicySite } from '../../policy/policy-file-schema.ts';
import { Button, IconButton } from '../parts/Button.tsx';
import { Section } from '../parts/Section.tsx';
import { Item } from './Item.tsx';
import { RULE_LABELS } from './policy-labels.ts';
import type { PolicyEditor } from './PolicySettings.tsx';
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

export function PolicySites({ policy, editor }: { policy: Policy; editor: PolicyEditor }): ReactElement {
  const [editing, setEditing] = useState<number | 'defaults' | null>(null);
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
              <IconButton icon={Pencil} label="Edit the rules for every site" onClick={() => setEditing('defaults')} />
            </li>
            {policy.sites.map((site, index) => (
              <Item
                key={index}
                title={site.origin}
                action={<IconButton icon={Pencil} label={`Edit ${site.origin}`} onClick={() => setEditing(index)} />}
                onRemove={() => editor.apply({ sites: policy.sites.toSpliced(index, 1) })}
              >
                {summary(site)}
              </Item>
            ))}
          </ul>
          <div className="row">
            <Button icon={Plus} onClick={() => setEditing(policy.sites.length)}>
              Add a site
            </Button>
          </div>
        </>
      ) : (
        <RulesForm
          rules={editing === 'defaults' ? policy.defaults : (policy.sites[editing] ?? {})}
          forSite={editing !== 'defaults'}
          onSave={async (rules) => {
            await editor.edit(
              editing === 'defaults'
                ? { defaults: rules }
                : { sites: [...policy.sites.slice(0, editing), rules, ...policy.sites.slice(editing + 1)] },
            );
            setEditing(null);
          }}
          onCancel={() => setEditing(null)}
        />
      )}
    </Section>
  );
}
