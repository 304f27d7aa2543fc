import { z } from 'zod';
import type { TabSession } from '../browser.ts';
import type { Api, NodeApi } from '../injected/api.ts';
import { LISTENER_PROBE } from '../injected/page-world/listener-probe.ts';
import { API_NAME, type Reply } from '../injected/protocol.ts';
import { errorFor, GoneError, ignore, TimeoutError } from './errors.ts';
import { abortable, type Patience } from './patience.ts';

/** How long a page may leave a call unanswered before it counts as hung. */
export const CALL_TIMEOUT_MS = 10_000;

const serialisedNodes = z.array(
  z.object({
    value: z.object({
      shadowRoot: z.object({ value: z.object({ backendNodeId: z.number(), mode: z.string() }) }).nullish(),
    }),
  }),
);

/** Numeric context ids start again in each process, so evaluation goes by the unique one. */
export interface ContextId {
  readonly id: number;
  readonly uniqueId: string;
}

interface Evaluation {
  readonly result: { readonly value?: unknown; readonly objectId?: string; deepSerializedValue?: { value?: unknown } };
  readonly exceptionDetails?: { readonly text: string; readonly exception?: { readonly description?: string } };
}

function resultOf({ result, exceptionDetails }: Evaluation): Evaluation['result'] {
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result;
}

/** One document, reached through our isolated world in it. */
export class World {
  readonly session: TabSession;
  readonly frameId: string;
  /** The `<iframe>` that holds this document, once an observation has come through it. */
  owner: { readonly world: World; readonly id: number } | null = null;
  readonly #context: ContextId;
  readonly #pageContext: () => ContextId | undefined;
  readonly #patience: Patience;
  readonly #life = new AbortController();
  readonly #frameIds = new Map<number, string>();
  #probe: Promise<string | undefined> | null = null;

  constructor(
    frame: { session: TabSession; id: string; pageContext: () => ContextId | undefined },
    context: ContextId,
    patience: Patience,
  ) {
    this.session = frame.session;
    this.frameId = frame.id;
    this.#pageContext = frame.pageContext;
    this.#context = context;
    this.#patience = patience;
  }

  get alive(): boolean {
    return !this.#life.signal.aborted;
  }

  is(uniqueId: string): boolean {
    return this.#context.uniqueId === uniqueId;
  }

  destroy(): void {
    this.#life.abort(new GoneError());
  }

  async call<K extends keyof Api>(method: K, ...args: Parameters<Api[K]>): Promise<Awaited<ReturnType<Api[K]>>> {
    const { value } = await this.#evaluate(`${API_NAME}.call('${method}', ${JSON.stringify(args)})`);
    const reply = JSON.parse(String(value)) as Reply<Awaited<ReturnType<Api[K]>>>;
    if ('problem' in reply) throw errorFor(reply.problem);
    return reply.value;
  }

  /** Evaluates in the page's own world, so the result is only the page's claim. */
  async askPage(expression: string): Promise<unknown> {
    const context = this.#pageContext();
    return context && (await this.#evaluate(expression, {}, context)).value;
  }

  /** Lets the isolated world learn which elements the page listens on. Returns whether it installed the probe. */
  async installProbe(again = false): Promise<boolean> {
    const context = this.#pageContext();
    if (!context || (this.#probe && !again)) return false;
    const expression = `(install => (install(window), install))(${LISTENER_PROBE})`;
    const options = { includeCommandLineAPI: true, returnByValue: false, awaitPromise: false };
    this.#probe = this.#evaluate(expression, options, context).then(({ objectId }) => objectId, ignore);
    return (await this.#probe) !== undefined;
  }

  async handleOf(id: number): Promise<string> {
    const { objectId } = await this.#evaluate(`${API_NAME}.elementOf(${id})`, { returnByValue: false }).catch(() => {
      throw new GoneError();
    });
    if (!objectId) throw new GoneError();
    return objectId;
  }

  async frameIdOf(id: number): Promise<string | undefined> {
    const known = this.#frameIds.get(id);
    if (known) return known;
    const { node } = await this.#send(this.session.send('DOM.describeNode', { objectId: await this.handleOf(id) }));
    if (node.frameId) this.#frameIds.set(id, node.frameId);
    return node.frameId;
  }

  /** Hands the world the closed shadow roots of the elements it last met. Returns whether there were any. */
  async openClosedRoots(): Promise<boolean> {
    const { deepSerializedValue, objectId } = await this.#evaluate(`${API_NAME}.takeUninspected()`, {
      returnByValue: false,
      serializationOptions: { serialization: 'deep', maxDepth: 2, additionalParameters: { maxNodeDepth: 0 } },
    });
    if (objectId) this.session.send('Runtime.releaseObject', { objectId }).catch(ignore);
    const closed = serialisedNodes
      .parse(deepSerializedValue?.value)
      .flatMap(({ value: { shadowRoot } }) =>
        shadowRoot?.value.mode === 'closed' ? shadowRoot.value.backendNodeId : [],
      );
    await Promise.all(closed.flatMap((node) => [this.giveNode('rememberClosedRoot', node), this.#probeRoot(node)]));
    return closed.length > 0;
  }

  async giveNode(
    method: Extract<keyof NodeApi, 'rememberClosedRoot' | 'adoptChooser'>,
    node: number,
  ): Promise<unknown> {
    const objectId = await this.#resolve(node, this.#context);
    const functionDeclaration = `function () { return ${API_NAME}.${method}(this) }`;
    return resultOf(await this.#send(this.session.send('Runtime.callFunctionOn', { objectId, functionDeclaration })))
      .value;
  }

  async #probeRoot(node: number): Promise<void> {
    const [probe, context] = [await this.#probe, this.#pageContext()];
    if (!probe || !context) return;
    const root = { objectId: await this.#resolve(node, context) };
    const functionDeclaration = `function (root) { 'use strict'; this(root) }`;
    await this.#send(
      this.session.send('Runtime.callFunctionOn', { objectId: probe, functionDeclaration, arguments: [root] }),
    );
  }

  async #resolve(backendNodeId: number, context: ContextId): Promise<string | undefined> {
    const params = { backendNodeId, executionContextId: context.id };
    return (await this.#send(this.session.send('DOM.resolveNode', params))).object.objectId;
  }

  async #evaluate(expression: string, options: object = {}, context = this.#context): Promise<Evaluation['result']> {
    const params = {
      expression,
      uniqueContextId: context.uniqueId,
      awaitPromise: true,
      returnByValue: true,
      ...options,
    };
    return resultOf(await this.#send(this.session.send('Runtime.evaluate', params)));
  }

  /** The protocol refuses these calls only when their document or node has gone. */
  #send<T>(sent: Promise<T>): Promise<T> {
    return this.#patience.limit(abortable(sent, this.#life.signal), CALL_TIMEOUT_MS).catch((error: unknown) => {
      throw error instanceof TimeoutError ? error : new GoneError();
    });
  }
}
