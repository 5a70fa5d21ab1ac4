import { type Frame, IDLE } from '../../../debugger/frame.ts';
import type { NodeAddress } from '../../../debugger/scan.ts';
import { type Instance, type InstanceKey, type Outline, pathTo } from '../../../engine/outline.ts';
import { Status } from '../../../engine/status.ts';
import { groupBy } from '../../../model/lists.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { Id, Project } from '../../../model/project.ts';
import { rolesOf } from '../../../model/world.ts';
import { type RunAgent, nodeInSetup } from '../../../simulation/run-setup.ts';
import { currentDialect, editorStore } from '../editor.ts';
import type { View } from '../history.ts';
import { projectStore } from '../project-store.ts';
import { latestName } from './renames.ts';
import { nodeAtCursor, runStore } from './run-store.ts';

/** How a node looks at the cursor: its `Status` or `IDLE` in the low bits, plus these flags. */
export type Mark = number;
export const MarkFlag = {
  Carried: 4,
  Halted: 8,
  Current: 16,
  Fault: 32,
  Skipped: 64,
  Unwatched: 128,
} as const;

/** By a frame's `halted` value. */
const STOP_FLAGS = [0, MarkFlag.Halted, MarkFlag.Skipped];

const STATUS_NAMES = ['idle', 'running', 'succeeded', 'failed'] as const;
export type StatusName = (typeof STATUS_NAMES)[number];

export function statusNameOf(mark: Mark): StatusName {
  return STATUS_NAMES[mark & 3]!;
}

/** Like `statusNameOf`, but tells why an idle node is idle, where it was halted or skipped or the game could not watch it. */
export function signOf(mark: Mark): StatusName | 'halted' | 'skipped' | 'unwatched' {
  if (mark & MarkFlag.Unwatched) return 'unwatched';
  if (mark & MarkFlag.Halted) return 'halted';
  return mark & MarkFlag.Skipped ? 'skipped' : statusNameOf(mark);
}

/** The use of the tree in view whose statuses the canvas shows. */
export interface Watch {
  readonly frame: Frame;
  readonly tick: number;
  readonly current: number | undefined;
  /** The flags of the node that the cursor is on. */
  readonly currentFlags: number;
  readonly member: RunAgent;
  readonly root: Instance;
}

export const watchStore = projectStore<{ watch: Watch | undefined }>(() => ({ watch: undefined }));

const rootsByTree = memoByIdentity((outline: Outline) => {
  const roots = outline.filter(({ parent }) => !parent || parent.type.role === 'reference');
  return groupBy(roots, ({ tree }) => tree.id);
});

function isReachedVia(root: Instance, via: readonly Id[]): boolean {
  let remaining = via.length;
  for (let above = root.parent; above && remaining > 0; above = above.parent) {
    if (above.type.role === 'reference' && above.node.id !== via[--remaining]) return false;
  }
  return remaining === 0;
}

/** Of the tree's uses that the view allows: the one that the cursor is in, or else the one that ran last. */
function chooseRoot(
  frame: Frame,
  { outline, offset }: RunAgent,
  view: View,
  current = -1,
): Instance | undefined {
  let best: Instance | undefined;
  let bestScore = -1;
  for (const root of rootsByTree(outline).get(view.tree) ?? []) {
    if (!isReachedVia(root, view.via)) continue;
    if (current >= root.index + offset && current < root.end + offset) return root;
    const score =
      frame.touchedAt[root.index + offset]! * 2 +
      Number(frame.statuses[root.index + offset] === Status.Running);
    if (score > bestScore) [best, bestScore] = [root, score];
  }
  return best;
}

/** The agent whose run of the tree is shown: the chosen one if it runs that tree, or else the first that does. */
export function watchedAgent(
  tree = editorStore.getState().view.tree,
): { member: RunAgent; position: number } | undefined {
  const { source, agent } = runStore.getState();
  const agents = source?.playhead.frame.setup.agents ?? [];
  const runners = agents.filter(({ outline }) => rootsByTree(outline).has(tree));
  const among = runners.length > 0 ? runners : agents;
  const member = among.find(({ id }) => latestName(id) === agent) ?? among[0];
  return member && { member, position: agents.indexOf(member) };
}

/** The use of any tree to show: for the one in view, that which the user came by. */
export function watchOfTree(tree: Id): Watch | undefined {
  const playhead = runStore.getState().source?.playhead;
  const member = watchedAgent(tree)?.member;
  if (!playhead || !member) return undefined;
  const { frame, cursor, event } = playhead;
  const current = nodeAtCursor(runStore.getState());
  const { view } = editorStore.getState();
  const root = chooseRoot(frame, member, view.tree === tree ? view : { tree, via: [] }, current);
  const currentFlags =
    MarkFlag.Current | (event?.kind === 'log' && event.level === 'fault' ? MarkFlag.Fault : 0);
  return root && { frame, tick: cursor.tick, current, currentFlags, member, root };
}

/** The reference that runs the use being watched, where the tree has several uses. */
export function chosenReference(watch: Watch | undefined): Id | undefined {
  const uses = watch ? rootsByTree(watch.member.outline).get(watch.root.tree.id)!.length : 0;
  return uses > 1 ? watch!.root.parent?.node.id : undefined;
}

export function refreshWatch(): void {
  watchStore.setState({ watch: watchOfTree(editorStore.getState().view.tree) });
}

/** The node that the cursor is on. */
export function currentNodeId(): Id | undefined {
  const playhead = runStore.getState().source?.playhead;
  const node = nodeAtCursor(runStore.getState());
  return playhead && node !== undefined
    ? nodeInSetup(playhead.frame.setup, node)?.instance.node.id
    : undefined;
}

function keyWithin(root: Instance, instance: Instance): InstanceKey {
  return instance.key.slice(root.parent ? root.parent.key.length + 1 : 0) as InstanceKey;
}

const instancesWithin = memoByIdentity((root: Instance) => {
  const byKey = new Map<InstanceKey, Instance>();
  const add = (instance: Instance): void => {
    byKey.set(keyWithin(root, instance), instance);
    instance.children.forEach(add);
  };
  add(root);
  return byKey;
});

/** The instance's key on the canvas, if it is part of the use of the tree that is being watched. */
export function sceneKeyOf(instance: Instance): InstanceKey | undefined {
  const root = watchStore.getState().watch?.root;
  return root && instance.index >= root.index && instance.index < root.end
    ? keyWithin(root, instance)
    : undefined;
}

export function watchedInstance(watch: Watch | undefined, key: InstanceKey): Instance | undefined {
  return watch && instancesWithin(watch.root).get(key);
}

export function markOf(watch: Watch | undefined, key: InstanceKey): Mark {
  const instance = watchedInstance(watch, key);
  if (!watch || !instance) return IDLE;
  if (watch.member.unwatched?.includes(instance.index)) return MarkFlag.Unwatched;
  const { frame } = watch;
  const node = instance.index + watch.member.offset;
  const mark = frame.statuses[node]! | STOP_FLAGS[frame.halted[node]!]!;
  const carried = !frame.setup.isTickless && mark !== IDLE && frame.touchedAt[node]! < watch.tick;
  return mark | (carried ? MarkFlag.Carried : 0) | (node === watch.current ? watch.currentFlags : 0);
}

/** The latest score of a utility's child. */
export function scoreOf(watch: Watch | undefined, key: InstanceKey): number | undefined {
  const instance = watchedInstance(watch, key);
  if (!watch || !instance?.parent) return undefined;
  const { index, children } = instance.parent;
  return watch.frame.scores.get(index + watch.member.offset)?.[children.indexOf(instance)];
}

/** Follows the first running node at each level, from among these down. */
function deepestRunning(frame: Frame, member: RunAgent, among: readonly Instance[]): Instance | undefined {
  const running = among.find(({ index }) => frame.statuses[index + member.offset] === Status.Running);
  return running && (deepestRunning(frame, member, running.children) ?? running);
}

export function runningInside(watch: Watch | undefined, key: InstanceKey): Instance | undefined {
  return watch && deepestRunning(watch.frame, watch.member, watchedInstance(watch, key)?.children ?? []);
}

/** Whether any use of the tree is running at the cursor. */
export function isTreeRunning(tree: Id): boolean {
  const frame = runStore.getState().source?.playhead.frame;
  const member = watchedAgent(tree)?.member;
  const roots = (member && rootsByTree(member.outline).get(tree)) ?? [];
  return roots.some(({ index }) => frame!.statuses[index + member!.offset] === Status.Running);
}

export function addressOfKey(watch: Watch | undefined, key: InstanceKey): NodeAddress | undefined {
  const instance = watchedInstance(watch, key);
  return watch && instance && { agent: watch.member.id, key: instance.key };
}

/** From the root to the node that the cursor is on or, between ticks, to the watched agent's first running leaf. */
export function activePath(): Instance[] {
  const playhead = runStore.getState().source?.playhead;
  const member = watchedAgent()?.member;
  if (!playhead || !member) return [];
  const { frame } = playhead;
  const node = nodeAtCursor(runStore.getState());
  const deepest =
    node === undefined
      ? deepestRunning(frame, member, [member.outline[0]!])
      : nodeInSetup(frame.setup, node)?.instance;
  return deepest ? pathTo(deepest) : [];
}

/** The ids of the agents that are running or, before a run, of those that will. */
export function agentsOf(project: Project): string[] {
  const agents = runStore.getState().source?.playhead.frame.setup.agents;
  return (
    agents?.map(({ id }) => latestName(id)) ??
    rolesOf(project, currentDialect()).flatMap(({ character }) => character?.name ?? [])
  );
}
