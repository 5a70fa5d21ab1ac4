import { type Outcome, type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { IDLE, type Rules, type RunningNode } from '../run/running-node.ts';

const { Running, Succeeded, Failed } = Status;

/** After an edit, a node's place is its running child or else the one after the last that ended. */
export function findPlace(node: RunningNode): void {
  const running = node.children.findIndex(({ isRunning }) => isRunning);
  const ended = node.children.findLastIndex(({ status }) => status !== IDLE);
  if (running >= 0) node.position = running;
  else node.position = Math.min(ended >= 0 ? ended + 1 : node.position, node.children.length - 1);
}

/**
 * Ticks children from the node's place up to `end`, for as long as they give `onward` or are skipped.
 * Skips are kept in the node's count.
 */
function advance(node: RunningNode, onward: Outcome, end: number, isAsync = false): Result {
  while (node.position < end) {
    const child = node.children[node.position]!;
    const before = child.status;
    const result = child.tick();
    if (result !== onward && result !== SKIPPED) return result;
    node.position++;
    if (result === SKIPPED) node.count++;
    else if (isAsync && node.position < end && node.yields(before)) return Running;
  }
  return node.count === end ? SKIPPED : onward;
}

function resuming(onward: Outcome, isAsync = false): Rules {
  return {
    tick(node) {
      const result = advance(node, onward, node.children.length, isAsync);
      return result === Running ? Running : node.finish(result);
    },
    onEdit: findPlace,
  };
}

const withMemory: Rules = {
  tick(node, before) {
    if (before === IDLE) node.count = 0;
    // An edit may have removed the child that it stopped at.
    if (node.position >= node.children.length) node.position = 0;
    const result = advance(node, Succeeded, node.children.length, true);
    if (result === Failed) node.resetChildren(node.position);
    return result === Running || result === Failed ? result : node.finish(result);
  },
  onEdit: findPlace,
};

function reactive(onward: Outcome): Rules {
  return {
    tick(node) {
      let skips = 0;
      for (const [position, child] of node.children.entries()) {
        const result = child.tick();
        if (result === Running) {
          node.children.forEach((_, other) => other !== position && node.resetChild(other));
          return Running;
        }
        if (result === SKIPPED) {
          skips++;
          node.resetChild(position);
        } else if (result !== onward) return node.finish(result);
      }
      return node.finish(skips === node.children.length ? SKIPPED : onward);
    },
  };
}

const tryCatch: Rules = {
  tick(node) {
    const last = node.children.length - 1;
    if (node.position < last) {
      const result = advance(node, Succeeded, last);
      if (result !== Failed) return result === Running ? Running : node.finish(result);
      node.resetChildren();
      node.position = last;
    }
    if (node.children[last]!.tick() === Running) return Running;
    node.explain('an earlier child had failed');
    return node.finish(Failed);
  },
  onHalt(node) {
    const last = node.children.length - 1;
    if (node.position === last || !node.ports.get<boolean>('catch_on_halt')) return;
    node.resetChildren();
    node.children[last]!.tick();
  },
  onEdit(node) {
    findPlace(node);
    if (!node.children[node.position]!.isRunning)
      node.position = Math.min(node.position, node.children.length - 2);
  },
};

export const SEQUENCES: Readonly<Record<string, Rules>> = {
  Sequence: resuming(Succeeded),
  Fallback: resuming(Failed),
  AsyncSequence: resuming(Succeeded, true),
  AsyncFallback: resuming(Failed, true),
  SequenceWithMemory: { ...withMemory, remembersWhenHalted: true },
  SequenceStar: withMemory,
  ReactiveSequence: reactive(Succeeded),
  ReactiveFallback: reactive(Failed),
  TryCatch: tryCatch,
};
