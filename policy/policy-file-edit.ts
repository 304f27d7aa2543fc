// A change made in Settings, applied to the text of the file so that the user's comments and other lines stay.
import { isDeepStrictEqual } from 'node:util';
import { isMap, isNode, isScalar, isSeq, parseDocument, type Document } from 'yaml';
import { z } from 'zod';
import { defaultsSchema, exceptionSchema, siteSchema, type Policy } from './policy-file-schema.ts';
import { normalised, parsePolicy, rulesText } from './policy-file.ts';

/** `was` is what the form showed. In a list, a null `was` adds an item and a null `value` removes one. */
export const policyEditSchema = z.discriminatedUnion('key', [
  z.object({ key: z.literal('unlistedSites'), value: z.enum(['ask', 'refuse']) }),
  z.object({ key: z.enum(['strict', 'elevateCrossOriginPosts']), value: z.boolean() }),
  z.object({ key: z.literal('defaults'), was: defaultsSchema, value: defaultsSchema }),
  z.object({ key: z.literal('sites'), was: siteSchema.nullable(), value: siteSchema.nullable() }),
  z.object({ key: z.literal('exceptions'), was: exceptionSchema.nullable(), value: exceptionSchema.nullable() }),
]);
export type PolicyEdit = z.output<typeof policyEditSchema>;

type Path = readonly (string | number)[];
const CHANGED = 'This entry has been changed in the policy file since it was shown, so nothing was saved.';

/** An entry's keys as the file spells them, without those that go without saying. */
function written(entry: object): Record<string, unknown> {
  const keys = Object.entries(rulesText(entry));
  return Object.fromEntries(keys.filter(([key, value]) => value !== undefined && (key !== 'subdomains' || value)));
}

function put(document: Document, path: Path, value: unknown): void {
  const old = document.getIn(path, true);
  const node = document.createNode(value);
  if (isSeq(node) && node.items.length > 0 && node.items.every(isScalar)) node.flow = true;
  if (isNode(old)) Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
  document.setIn(path, node);
}

/** `sites: []` and a bare `sites:` become blocks when they get their first line. */
function openSection(document: Document, key: string, empty: object): void {
  const node = document.get(key, true);
  if ((isSeq(node) || isMap(node)) && node.items.length > 0) return;
  put(document, [key], empty);
}

function changeEntry(document: Document, path: Path, was: object, value: object): void {
  const [before, after] = [written(was), written(value)];
  for (const key of Object.keys({ ...before, ...after })) {
    if (!(key in after)) document.deleteIn([...path, key]);
    else if (!isDeepStrictEqual(before[key], after[key])) put(document, [...path, key], after[key]);
  }
}

function apply(document: Document, policy: Policy, edit: PolicyEdit): void {
  if (!('was' in edit)) return put(document, [edit.key], edit.value);
  if (edit.key === 'defaults') {
    if (!isDeepStrictEqual(policy.defaults, edit.was)) throw new Error(CHANGED);
    openSection(document, edit.key, {});
    return changeEntry(document, [edit.key], edit.was, edit.value);
  }
  const { key, was, value } = edit;
  const index = was ? policy[key].findIndex((entry) => isDeepStrictEqual(entry, was)) : policy[key].length;
  if (index === -1) throw new Error(CHANGED);
  openSection(document, key, []);
  if (value) {
    if (!was) put(document, [key, index], {});
    changeEntry(document, [key, index], was ?? {}, value);
  } else document.deleteIn([key, index]);
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

/** Throws if the text is no sound policy, or no longer has the entry that the edit is about. */
export function editPolicyText(text: string, edit: PolicyEdit): string {
  const policy = parsePolicy(text);
  const source = normalised(text);
  const json = isJson(source);
  // Values stay the text that they were, as they do when the file is read.
  const document = parseDocument(source, json ? {} : { schema: 'failsafe', customTags: ['bool'] });
  apply(document, policy, edit);
  const edited = json
    ? `${JSON.stringify(document.toJS(), null, 2)}\n`
    : document.toString({ lineWidth: 0, flowCollectionPadding: false, indentSeq: !/^- /m.test(source) });
  return text.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited;
}
