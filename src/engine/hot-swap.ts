import { isEqual } from './operators.ts';
import { type Agent, setTime } from './agent.ts';
import { Progress, isRunning } from './node-logic.ts';
import { type Instance, type Outline, counterpart, ownKeysOf } from './outline.ts';
import type { BaseProgram } from './program.ts';
import { freshCopy } from './tree-scope.ts';

/**
 * The edited outline's nodes that go on running, as indexes. A node does if it was running and all
 * above it either go on running or are new. A parent keeps no more running children than it had.
 */
function stillRunning(agent: Agent, edited: Outline, moved: readonly (Instance | undefined)[]): Set<number> {
  const before = new Map(agent.program.outline.map((old) => [moved[old.index], old]));
  const running = new Set<number>();
  const visit = (instance: Instance): boolean => {
    const old = before.get(instance);
    if (old && !isRunning(agent.progress[agent.base + old.index]!)) return false;
    const room = Math.max(
      1,
      old?.children.filter(({ index }) => isRunning(agent.progress[agent.base + index]!)).length ?? 0,
    );
    let kept = 0;
    for (const child of instance.children) if (kept < room && visit(child)) kept++;
    if (old || kept > 0) running.add(instance.index);
    return running.has(instance.index);
  };
  visit(edited[0]!);
  return running;
}

/** Gives running trees their parameters and locals under the new names. One whose starting value was edited takes that. */
function moveOwnKeys(agent: Agent, before: Outline, running: ReadonlySet<number>): void {
  const { blackboard, program } = agent;
  const old = new Map<string | undefined, { name: string; start: unknown; value: unknown }[]>();
  for (const root of before) {
    const own = ownKeysOf(root).map(({ name, key, value }) => ({
      name,
      start: value,
      value: blackboard.get(key),
    }));
    if (own.length > 0) old.set(root.parent?.key, own);
    for (const { key } of ownKeysOf(root)) blackboard.delete(key);
  }
  for (const root of program.outline) {
    // A reference that goes on does not start its tree again, even if that has a new root.
    if (!running.has((root.parent ?? root).index)) continue;
    const [own, olds = []] = [ownKeysOf(root), old.get(root.parent?.key)];
    own.forEach(({ name, key, value }, at) => {
      // A new name in the place of one that has gone is that key, renamed.
      const kept =
        olds.find((one) => one.name === name) ??
        (own.some((one) => one.name === olds[at]?.name) ? undefined : olds[at]);
      blackboard.set(key, kept && isEqual(kept.start, value) ? kept.value : freshCopy(value));
    });
  }
}

/**
 * Carries an agent over to an edited program, between ticks. Nodes that still exist keep their state.
 * Running nodes that are gone, or now sit in a branch that is not running, are halted first.
 * The agent and its blackboard stay the same objects, since a game holds on to both.
 * Its listener, which knows the old indexes, hears the halts and is then taken off.
 */
export function hotSwap(agent: Agent, program: BaseProgram, renames?: ReadonlyMap<string, string>): Agent {
  const before = agent.program.outline;
  const moved = before.map((old) => counterpart(old, program.outline, renames));
  const running = stillRunning(agent, program.outline, moved);
  const progress = new Uint16Array(program.outline.length);
  for (const index of running) progress[index] = 1;
  for (const old of before) {
    const next = moved[old.index];
    const word = agent.progress[agent.base + old.index]!;
    if (!next) continue;
    const sameParent = next.parent && old.parent && moved[old.parent.index] === next.parent;
    const staysDone = word === Progress.Done && sameParent && running.has(next.parent.index);
    if (!staysDone && !running.has(next.index)) continue;
    progress[next.index] = word;
    // Idle in the old tree, so that halting a removed parent passes it by.
    agent.progress[agent.base + old.index] = Progress.Idle;
  }
  agent.haltAll();

  const snapshot = agent.snapshot();
  const slots = new Float64Array(program.slotCount);
  for (const { index, type } of before) {
    const next = moved[index];
    const from = agent.program.slotStarts[index]!;
    if (next)
      slots.set(snapshot.slots.subarray(from, from + (type.slots ?? 0)), program.slotStarts[next.index]);
  }
  const taskStates = snapshot.taskStates.flatMap(([index, state]) => {
    const next = moved[index];
    return next ? [[next.index, state] as const] : [];
  });
  agent.listener = undefined;
  const { clock, dt } = agent;
  agent.program.release(agent);
  Object.assign(agent, { program, taskStates }, program.allocate());
  setTime(agent, clock, dt);
  agent.progress.set(progress, agent.base);
  agent.slots.set(slots, agent.slotBase);
  agent.join(agent.team);
  moveOwnKeys(agent, before, running);
  if (program.driver) program.driver.onEdit?.(agent, before);
  else for (const index of running) program.logic[index]!.onEdit?.(agent);
  return agent;
}
