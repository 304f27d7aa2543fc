import { originOf } from '../../policy/address.ts';
import type { Item, View, ViewRequest } from '../injected/protocol.ts';
import { GoneError, ignore } from './errors.ts';
import type { Link } from './link.ts';
import type { Target } from './references.ts';
import { LOAD_PATIENCE_MS } from './settle.ts';
import type { Step } from './step.ts';
import type { World } from './world.ts';

/** One slow frame must not hold up the view of the rest. */
const FRAME_TIMEOUT_MS = 2000;
const MAX_FRAMES_IN_A_DOCUMENT = 30;
const MAX_FRAME_DEPTH = 5;
/** Each round opens one more level of closed shadow roots. */
const MAX_INSPECTION_ROUNDS = 6;
const MAX_RESTARTS = 3;

export interface FrameView {
  readonly world: World;
  readonly view: View;
  /** The origin that its content came from, which for a sandboxed frame is not its own. */
  readonly source: string;
  /** By the id of their `<iframe>`; a frame that could not be read is missing. */
  readonly children: ReadonlyMap<number, FrameView>;
}

export async function childWorld(link: Link, owner: Target): Promise<World | null> {
  const frameId = await owner.world.frameIdOf(owner.id);
  if (!frameId) return null;
  const world = await link.world(frameId, FRAME_TIMEOUT_MS);
  world.owner = owner;
  return world;
}

const sources = new WeakMap<World, string>();

/** A document with an opaque origin was served from its address, or else written by the document around it. */
export function sourceOf(world: World, { origin, url }: Pick<View, 'origin' | 'url'>): string {
  const known = [origin, originOf(url), world.owner && sources.get(world.owner.world)];
  const source = known.find((candidate) => candidate && candidate !== 'null') ?? 'null';
  sources.set(world, source);
  return source;
}

async function viewOf(world: World, request: ViewRequest): Promise<View> {
  const look = (): Promise<View> => world.call('view', request, LOAD_PATIENCE_MS);
  let [, view] = await Promise.all([world.installProbe(), look()]);
  if (!view.probed && (await world.installProbe(true))) view = await look();
  for (let round = 0; round < MAX_INSPECTION_ROUNDS && view.uninspected && (await world.openClosedRoots()); round++) {
    view = await look();
  }
  return view;
}

async function viewTree(step: Step, world: World, request: ViewRequest, depth: number): Promise<FrameView> {
  const view = await viewOf(world, request);
  const source = sourceOf(world, view);
  for (const secret of view.secrets) step.gate.noteSecret(secret);
  const frames = view.lines.flatMap(({ parts }) =>
    parts.flatMap((part) => (typeof part !== 'string' && 'frame' in part ? part.frame : [])),
  );
  const children = new Map<number, FrameView>();
  // The task's words go to no frame but the top one.
  const inner = { ...request, id: undefined, terms: undefined };
  const viewChild = async (id: number): Promise<void> => {
    const child = await childWorld(step.link, { world, id });
    if (child) children.set(id, await viewTree(step, child, inner, depth + 1));
  };
  const readable = depth < MAX_FRAME_DEPTH ? frames.slice(0, MAX_FRAMES_IN_A_DOCUMENT) : [];
  await Promise.all(
    readable.map((id) =>
      step.patience
        .limit(
          retried(() => viewChild(id)),
          FRAME_TIMEOUT_MS,
        )
        .catch(ignore),
    ),
  );
  return { world, view, source, children };
}

/** Starts again when a navigation takes the document away. */
async function retried<T>(work: () => Promise<T>, restarts = MAX_RESTARTS): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof GoneError) || restarts === 0) throw error;
    return retried(work, restarts - 1);
  }
}

/** Views the tab, or one document in it, with the frames inside. */
export function viewFrames(step: Step, request: ViewRequest, root?: World): Promise<FrameView> {
  return root
    ? viewTree(step, root, request, 0)
    : retried(async () => viewTree(step, await step.link.main(), request, 0));
}

export function framesIn(frame: FrameView): FrameView[] {
  return [frame, ...[...frame.children.values()].flatMap(framesIn)];
}

export function itemsIn(root: FrameView): { world: World; item: Item }[] {
  return framesIn(root).flatMap(({ world, view }) =>
    view.lines.flatMap(({ parts }) =>
      parts.flatMap((item) => (typeof item !== 'string' && 'role' in item ? { world, item } : [])),
    ),
  );
}
