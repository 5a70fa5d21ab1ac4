import { type BeehaveNodeType, type Property, family, property } from './record.ts';

const decorator = family('Decorators', 'decorator', 'nodes/decorators');

const waitTime = (description: string): Property[] => [property('wait_time', 'float', '0.0', description)];

const link = (name: string, description: string): Property => ({
  name,
  type: 'NodePath',
  description,
  minor: true,
});

export const TREE_TYPE = family('Trees', 'decorator', 'nodes')('beehave_tree', 'Beehave Tree', {
  description: 'The top of a tree. It runs its child, and starts it again whenever it ends.',
  aliases: ['Root'],
  synonyms: ['BeehaveTree'],
  icon: 'entry',
  children: { min: 0, max: 1 },
  ownReason: 'it has no child',
  ports: [
    property('enabled', 'bool', 'true', 'Whether it runs when the game starts. A simulation runs it anyway.'),
    property('tick_rate', 'int', '1', 'It ticks in the first frame, and then in every n-th.'),
    {
      ...property('process_thread', 'int', '1', 'What ticks it in the game.'),
      choices: [
        ['1', 'Physics'],
        ['2', 'Manual'],
      ],
      minor: true,
    },
    link('blackboard', 'The Blackboard node that it uses. Without one, it has its own.'),
    link('actor', 'The node that it controls. Without one, its parent.'),
    link('actor_node_path', 'Another way to name the actor.'),
    { ...property('custom_monitor', 'bool', 'false', 'Whether Godot’s profiler lists it.'), minor: true },
  ],
});

export const DECORATOR_TYPES: readonly BeehaveNodeType[] = [
  decorator('inverter', 'Inverter', {
    description: 'Exchanges success and failure.',
    aliases: ['Not'],
    classNames: ['InverterDecorator'],
    icon: 'swap',
  }),
  decorator('succeeder', 'Succeeder', {
    description: 'Succeeds when its child ends, however that ends.',
    classNames: ['AlwaysSucceedDecorator'],
    synonyms: ['Force Success'],
    icon: 'thumbUp',
  }),
  decorator('failer', 'Failer', {
    description: 'Fails when its child ends, however that ends.',
    classNames: ['AlwaysFailDecorator'],
    synonyms: ['Force Failure'],
    icon: 'thumbDown',
  }),
  decorator('until_fail', 'Until Fail', {
    description: 'Runs its child again after each success, and succeeds when it fails.',
    classNames: ['UntilFailDecorator'],
    synonyms: ['loop', 'forever'],
    icon: 'infinity',
  }),
  decorator('repeater', 'Repeater', {
    description: 'Runs its child a number of times, once a tick at most, unless it fails.',
    aliases: ['Repeat'],
    classNames: ['RepeaterDecorator'],
    synonyms: ['loop'],
    icon: 'repeat',
    ownReason: 'it had no repetitions left',
    limitReason: { succeeded: 'it had no repetitions left' },
    ports: [property('repetitions', 'int', '1', 'How many successes it needs.')],
  }),
  decorator('limiter', 'Limiter', {
    description: 'Interrupts its child and fails once one run has taken too many ticks.',
    classNames: ['LimiterDecorator'],
    synonyms: ['cap', 'count'],
    icon: 'shield',
    ownReason: 'its ticks were used up',
    ports: [property('max_count', 'float', '0', 'The most ticks in one run. At 0 it always fails.')],
  }),
  decorator('time_limiter', 'Time Limiter', {
    description: 'Interrupts its child and fails once the time is up.',
    aliases: ['Timeout'],
    classNames: ['TimeLimiterDecorator'],
    icon: 'timer',
    ownReason: 'its time was up',
    ports: waitTime('Seconds. At 0 it always fails.'),
  }),
  decorator('delayer', 'Delayer', {
    description: 'Waits, and then runs its child.',
    aliases: ['Delay'],
    classNames: ['DelayDecorator'],
    synonyms: ['wait'],
    icon: 'hourglass',
    ownReason: 'its time was not yet up',
    ports: waitTime('Seconds to wait first.'),
  }),
  decorator('cooldown', 'Cooldown', {
    description: 'After its child ends either way, fails for a time without running it.',
    classNames: ['CooldownDecorator'],
    synonyms: ['throttle'],
    icon: 'snowflake',
    ownReason: 'it was cooling down',
    ports: waitTime('Seconds to rest. An interrupt cancels the rest.'),
  }),
];
