import { type BtcppNodeType, family, optional, required } from './record.ts';

const decorator = family('Decorators', 'decorator');

const attempts = [required('num_attempts', 'int', 'How many tries in all; -1 for no limit.')];
const watched = [required('entry', 'key', 'The blackboard entry to watch.')];

function loopOf(kind: string, item: string): BtcppNodeType {
  return decorator(`Loop${kind}`, {
    description: `Runs its child once for each ${item} in a queue, until it fails.`,
    synonyms: ['for each', 'queue'],
    icon: 'repeat',
    ownReason: 'its queue had no items left',
    version: 4,
    ports: [
      { ...required('queue', `${item} list`, 'Items separated by ";", or a {key}.'), direction: 'inout' },
      { ...optional('value', item, 'The {key} that gets each item.'), direction: 'out' },
      optional('if_empty', 'NodeStatus', 'Its result once no item is left.', 'SUCCESS'),
    ],
  });
}

function blackboardCheckOf(kind: string, type: string): BtcppNodeType {
  return decorator(`BlackboardCheck${kind}`, {
    description: `Runs its child only while two ${type} values are equal.`,
    group: 'Version 3',
    icon: 'equal',
    version: 3,
    ports: [
      optional('value_A', type, 'One value, usually a {key}.'),
      optional('value_B', type, 'The other value.'),
      optional('return_on_mismatch', 'NodeStatus', 'Its result when they differ.', 'FAILURE'),
    ],
  });
}

export const DECORATOR_TYPES: readonly BtcppNodeType[] = [
  decorator('Inverter', { description: 'Exchanges success and failure.', aliases: ['Not'], icon: 'swap' }),
  decorator('ForceSuccess', {
    description: 'Succeeds when its child ends, however that ends.',
    aliases: ['Succeeder'],
    icon: 'thumbUp',
  }),
  decorator('ForceFailure', {
    description: 'Fails when its child ends, however that ends.',
    aliases: ['Failer'],
    icon: 'thumbDown',
  }),
  decorator('Repeat', {
    description: 'Runs its child a number of times, unless it fails.',
    aliases: ['Repeater'],
    synonyms: ['loop'],
    icon: 'repeat',
    limitReason: { succeeded: 'it had no repetitions left' },
    ports: [required('num_cycles', 'int', 'How many successes it needs; -1 for no end.')],
  }),
  decorator('RetryUntilSuccessful', {
    description: 'Runs its child again after a failure, up to a number of tries.',
    aliases: ['Retry'],
    icon: 'retry',
    limitReason: { failed: 'its tries ran out' },
    ports: attempts,
  }),
  decorator('RetryUntilSuccesful', {
    description: 'RetryUntilSuccessful, as older files spell it.',
    group: 'Version 3',
    icon: 'retry',
    limitReason: { failed: 'its tries ran out' },
    version: 3,
    ports: attempts,
  }),
  decorator('KeepRunningUntilFailure', {
    description: 'Runs its child again after each success, until it fails.',
    aliases: ['Until Fail'],
    synonyms: ['forever', 'loop'],
    icon: 'infinity',
  }),
  decorator('RunOnce', {
    description: 'Lets its child run to its end only once.',
    icon: 'flag',
    ownReason: 'its child had already run once',
    version: 4,
    ports: [
      optional('then_skip', 'bool', 'Afterwards: true to be skipped, false to repeat the result.', 'true'),
    ],
  }),
  decorator('Precondition', {
    description: 'Starts its child only if a script is true.',
    synonyms: ['guard', 'if'],
    icon: 'shield',
    version: 4,
    ports: [
      required('if', 'script', 'The condition.'),
      optional('else', 'NodeStatus', 'Its result when the condition is false.', 'FAILURE'),
    ],
  }),
  decorator('Timeout', {
    description: 'Halts its child and fails once the time is up.',
    aliases: ['Time Limit'],
    icon: 'timer',
    ownReason: 'its time was up',
    ports: [required('msec', 'unsigned', 'Milliseconds; 0 for no limit.')],
  }),
  decorator('Delay', {
    description: 'Waits, and then runs its child.',
    icon: 'hourglass',
    ownReason: 'its time was not yet up',
    ports: [required('delay_msec', 'unsigned', 'Milliseconds.')],
  }),
  loopOf('Int', 'int'),
  loopOf('Double', 'double'),
  loopOf('Bool', 'bool'),
  loopOf('String', 'string'),
  decorator('SkipUnlessUpdated', {
    description: 'Runs its child if an entry was written since it last looked, and is otherwise skipped.',
    icon: 'key',
    ownReason: 'its entry had not been written since it last looked',
    version: 4,
    ports: watched,
  }),
  decorator('WaitValueUpdate', {
    description: 'Waits until an entry is written, and then runs its child.',
    icon: 'key',
    ownReason: 'its entry had not been written since it last looked',
    version: 4,
    ports: watched,
  }),
  blackboardCheckOf('Int', 'int'),
  blackboardCheckOf('Double', 'double'),
  blackboardCheckOf('String', 'string'),
  blackboardCheckOf('Bool', 'bool'),
];
