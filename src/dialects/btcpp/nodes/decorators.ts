import { type Outcome, type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { portValue } from '../../../model/ports.ts';
import { itemTypeOf, parseBoolean, splitList } from '../literals.ts';
import { builtInPort, neededAtLoad, optional, required, untyped } from '../ports.ts';
import { convert, readAs } from '../run/node-ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { isNear } from '../script/operators.ts';
import { type BtcppNodeType, decorator } from './record.ts';
import { TIMED_DECORATORS } from './timers.ts';

const { Running, Succeeded, Failed } = Status;

function mapping(onSuccess: Result, onFailure: Result, onSkip: Result = SKIPPED): Rules {
  const results = { [Succeeded]: onSuccess, [Failed]: onFailure, [Running]: Running, [SKIPPED]: onSkip };
  return { tick: ({ child }) => results[child.tick()] };
}

/** Runs its child again after each `again` outcome, up to the number of times in the port. */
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
  if (node.ports.key('queue') === undefined)
    return node.position < items.length ? items[node.position++] : undefined;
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

/** Whether the watched entry was written since the node last asked. A write clears its flag, and asking sets it. */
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

/** A side that has no value, or does not fit the type, is a mismatch. */
const blackboardCheck = (type: string): Rules => ({
  tick(node) {
    const { ports } = node;
    const unset = COMPARED.filter((port) => ports.find(port) === undefined);
    const [first, second] = COMPARED.map((port) => readAs(type, ports.find(port), 3));
    const isSame = type === 'double' ? isNear(Number(first), Number(second)) : first === second;
    if (first !== undefined && isSame) return node.child.tick();
    node.explain((unset.length > 0 ? unset : COMPARED).map((port) => ports.describe(port)).join(' and '));
    node.resetChild();
    return ports.get<Result>('return_on_mismatch');
  },
});

export const passing = mapping(Succeeded, Failed);

const attempts = [required('num_attempts', 'int', 'How many tries in all; -1 for no limit.')];
export const WATCHED = [untyped(neededAtLoad('entry', 'key', 'The blackboard entry to watch.'))];

function loopOf(kind: string, item: string): BtcppNodeType {
  return decorator(`Loop${kind}`, {
    description: `Runs its child once for each ${item} in a queue, until it fails.`,
    synonyms: ['for each', 'queue'],
    icon: 'repeat',
    ownReason: 'its queue had no items left',
    version: 4,
    ports: [
      {
        ...neededAtLoad('queue', `${item} list`, 'Items separated by ";", or a {key}.'),
        direction: 'inout',
        untyped: true,
      },
      { ...optional('value', item, 'The {key} that gets each item.'), direction: 'out' },
      optional('if_empty', 'NodeStatus', 'Its result once no item is left.', 'SUCCESS'),
    ],
    passesSkip: () => false,
    rules: loop,
  });
}

function blackboardCheckOf(kind: string, type: string): BtcppNodeType {
  return decorator(`BlackboardCheck${kind}`, {
    description: `Runs its child only while two ${type} values are equal.`,
    group: 'Version 3',
    icon: 'equal',
    version: 3,
    ports: [
      untyped(optional('value_A', type, 'One value, usually a {key}.')),
      untyped(optional('value_B', type, 'The other value.')),
      optional('return_on_mismatch', 'NodeStatus', 'Its result when they differ.', 'FAILURE'),
    ],
    rules: blackboardCheck(type),
  });
}

export const DECORATORS: readonly BtcppNodeType[] = [
  decorator('Inverter', {
    description: 'Exchanges success and failure.',
    aliases: ['Not'],
    icon: 'swap',
    logic: 'not',
    rules: mapping(Failed, Succeeded),
  }),
  decorator('ForceSuccess', {
    description: 'Succeeds when its child ends, however that ends.',
    aliases: ['Succeeder'],
    icon: 'thumbUp',
    rules: mapping(Succeeded, Succeeded),
  }),
  decorator('ForceFailure', {
    description: 'Fails when its child ends, however that ends.',
    aliases: ['Failer'],
    icon: 'thumbDown',
    rules: mapping(Failed, Failed),
  }),
  decorator('Repeat', {
    wakes: true,
    description: 'Runs its child a number of times, unless it fails.',
    aliases: ['Repeater'],
    synonyms: ['loop'],
    icon: 'repeat',
    limitReason: { succeeded: 'it had no repetitions left' },
    ports: [required('num_cycles', 'int', 'How many successes it needs; -1 for no end.')],
    resetsSkippedChild: true,
    rules: counting('num_cycles', Succeeded),
  }),
  decorator('RetryUntilSuccessful', {
    wakes: true,
    description: 'Runs its child again after a failure, up to a number of tries.',
    aliases: ['Retry'],
    icon: 'retry',
    limitReason: { failed: 'its tries ran out' },
    ports: attempts,
    resetsSkippedChild: true,
    rules: counting('num_attempts', Failed),
  }),
  decorator('RetryUntilSuccesful', {
    wakes: true,
    description: 'RetryUntilSuccessful, as files up to 3.6.0 spell it.',
    replacedBy: 'RetryUntilSuccessful',
    group: 'Version 3',
    icon: 'retry',
    limitReason: { failed: 'its tries ran out' },
    version: 3,
    ports: attempts,
    rules: counting('num_attempts', Failed),
  }),
  decorator('KeepRunningUntilFailure', {
    description: 'Runs its child again after each success, until it fails.',
    aliases: ['Until Fail'],
    synonyms: ['forever', 'loop'],
    icon: 'infinity',
    passesSkip: () => false,
    rules: mapping(Running, Failed, Running),
  }),
  decorator('RunOnce', {
    description: 'Lets its child run to its end only once.',
    icon: 'flag',
    ownReason: 'its child had already run once',
    version: 4,
    ports: [
      optional('then_skip', 'bool', 'Afterwards: true to be skipped, false to repeat the result.', 'true'),
    ],
    skipsItself: ({ ports }) => parseBoolean(portValue(ports, 'then_skip')) !== false,
    rules: runOnce,
  }),
  decorator('Precondition', {
    description: 'Starts its child only if a script is true.',
    synonyms: ['guard', 'if'],
    icon: 'shield',
    version: 4,
    ports: [
      neededAtLoad('if', 'script', 'The condition.'),
      optional('else', 'NodeStatus', 'Its result when the condition is false.', 'FAILURE'),
    ],
    rules: precondition,
  }),
  ...TIMED_DECORATORS,
  loopOf('Int', 'int'),
  loopOf('Double', 'double'),
  loopOf('Bool', 'bool'),
  loopOf('String', 'string'),
  decorator('SkipUnlessUpdated', {
    description: 'Runs its child if an entry was written since it last looked, and is otherwise skipped.',
    icon: 'key',
    ownReason: 'its entry had not been written since it last looked',
    version: 4,
    ports: WATCHED,
    skipsItself: () => true,
    rules: onUpdate(SKIPPED),
  }),
  decorator('WaitValueUpdate', {
    description: 'Waits until an entry is written, and then runs its child.',
    icon: 'key',
    ownReason: 'its entry had not been written since it last looked',
    version: 4,
    ports: WATCHED,
    rules: onUpdate(Running),
  }),
  blackboardCheckOf('Int', 'int'),
  blackboardCheckOf('Double', 'double'),
  blackboardCheckOf('String', 'string'),
  blackboardCheckOf('Bool', 'bool'),
];
