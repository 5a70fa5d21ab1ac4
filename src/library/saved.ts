import type { AgentSnapshot } from '../engine/agent.ts';
import { Progress, isRunning } from '../engine/behaviour.ts';
import { type Instance, type InstanceKey, instancesByKey } from '../engine/outline.ts';
import type { Program } from '../engine/program.ts';
import { isRecord } from '../model/json/header.ts';
import { LIMITS } from '../model/limits.ts';
import { describeError } from '../model/problem.ts';
import type { Json } from '../model/project.ts';
import type { SavedAgent, SavedNode } from './api.ts';
import { copyAsJson, describeValue } from './json-data.ts';
import { checkEach, insist } from './load.ts';

function copyData(value: unknown, place: string): Json {
  return copyAsJson(value, (part) => {
    const what = describeValue(part);
    const why = /^(a list|an object)$/.test(what)
      ? `holds itself or is over ${LIMITS.valueNesting} levels deep`
      : 'is not JSON data';
    throw new TypeError(`${place} holds ${what}, which ${why}.`);
  });
}

function taskOf({ type, node }: Instance): string | undefined {
  return type.role === 'task' ? node.name : undefined;
}

export function writeSaved(snapshot: AgentSnapshot, program: Program): Omit<SavedAgent, 'deleted'> {
  const states = new Map(snapshot.taskStates);
  const nodes = program.outline.flatMap((instance): SavedNode[] => {
    const { index, key, type, children } = instance;
    const [progress, state, task] = [snapshot.progress[index]!, states.get(index), taskOf(instance)];
    const slots = [
      ...snapshot.slots.subarray(program.slotStarts[index], program.slotStarts[index]! + (type.slots ?? 0)),
    ];
    if (progress === Progress.Idle && state === undefined && slots.every((slot) => slot === 0)) return [];
    const numbers = slots.map((slot) => (Number.isFinite(slot) ? slot : String(slot)));
    return [
      {
        id: key,
        type: type.type,
        ...(task !== undefined && { task }),
        progress,
        ...(isRunning(progress) && { children: children.map((child) => child.key) }),
        numbers,
        ...(state !== undefined && { state: copyData(state, `The state of the task ${task}`) }),
      },
    ];
  });
  return {
    format: 'tickwood-agent',
    version: 1,
    clock: snapshot.clock,
    random: snapshot.randomState,
    blackboard: snapshot.blackboard.map(([key, value]) => [
      key,
      copyData(value, `The blackboard key "${key}"`),
    ]),
    nodes,
  };
}

function checkShape(saved: unknown): asserts saved is SavedAgent {
  insist(isRecord(saved) && saved.format === 'tickwood-agent', 'The data', 'what agent.save() gave');
  insist(saved.version === 1, 'version', '1');
  for (const field of ['clock', 'random']) insist(Number.isFinite(saved[field]), field, 'a number');
  checkEach(saved.blackboard ?? null, 'blackboard', (entry, path) => {
    insist(
      Array.isArray(entry) && entry.length === 2 && typeof entry[0] === 'string',
      path,
      'a key and a value',
    );
  });
  insist(Array.isArray(saved.deleted), 'deleted', 'a list');
  checkEach(saved.nodes ?? null, 'nodes', (node, path) => {
    insist(isRecord(node) && typeof node.id === 'string', path, 'a node with an "id"');
    insist(node.progress === Uint16Array.of(Number(node.progress))[0], `${path}.progress`, 'a 16-bit number');
    checkEach(node.numbers ?? null, `${path}.numbers`, (number, at) => {
      insist(typeof number === 'number' || /^(-?Infinity|NaN)$/.test(String(number)), at, 'a number');
    });
  });
}

/** Why a node's saved state has no place in this tree, if it has none. */
function misfit(node: SavedNode, instance: Instance | undefined): string | undefined {
  if (!instance) return 'is not in this tree';
  if (instance.type.type !== node.type || taskOf(instance) !== node.task)
    return `is now ${taskOf(instance) ?? instance.type.type}`;
  const children = JSON.stringify(instance.children.map(({ key }) => key));
  return isRunning(node.progress) && children !== JSON.stringify(node.children)
    ? 'now has other children'
    : undefined;
}

function snapshotOf(saved: SavedAgent, program: Program): AgentSnapshot {
  const progress = new Uint16Array(program.outline.length);
  const slots = new Float64Array(program.slotCount);
  const taskStates: [number, unknown][] = [];
  for (const node of saved.nodes) {
    const instance = instancesByKey(program.outline).get(node.id as InstanceKey);
    const cause = misfit(node, instance);
    if (cause && node.progress === Progress.Idle) continue;
    if (cause)
      throw new Error(`It was at the node "${node.id}" (${node.task ?? node.type}), which ${cause}.`);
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
  const blackboard = saved.blackboard.map(([key, value]) => [key, copyData(value, key)] as const);
  return { progress, slots, taskStates, blackboard, clock: saved.clock, randomState: saved.random | 0 };
}

/** What idle nodes remembered is dropped if they are gone; nodes that were running must all still fit. */
export function readSaved(saved: unknown, program: Program): AgentSnapshot {
  try {
    checkShape(saved);
    return snapshotOf(saved, program);
  } catch (error) {
    throw new Error(`The agent cannot be restored. ${describeError(error)}`);
  }
}
