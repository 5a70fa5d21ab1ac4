import { gameNodes } from '../dialects/core/nodes/game-set.ts';
import type { AgentSnapshot } from '../engine/agent.ts';
import { Progress, isRunning } from '../engine/node-logic.ts';
import {
  type Instance,
  type InstanceKey,
  type Outline,
  instancesByKey,
  ownKeysOf,
} from '../engine/outline.ts';
import type { BaseProgram } from '../engine/program.ts';
import { freshCopy } from '../engine/tree-scope.ts';
import { isPositional } from '../model/ids.ts';
import { isRecord } from '../model/json/header.ts';
import { RUN_LIMITS } from '../model/limits.ts';
import { describeError } from '../model/problem.ts';
import type { Json } from '../model/project.ts';
import type { GameAgent } from './agent.ts';
import type { SavedAgent, SavedNode, SavedValues } from './api.ts';
import { copyAsJson, describeValue } from './json-data.ts';
import { checkEach, checkRecords, checkText, insist } from './load.ts';
import { instanceAt, placesOf } from './positions.ts';

function copyData(value: unknown, place: string): Json {
  return copyAsJson(value, (part) => {
    const what = describeValue(part);
    const why = /^(a list|an object)$/.test(what)
      ? `holds itself or is over ${RUN_LIMITS.valueNesting} levels deep`
      : 'is not JSON data';
    throw new TypeError(`${place} holds ${what}, which ${why}.`);
  });
}

function taskOf({ type, node }: Instance): string | undefined {
  return type.role === 'task' ? node.name : undefined;
}

/** The timers and counts that a finished run leaves behind are never read again. */
function matters({ type, progress, state, keys }: SavedNode): boolean {
  return (
    progress !== Progress.Idle || state !== undefined || !!keys || !!gameNodes.nodeTypes.get(type)?.keepsSlots
  );
}

/** A tree's parameters and locals last while its reference runs. The entry has none, so there the root decides. */
function keysInUse(instance: Instance, progress: Uint16Array): ReturnType<typeof ownKeysOf> {
  return isRunning(progress[(instance.parent ?? instance).index]!) ? ownKeysOf(instance) : [];
}

export function writeSaved(agent: GameAgent, omit: readonly string[]): SavedAgent {
  const { program, blackboard, host, name } = agent;
  const snapshot = agent.snapshot();
  const states = new Map(snapshot.taskStates);
  const others = new Map(snapshot.blackboard);
  const copyValues = (values: Iterable<readonly [string, unknown]>, noun: string): SavedValues =>
    [...values].flatMap(([key, value]) =>
      omit.includes(key) ? [] : [[key, copyData(value, `The ${noun} "${key}"`)] as const],
    );
  const nodes = program.outline.flatMap((instance): SavedNode[] => {
    const { index, end, key, type, args, children } = instance;
    for (const own of ownKeysOf(instance)) others.delete(own.key);
    const keys = copyValues(
      keysInUse(instance, snapshot.progress).map((own) => [own.name, blackboard.get(own.key)]),
      'parameter or local',
    );
    const isLoop = type.type === 'forEach';
    // What cannot be saved starts again: a wait for a promise, and a loop whose items are left out.
    if (isLoop ? omit.includes(args[0] as string) : host.owner.calls.isAwaiting(agent, instance))
      snapshot.progress.fill(Progress.Idle, index, end);
    const [progress, task] = [snapshot.progress[index]!, taskOf(instance)];
    const state = isLoop && progress === Progress.Idle ? undefined : states.get(index);
    const slots = [
      ...snapshot.slots.subarray(program.slotStarts[index], program.slotStarts[index]! + (type.slots ?? 0)),
    ];
    if (progress === Progress.Idle && state === undefined && !keys[0] && slots.every((slot) => slot === 0))
      return [];
    const numbers = slots.map((slot) => (Number.isFinite(slot) ? slot : String(slot)));
    const holder = isLoop
      ? `The list of the forEach with the key "${args[0] as string}"`
      : `The state of the task ${task}`;
    return [
      {
        id: key,
        type: type.type,
        ...(task !== undefined && { task }),
        ...(isPositional(key) && { places: placesOf(instance, program.outline) }),
        progress,
        ...(isRunning(progress) && { children: children.map((child) => child.key) }),
        numbers,
        ...(state !== undefined && { state: copyData(state, holder) }),
        ...(keys[0] && { keys }),
      },
    ];
  });
  return {
    format: 'tickwood-agent',
    version: 1,
    clock: snapshot.clock,
    random: snapshot.randomState,
    blackboard: copyValues(others, 'blackboard key'),
    nodes: nodes.filter(matters),
    deleted: [...program.keys.declared.keys()].filter((key) => !blackboard.has(key)),
    ...(name !== undefined && { name }),
    ...(host.tree !== undefined && { tree: host.tree }),
    ...(snapshot.events && { events: copyValues(snapshot.events, 'event') }),
  };
}

function checkValue(entry: unknown, path: string): void {
  insist(
    Array.isArray(entry) && entry.length === 2 && typeof entry[0] === 'string',
    path,
    'a key and a value',
  );
}

function checkShape(saved: unknown): asserts saved is SavedAgent {
  insist(isRecord(saved) && saved.format === 'tickwood-agent', 'The data', 'what agent.save() gave');
  insist(saved.version === 1, 'version', '1');
  for (const field of ['clock', 'random']) insist(Number.isFinite(saved[field]), field, 'a number');
  checkEach(saved.blackboard ?? null, 'blackboard', checkValue);
  checkEach(saved.events, 'events', checkValue);
  insist(Array.isArray(saved.deleted), 'deleted', 'a list');
  checkRecords(saved.nodes ?? null, 'nodes', 'a node with an', 'id', (node, path) => {
    insist(node.progress === Uint16Array.of(Number(node.progress))[0], `${path}.progress`, 'a 16-bit number');
    checkEach(node.places, `${path}.places`, (place, at) =>
      insist(Array.isArray(place) && place.every(Number.isInteger), at, 'a list of numbers'),
    );
    checkEach(node.children, `${path}.children`, checkText);
    checkEach(node.keys, `${path}.keys`, checkValue);
    checkEach(node.numbers ?? null, `${path}.numbers`, (number, at) => {
      insist(typeof number === 'number' || /^(-?Infinity|NaN)$/.test(String(number)), at, 'a number');
    });
  });
}

/** The node of this tree that each saved one stands for, by its saved id. */
function findNodes({ nodes }: SavedAgent, outline: Outline): Map<string, Instance | undefined> {
  const found = new Map<string, Instance | undefined>();
  const parents = new Map<string, Instance | undefined>();
  // Children first: a running node goes with its running child, whatever has changed elsewhere in its branch.
  for (const { id, places, progress, children = [] } of nodes.toReversed()) {
    const byId = instancesByKey(outline).get(id as InstanceKey);
    const byChild = children.map((child) => parents.get(child)).find(Boolean);
    const instance = places ? (byChild ?? instanceAt(places, outline)) : byId;
    found.set(id, instance);
    if (progress !== Progress.Idle) parents.set(id, instance?.parent);
  }
  return found;
}

function isOfKind({ type, task }: SavedNode, instance: Instance): boolean {
  return instance.type.type === type && taskOf(instance) === task;
}

/** Why a node's saved state has no place in this tree, if it has none. */
function misfit(node: SavedNode, found: ReadonlyMap<string, Instance | undefined>): string | undefined {
  const instance = found.get(node.id);
  if (!instance) return node.places ? 'has changed or gone' : 'is not in this tree';
  if (!isOfKind(node, instance)) return `is now ${taskOf(instance) ?? instance.type.type}`;
  const isInPlace = (id: string, at: number): boolean => {
    const child = instance.children[at]!;
    return node.places && isPositional(id) ? (found.get(id) ?? child) === child : child.key === id;
  };
  const hasSameChildren =
    node.children?.length === instance.children.length && node.children.every(isInPlace);
  return isRunning(node.progress) && !hasSameChildren ? 'now has other children' : undefined;
}

function readValues(values: SavedValues = []): [string, Json][] {
  return values.map(([key, value]) => [key, copyData(value, key)]);
}

function snapshotOf(saved: SavedAgent, program: BaseProgram): AgentSnapshot {
  const progress = new Uint16Array(program.outline.length);
  const slots = new Float64Array(program.slotCount);
  const taskStates: [number, unknown][] = [];
  const found = findNodes(saved, program.outline);
  const taken = new Map<Instance | undefined, SavedNode>();
  for (const node of saved.nodes.filter(matters)) {
    const instance = found.get(node.id);
    const cause = taken.has(instance) ? 'cannot be told from another' : misfit(node, found);
    if (cause) {
      const isIdle = node.progress === Progress.Idle;
      const mayHaveMoved = isPositional(node.id) && program.outline.some((other) => isOfKind(node, other));
      if (isIdle && !mayHaveMoved) continue;
      const what = `the node "${node.id}" (${node.task ?? node.type})`;
      throw new Error(`It ${isIdle ? 'has state for' : 'was at'} ${what}, which ${cause}.`);
    }
    taken.set(instance, node);
    const { index, type } = program.outline[instance!.index]!;
    insist(
      node.numbers.length === (type.slots ?? 0),
      `The node "${node.id}"`,
      `saved with ${type.slots ?? 0} numbers`,
    );
    progress[index] = node.progress;
    slots.set(node.numbers.map(Number), program.slotStarts[index]);
    if (node.state !== undefined) taskStates.push([index, copyData(node.state, node.id)]);
  }
  const stray = program.outline.find(
    ({ index, parent }) => progress[index] && parent && !isRunning(progress[parent.index]!),
  );
  if (stray) throw new Error(`It was at the node "${stray.key}", which now has another parent.`);
  const blackboard = readValues(saved.blackboard);
  for (const root of program.outline) {
    const kept = new Map(readValues(taken.get(root)?.keys));
    for (const { name, key, value } of keysInUse(root, progress))
      blackboard.push([key, kept.has(name) ? kept.get(name)! : freshCopy(value)]);
  }
  const events = readValues(saved.events);
  return {
    progress,
    slots,
    taskStates,
    blackboard,
    events,
    clock: saved.clock,
    randomState: saved.random | 0,
  };
}

/** What idle nodes remembered is dropped if they are surely gone. All other state must find its node. */
export function readSaved(
  saved: unknown,
  programOf: (tree?: string) => BaseProgram,
): [BaseProgram, AgentSnapshot] {
  try {
    checkShape(saved);
    const program = programOf(saved.tree);
    return [program, snapshotOf(saved, program)];
  } catch (error) {
    throw new Error(`The agent cannot be restored. ${describeError(error)}`);
  }
}
