export interface Field {
  readonly place: 'path' | 'query' | 'body' | 'header';
  /** Nested keys are joined: `payee.email`, `items.0.sku`. A path segment's name is the segment before it. */
  readonly name: string;
  readonly value: string;
  /** The value is itself an encoding (JSON, base64, a query, a URL), and the fields read out of it follow it. */
  readonly container?: boolean;
  /** Read out of a container; such fields add nothing to a binding. */
  readonly derived?: boolean;
}

export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

export interface Piece extends ByteRange {
  /** How many of the file's bytes have left in earlier pieces. */
  readonly before: number;
}

export interface SentFile {
  readonly field: string;
  readonly name: string;
  readonly size: number;
  readonly sha256: string;
  /** Where only these bytes of the file are sent. */
  readonly piece?: Piece;
}

export interface GraphqlFacts {
  /** Every operation of every document in the request, with its root fields. */
  readonly operations: readonly { readonly type: 'query' | 'mutation' | 'subscription'; readonly fields: string[] }[];
  /** Only queries, with no persisted id and no key that GraphQL does not define. */
  readonly onlyQueries: boolean;
}

/** What a request says, whatever its encoding. */
export interface Payload {
  /** The method that a header or field asks the server to use instead. */
  readonly override: string | null;
  /** In order, with repeated keys kept. Headers that the browser sets itself are left out. */
  readonly fields: readonly Field[];
  readonly files: readonly SentFile[];
  readonly graphql: GraphqlFacts | null;
  /** Why some part of the body could not be read. */
  readonly unreadable: string | null;
  /** Which limit of size, nesting or field count it passed. */
  readonly overLimit: string | null;
}
