// Hosted models' structured outputs take less than JSON Schema: an object at the root, every key required, and no bounds.
import type { JSONSchema7 as Schema } from 'ai';
import { z } from 'zod';
import { actionSchema } from '../../agent/actions.ts';
import { groupBy } from '../../policy/group-by.ts';

/** The same at every step, since a provider compiles and caches it. So it cannot list a page's references. */
export function stepSchema(): Schema {
  const expect = z.string().optional();
  const forms = actionSchema.options.map((form) =>
    form.shape.action.value === 'done' ? form.extend({ expect }) : form,
  );
  return strictSchema(
    z.toJSONSchema(z.object({ note: z.string().optional(), actions: z.array(z.union(forms)) })) as Schema,
  );
}

/** A choice of objects becomes one with the keys of all, unless their first key tells them apart. */
function merged(forms: readonly Schema[]): Schema {
  const properties: Record<string, Schema> = {};
  for (const [key, member] of forms.flatMap(membersOf)) {
    const values = properties[key]?.enum;
    properties[key] = values && member.enum ? { enum: [...new Set([...values, ...member.enum])] } : member;
  }
  const required = Object.keys(properties).filter((key) => forms.every((form) => form.required?.includes(key)));
  return { type: 'object', properties, required };
}

function membersOf({ properties = {} }: Schema): [string, Schema][] {
  return Object.entries(properties as Record<string, Schema>);
}

/** A key that may be left out may be null. */
export function strictSchema(schema: Schema): Schema {
  const { type, required = [] } = schema;
  const choices = (schema.oneOf ?? schema.anyOf) as Schema[] | undefined;
  const values = schema.const === undefined ? schema.enum : [schema.const];
  if (choices?.every((form) => form.type === 'object' && membersOf(form)[0]?.[1].const === undefined))
    return strictSchema(merged(choices));
  if (choices) return { anyOf: choices.map(strictSchema) };
  const kinds = [...groupBy(values ?? [], (value) => typeof value).values()];
  if (kinds.length > 1) return { anyOf: kinds.map((some) => strictSchema({ enum: some })) };
  if (values) return { type: typeof values[0] as 'string' | 'number' | 'boolean', enum: values };
  if (type === 'array') return { type, items: strictSchema(schema.items as Schema) };
  if (type !== 'object') return { type };
  const members = membersOf(schema).map(([key, member]): [string, Schema] => [
    key,
    required.includes(key) ? strictSchema(member) : { anyOf: [strictSchema(member), { type: 'null' }] },
  ]);
  const keys = members.map(([key]) => key);
  return { type, properties: Object.fromEntries(members), required: keys, additionalProperties: false };
}
