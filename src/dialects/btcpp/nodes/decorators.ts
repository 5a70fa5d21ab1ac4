import { type Outcome, type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { itemTypeOf, splitList } from '../literals.ts';
import { builtInPort } from '../ports.ts';
import { convert } from '../run/node-ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import type { BtcppNodeType } from '../types/record.ts';

const { Running, Succeeded, Failed } = Status;

function mapping(onSuccess: Result, onFailure: Result, onSkip: Result = SKIPPED): Rules {
  const results = { [Succeeded]: onSuccess, [Failed]: onFailure, [Running]: Running, [SKIPPED]: onSkip };
  return { tick: ({ child }) => results[child.tick()] };
}

/** Goes round on one outcome, a number of times. */
function counting(port: string, again: Outcome): Rules {
  return {
    tick(node) {
      const limit = node.ports.get(port);
      const hasMore = (): boolean => limit === -1 || node.count < limit;
      while (hasMore()) {
        const before = node.child.status;
        const result = node.child.tick();
        if (result === Running) return Running;
        node.resetChild();
        if (result !== again) return result === SKIPPED ? SKIPPED : node.finish(result);
        node.count++;
        if (!hasMore()) break;
        if (node.yields(before)) return Running;
        node.goRound();
      }
      return node.finish(again);
    },
    stateKey: ({ ports }) => (ports.fixed(port) === -1 ? { count: 0 } : {}),
  };
}

/** Its flag holds the child's first outcome. */
const runOnce: Rules = {
  tick(node) {
    if (node.flag) return node.ports.get<boolean>('then_skip') ? SKIPPED : (node.flag as Outcome);
    const result = node.child.tick();
    if (isOutcome(result)) node.flag = result;
    return result;
  },
  remembersWhenHalted: true,
  skipsCleanly: true,
};

/** Its flag says that the test has passed. */
const precondition: Rules = {
  tick(node) {
    if (!node.flag && !node.ports.holds('if')) {
      node.explain(node.ports.describeTest('if', false));
      return node.ports.get<Result>('else');
    }
    const result = node.child.tick();
    node.flag = Number(!isOutcome(result));
    return result;
  },
  remembersWhenHalted: true,
  skipsCleanly: true,
};

/** A literal queue is read at the node's position; one on the blackboard is used up. */
function takeItem(node: RunningNode): unknown {
  const queue = node.ports.find('queue') ?? [];
  const items: readonly unknown[] = Array.isArray(queue)
    ? queue
    : splitList(convert('queue', 'string', queue) as string);
  if (node.ports.key('queue') === undefined) return items[node.position++];
  if (items.length > 0) node.ports.set('queue', items.slice(1));
  return items[0];
}

const loop: Rules = {
  tick(node, before) {
    if (before === IDLE) node.position = 0;
    if (!node.child.isRunning) {
      const item = takeItem(node);
      if (item === undefined) return node.ports.get<Result>('if_empty');
      const type = itemTypeOf(builtInPort(node.instance.type as BtcppNodeType, 'queue')!.type);
      node.ports.set('value', convert('An item of queue', type, item));
    }
    return node.child.tick() === Failed ? Failed : Running;
  },
  skipsCleanly: true,
};

/** Whether the watched entry was written since the node last asked. Its flag says that it has asked since. */
export function takeUpdate(node: RunningNode): boolean {
  const entry = node.ports.key('entry') ?? node.ports.get<string>('entry');
  const isNew = !node.flag && node.entries.get(entry) !== undefined;
  node.flag = 1;
  return isNew;
}

function onUpdate(otherwise: Result): Rules {
  return {
    tick: (node) => (node.child.isRunning || takeUpdate(node) ? node.child.tick() : otherwise),
    watches: 'entry',
    remembersWhenHalted: true,
    skipsCleanly: true,
  };
}

const COMPARED = ['value_A', 'value_B'];

const blackboardCheck: Rules = {
  tick(node) {
    const { ports } = node;
    const unset = COMPARED.filter((port) => ports.find(port) === undefined);
    if (unset.length === 0 && ports.get('value_A') === ports.get('value_B')) return node.child.tick();
    node.explain((unset.length > 0 ? unset : COMPARED).map((port) => ports.describe(port)).join(' and '));
    node.resetChild();
    return ports.get<Result>('return_on_mismatch');
  },
};

const passing = mapping(Succeeded, Failed);

export const DECORATORS: Readonly<Record<string, Rules>> = {
  SubTree: passing,
  SubTreePlus: passing,
  Inverter: mapping(Failed, Succeeded),
  ForceSuccess: mapping(Succeeded, Succeeded),
  ForceFailure: mapping(Failed, Failed),
  KeepRunningUntilFailure: mapping(Running, Failed, Running),
  Repeat: counting('num_cycles', Succeeded),
  RetryUntilSuccessful: counting('num_attempts', Failed),
  RetryUntilSuccesful: counting('num_attempts', Failed),
  RunOnce: runOnce,
  Precondition: precondition,
  SkipUnlessUpdated: onUpdate(SKIPPED),
  WaitValueUpdate: onUpdate(Running),
  ...Object.fromEntries(
    ['Int', 'Double', 'Bool', 'String'].flatMap((kind) => [
      [`Loop${kind}`, loop],
      [`BlackboardCheck${kind}`, blackboardCheck],
    ]),
  ),
};
