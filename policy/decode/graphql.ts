import type { DirectiveNode, DocumentNode, FieldNode, SelectionSetNode, ValueNode } from 'graphql';
import { Kind, parse, visit } from 'graphql/language/index.js';
import { LimitError, MAX_FIELDS, MAX_NESTING } from '../limits.ts';
import { append, joinName, type Entry } from './entry.ts';
import type { Field, GraphqlFacts } from './payload.ts';

export interface GraphqlReading {
  readonly facts: GraphqlFacts;
  /** For each field that holds a document, the arguments in it. */
  readonly documents: ReadonlyMap<Field, readonly Entry[]>;
}

/** Uploads wrap the request in `operations`, and sockets in `payload`. A batch numbers its requests. */
const DOCUMENT_NAME = /^((?:operations\.|payload\.)?(?:\d+\.)?)query$/;
const PERSISTED_NAME = /^(?:\d+\.)?(?:extensions\.persistedQuery(?:\.|$)|doc_id$|documentId$|queryId$)/;
const DEFINED_NAME = /^((?:\d+\.)?)(?:query$|operationName$|(?:variables|extensions)(?:\.|$))/;

/** Shared among the documents of a batch. */
const MAX_TOKENS = MAX_FIELDS * 10;

function parseDocument(text: string, maxTokens: number): DocumentNode | null {
  if (!text.includes('{')) return null;
  try {
    return parse(text, { noLocation: true, maxTokens });
  } catch (error) {
    if (error instanceof RangeError) throw new LimitError('nesting');
    if (error instanceof Error && error.message.includes('Parsing aborted')) throw new LimitError('fields');
    return null;
  }
}

function operationsOf(document: DocumentNode): GraphqlFacts['operations'] {
  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  const byName = new Map(fragments.map((fragment) => [fragment.name.value, fragment.selectionSet]));
  const visited: SelectionSetNode[] = [];
  const rootFields = (root: SelectionSetNode): string[] => {
    const fields = new Set<string>();
    // A set visits what is added while it is iterated, and each fragment only once.
    const sets = new Set([root]);
    for (const set of sets) {
      for (const selection of set.selections) {
        append(visited, set);
        if (selection.kind === Kind.FIELD) fields.add(selection.name.value);
        else if (selection.kind === Kind.INLINE_FRAGMENT) sets.add(selection.selectionSet);
        else sets.add(byName.get(selection.name.value) ?? root);
      }
    }
    return [...fields];
  };
  return document.definitions
    .filter((definition) => definition.kind === Kind.OPERATION_DEFINITION)
    .map(({ operation, selectionSet }) => ({ type: operation, fields: rootFields(selectionSet) }));
}

/** Literal arguments and defaults, and the value of any variable whose own name hides the argument that it fills. */
function argumentsOf(document: DocumentNode, variable: (name: string) => string | undefined): Entry[] {
  const entries: Entry[] = [];
  const addValue = (name: string, node: ValueNode, depth: number): void => {
    if (depth > MAX_NESTING) throw new LimitError('nesting');
    if (node.kind === Kind.OBJECT) {
      for (const field of node.fields) addValue(joinName(name, field.name.value), field.value, depth + 1);
    } else if (node.kind === Kind.LIST) {
      node.values.forEach((item, index) => addValue(joinName(name, String(index)), item, depth + 1));
    } else if (node.kind === Kind.VARIABLE) {
      const value = name.endsWith(`.${node.name.value}`) ? undefined : variable(node.name.value);
      if (value !== undefined) append(entries, [name, value]);
    } else {
      append(entries, [name, node.kind === Kind.NULL ? 'null' : String(node.value)]);
    }
  };
  const addArguments = (node: FieldNode | DirectiveNode): void => {
    for (const { name, value } of node.arguments ?? []) addValue(joinName(node.name.value, name.value), value, 0);
  };
  visit(document, {
    Field: addArguments,
    Directive: addArguments,
    VariableDefinition: ({ variable: { name }, defaultValue }) => {
      if (defaultValue) addValue(joinName('variables', name.value), defaultValue, 0);
    },
  });
  return entries;
}

/** Null when the fields hold neither a document nor a persisted one's id. `bare` means that the body is a document. */
export function readGraphql(all: readonly Field[], bare: boolean): GraphqlReading | null {
  const fields = all.filter(({ place }) => place === 'body' || place === 'query');
  const prefixOf = ({ name }: Field): string | undefined => (bare && name === '' ? '' : DOCUMENT_NAME.exec(name)?.[1]);
  const candidates = fields.filter((field) => prefixOf(field) !== undefined);
  const persisted = fields.some(({ name }) => PERSISTED_NAME.test(name));
  if (candidates.length === 0 && !persisted) return null;

  const values = new Map(fields.map(({ name, value }) => [name, value]));
  const documents = new Map<Field, Entry[]>();
  const operations: GraphqlFacts['operations'][number][] = [];
  for (const field of candidates) {
    const document = parseDocument(field.value, Math.ceil(MAX_TOKENS / candidates.length));
    const found = document ? operationsOf(document) : [];
    if (!document || found.length === 0) continue;
    for (const operation of found) append(operations, operation);
    documents.set(
      field,
      argumentsOf(document, (name) => values.get(`${prefixOf(field)}variables.${name}`)),
    );
  }
  if (documents.size === 0 && !persisted) return null;

  const prefixes = new Set([...documents.keys()].map(prefixOf));
  const onlyQueries =
    !persisted &&
    documents.size === candidates.length &&
    operations.every(({ type }) => type === 'query') &&
    fields.every((field) => field.derived || documents.has(field) || prefixes.has(DEFINED_NAME.exec(field.name)?.[1]));
  return { facts: { operations, onlyQueries }, documents };
}
