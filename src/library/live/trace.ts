// Notes a tick in a few numbers, from which all of its entries and results can be told afterwards.
import type { Agent } from '../../engine/agent.ts';
import type { Listener } from '../../engine/events.ts';
import { Progress, type RunnableNodeType, type Tick, isRunning } from '../../engine/node-logic.ts';
import { type Instance, type Outline, pathTo } from '../../engine/outline.ts';
import type { BaseProgram } from '../../engine/program.ts';
import { Running, type Status, Succeeded } from '../../engine/status.ts';
import { Step } from '../../engine/step.ts';
import { markPath } from '../../engine/walk.ts';

// A word is a node's index, a kind and a status.
const NODE_SHIFT = 4;
const KIND_MASK = 0b1100;
const STATUS_MASK = 0b11;
/** The node, and those above it, are entered while running. */
const RESUME = 0b0100;
/** The node begins its work. What ended on the way there gave the status. */
const WORK = 0b1000;
/** The branch gave the status. */
const END = 0b1100;

/** A write or, with `tell`, whatever else a listener hears. They are used again, since making each would cost more than its node. */
export class Detail {
  /** Where its agent's tick begins among the words, and how many words come before it. */
  start = 0;
  position = 0;
  node = 0;
  key = '';
  value: unknown;
  old: unknown;
  tell: ((listener: Listener) => void) | undefined;
}

/** The ticks that are under way. One that a task sets off comes after its caller's, and is cut off when it ends. */
export const trace = { words: [0], length: 0, details: [] as Detail[], detailCount: 0 };

export function addDetail(start: number, tell: Detail['tell']): Detail {
  const detail = (trace.details[trace.detailCount++] ??= new Detail());
  detail.start = start;
  detail.position = trace.length;
  detail.tell = tell;
  return detail;
}

/** `jumpWalk`, noting each piece of work. Hooks in that function would take a rule past twice the cost of a tick. */
function tracedWalk(agent: Agent, top: Step): Status {
  const { progress, base } = agent;
  const { words } = trace;
  let step = top;
  while (step.carryOn !== undefined && progress[base + step.index] !== Progress.Idle)
    step = step.childAt(progress[base + step.index]!);
  const resumed = step;
  step = step.first;
  if (isRunning(progress[base + step.index]!)) words[trace.length++] = (step.index << NODE_SHIFT) | RESUME;
  else {
    if (resumed !== top) words[trace.length++] = (resumed.parent!.index << NODE_SHIFT) | RESUME;
    words[trace.length++] = (step.index << NODE_SHIFT) | WORK;
  }
  let needsMarks = true;
  try {
    let status = step.work(agent, progress, base);
    needsMarks = status !== Running || step !== resumed;
    if (needsMarks)
      for (let below = resumed; below !== top; below = below.parent!)
        progress[base + below.parent!.index] = Progress.Idle;
    for (; status !== Running; status = step.start(agent, progress, base)) {
      const next = status === Succeeded ? step.afterSuccess : step.afterFailure;
      if (next === undefined) {
        needsMarks = false;
        break;
      }
      step = next;
      words[trace.length++] = (step.index << NODE_SHIFT) | WORK | status;
    }
    words[trace.length++] = (top.index << NODE_SHIFT) | END | status;
    return status;
  } finally {
    if (needsMarks) markPath(agent, top, step);
  }
}

function tracedTick(step: Step): Tick {
  if (step.carryOn !== undefined) return (agent) => tracedWalk(agent, step);
  const { index, tick } = step;
  const word = index << NODE_SHIFT;
  return (agent) => {
    const { progress, base } = agent;
    trace.words[trace.length++] = word | (isRunning(progress[base + index]!) ? RESUME : WORK);
    const status = tick ? tick(agent) : step.work(agent, progress, base);
    trace.words[trace.length++] = word | END | status;
    return status;
  };
}

/** The program's root, built to leave a trace. `around` may put a tick of its own around a node's. */
export function buildTraced(
  { outline, slotStarts, keys, host: { taskNamed } }: BaseProgram,
  around: (node: number, tick: Tick) => Tick | undefined,
): Tick {
  const ticks = new Map<Step, Tick>();
  const tickOf = (step: Step): Tick => ticks.get(step) ?? tracedTick(step);
  const add = (instance: Instance<RunnableNodeType>): Step => {
    const { index, type } = instance;
    const steps = instance.children.map(add);
    const context = { instance, children: steps.map(tickOf), slot: slotStarts[index]!, keys, taskNamed };
    const step = new Step(index, type.build!(context), steps);
    const tick = around(
      index,
      step.carryOn ? tickOf(step) : (agent) => step.work(agent, agent.progress, agent.base),
    );
    if (!tick) return step;
    step.link();
    const outer = new Step(index, { tick }, []);
    // A walk notes its own top. Any other node is noted by the walk that reaches it.
    if (step.carryOn) ticks.set(outer, tick);
    return outer;
  };
  return tickOf(add(outline[0]!).link());
}

/** The last leaf that did work in the tick that began at `start`, or -1. */
export function lastLeaf(isLeaf: Uint8Array, start: number): number {
  for (let at = trace.length - 1; at >= start; at--) {
    const node = trace.words[at]! >> NODE_SHIFT;
    if (isLeaf[node] === 1) return node;
  }
  return -1;
}

/** Tells the tick that began at `start`. Nodes that a throw cut short get no result. */
export function replay(
  outline: Outline,
  start: number,
  details: readonly Detail[],
  listener: Listener,
): void {
  const open: Instance[] = [];
  let told = 0;
  const hear = ({ tell, node, key, value }: Detail): void =>
    tell ? tell(listener) : listener.write(node, key, value);
  for (let at = start; at < trace.length; at++) {
    while (told < details.length && details[told]!.position <= at) hear(details[told++]!);
    const word = trace.words[at]!;
    const [node, kind] = [word >> NODE_SHIFT, word & KIND_MASK];
    const hasEnded = ({ index, end }: Instance): boolean => (kind === END ? index >= node : end <= node);
    while (open.length > 0 && hasEnded(open.at(-1)!))
      listener.result(open.pop()!.index, (word & STATUS_MASK) as Status);
    if (kind === END) continue;
    for (const instance of pathTo(outline[node]!).slice(open.length)) {
      open.push(instance);
      listener.enter(instance.index, kind === WORK);
    }
  }
  details.slice(told).forEach(hear);
}
