import { type Outcome, type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { optional } from '../ports.ts';
import { IDLE, type Rules, type RunningNode } from '../run/running-node.ts';
import { type BtcppNodeType, control } from './record.ts';

const { Running, Succeeded, Failed } = Status;

/** After an edit, a node's position is its running child or else the one after the last that ended. */
export function findPlace(node: RunningNode): void {
  const running = node.children.findIndex(({ isRunning }) => isRunning);
  const ended = node.children.findLastIndex(({ status }) => status !== IDLE);
  if (running >= 0) node.position = running;
  else node.position = Math.min(ended >= 0 ? ended + 1 : node.position, node.children.length - 1);
}

/**
 * Ticks children from the node's position up to `end`, for as long as they give `onward` or are skipped.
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

const REACTIVE = { interrupts: true, neverHaltsFirstChild: true, resetsSkippedChild: true } as const;

export const SEQUENCES: readonly BtcppNodeType[] = [
  control('Sequence', {
    description: 'Runs its children in order until one fails, resuming at the one that is running.',
    synonyms: ['and', 'steps'],
    icon: 'arrow',
    resumes: 'running',
    reactiveType: 'ReactiveSequence',
    logic: 'and',
    resetsSkippedChild: true,
    rules: resuming(Succeeded),
  }),
  control('Fallback', {
    description: 'Tries its children in order until one succeeds, resuming at the one that is running.',
    aliases: ['Selector'],
    synonyms: ['or'],
    icon: 'question',
    resumes: 'running',
    reactiveType: 'ReactiveFallback',
    logic: 'or',
    resetsSkippedChild: true,
    rules: resuming(Failed),
  }),
  control('ReactiveSequence', {
    description:
      'A sequence that starts from its first child every time, so that conditions guard what follows.',
    classNames: ['BTSequence'],
    synonyms: ['guard'],
    icon: 'arrows',
    logic: 'and',
    ...REACTIVE,
    rules: reactive(Succeeded),
  }),
  control('ReactiveFallback', {
    description:
      'A fallback that starts from its first child every time, so that earlier children take over.',
    aliases: ['Reactive Selector'],
    classNames: ['BTSelector'],
    synonyms: ['priority'],
    icon: 'priority',
    logic: 'or',
    ...REACTIVE,
    rules: reactive(Failed),
  }),
  control('SequenceWithMemory', {
    wakes: true,
    description: 'A sequence that keeps its place when a child fails or it is halted.',
    icon: 'arrow',
    resumes: 'always',
    version: 4,
    resetsSkippedChild: true,
    rules: { ...withMemory, remembersWhenHalted: true },
  }),
  control('SequenceStar', {
    wakes: true,
    description: 'A sequence that keeps its place when a child fails, but not when it is halted.',
    group: 'Version 3',
    icon: 'arrow',
    resumes: 'always',
    version: 3,
    rules: withMemory,
  }),
  control('AsyncSequence', {
    wakes: true,
    description: 'A sequence that lets reactive nodes above it check again between its children.',
    icon: 'arrow',
    resumes: 'running',
    version: 4,
    resetsSkippedChild: true,
    rules: resuming(Succeeded, true),
  }),
  control('AsyncFallback', {
    wakes: true,
    description: 'A fallback that lets reactive nodes above it check again between its children.',
    icon: 'question',
    resumes: 'running',
    version: 4,
    resetsSkippedChild: true,
    rules: resuming(Failed, true),
  }),
];

export const TRY_CATCH = control('TryCatch', {
  description:
    'Runs all but its last child as a sequence. If that fails, it runs the last child and then fails.',
  synonyms: ['cleanup', 'exception'],
  icon: 'shield',
  resumes: 'running',
  children: { min: 2, max: Infinity },
  version: 4,
  ports: [optional('catch_on_halt', 'bool', 'Whether a halt also ticks the last child, once.', 'false')],
  passesSkip: (children) => children.slice(0, -1).every(Boolean),
  rules: tryCatch,
});
