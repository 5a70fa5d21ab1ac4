import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { Status } from '../../../engine/status.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import { type BeehaveNodeType, type Property, type RulesContext, family, property } from './record.ts';

const { Running, Succeeded, Failed } = Status;

/** Records the child as held if it is running. Otherwise it calls the child's `end`, and leaves `held` as it is. */
function passOn(node: RunningNode, status = node.visit(0)): Status {
  if (status === Running) node.held = 0;
  else node.child.end();
  return status;
}

function mapping(onSuccess: Status, onFailure: Status): () => Rules {
  const results = { [Running]: Running, [Succeeded]: onSuccess, [Failed]: onFailure };
  return () => ({ tick: (node) => results[passOn(node)] });
}

/** Timers add one frame in each tick, so a tree that skips frames stretches them. */
function showWait(node: RunningNode, { built, tickRate }: RulesContext): void {
  if (node.count === 0) node.showTimer({ length: built.number('wait_time') * tickRate, unit: 'seconds' });
}

function limiting(limit: number, spend: (node: RunningNode) => void, zeroesOnOutcome: boolean): Rules {
  return {
    start(node) {
      node.count = 0;
      node.child.start();
    },
    tick(node) {
      if (node.count < limit) {
        spend(node);
        const status = passOn(node, node.child.tick());
        if (status !== Running && zeroesOnOutcome) node.count = 0;
        return status;
      }
      node.drop();
      node.count = 0;
      node.child.end();
      return Failed;
    },
  };
}

function repeater({ built }: RulesContext): Rules {
  const repetitions = built.number('repetitions');
  return {
    start: (node) => void (node.count = 0),
    tick(node) {
      if (node.count >= repetitions) return Succeeded;
      const status = passOn(node);
      if (status === Running) return Running;
      node.count++;
      node.held = NONE;
      return status === Succeeded && node.count < repetitions ? Running : status;
    },
  };
}

function delayer(context: RulesContext): Rules {
  const wait = context.built.number('wait_time');
  return {
    tick(node) {
      // Summed and compared as Godot does, rounding and all, so that it ends in the same frame.
      if (node.count < wait) {
        showWait(node, context);
        node.count += node.agent.dt;
        return Running;
      }
      const status = passOn(node);
      if (status !== Running) node.count = 0;
      return status;
    },
  };
}

/** While its flag is up, its count is the clock's reading when its child ended. */
function cooldown({ built }: RulesContext): Rules {
  const wait = built.number('wait_time');
  return {
    tick(node) {
      if (node.flag && !hasElapsed(node.agent.clock - node.count, wait)) return Failed;
      const status = passOn(node);
      node.flag = status !== Running;
      node.count = node.agent.clock;
      if (node.flag) node.showTimer({ length: wait, unit: 'seconds', lingers: true });
      return status;
    },
    countKey: (node) => (node.flag ? timerKey(node.agent.clock - node.count, wait) : 0),
    reset(node) {
      if (node.flag && wait > 0)
        node.agent.listener?.timer?.(node.instance.index, { length: 0, unit: 'seconds' });
      node.clear();
    },
  };
}

const tree: Rules = {
  tick(node) {
    if (node.children.length === 0) return Failed;
    if (!node.child.isRunning) node.child.start();
    return passOn(node, node.child.tick());
  },
};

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
  rules: () => tree,
});

export const DECORATORS: readonly BeehaveNodeType[] = [
  decorator('inverter', 'Inverter', {
    description: 'Exchanges success and failure.',
    aliases: ['Not'],
    classNames: ['InverterDecorator'],
    icon: 'swap',
    logic: 'not',
    rules: mapping(Failed, Succeeded),
  }),
  decorator('succeeder', 'Succeeder', {
    description: 'Succeeds when its child ends, however that ends.',
    classNames: ['AlwaysSucceedDecorator'],
    synonyms: ['Force Success'],
    icon: 'thumbUp',
    rules: mapping(Succeeded, Succeeded),
  }),
  decorator('failer', 'Failer', {
    description: 'Fails when its child ends, however that ends.',
    classNames: ['AlwaysFailDecorator'],
    synonyms: ['Force Failure'],
    icon: 'thumbDown',
    rules: mapping(Failed, Failed),
  }),
  decorator('until_fail', 'Until Fail', {
    description: 'Runs its child again after each success, and succeeds when it fails.',
    classNames: ['UntilFailDecorator'],
    synonyms: ['loop', 'forever'],
    icon: 'infinity',
    rules: mapping(Running, Succeeded),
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
    rules: repeater,
  }),
  decorator('limiter', 'Limiter', {
    description: 'Interrupts its child and fails once one run has taken too many ticks.',
    classNames: ['LimiterDecorator'],
    synonyms: ['cap', 'count'],
    icon: 'shield',
    ownReason: 'its ticks were used up',
    ports: [property('max_count', 'float', '0', 'The most ticks in one run. At 0 it always fails.')],
    interrupts: true,
    limitProperty: 'max_count',
    rules: ({ built }) => limiting(built.number('max_count'), (node) => node.count++, true),
  }),
  decorator('time_limiter', 'Time Limiter', {
    description: 'Interrupts its child and fails once the time is up.',
    aliases: ['Timeout'],
    classNames: ['TimeLimiterDecorator'],
    icon: 'timer',
    ownReason: 'its time was up',
    ports: waitTime('Seconds. At 0 it always fails.'),
    interrupts: true,
    limitProperty: 'wait_time',
    timedBy: 'ticks',
    rules(context) {
      const spend = (node: RunningNode): void => {
        showWait(node, context);
        node.count += node.agent.dt;
      };
      return limiting(context.built.number('wait_time'), spend, false);
    },
  }),
  decorator('delayer', 'Delayer', {
    description: 'Waits, and then runs its child.',
    aliases: ['Delay'],
    classNames: ['DelayDecorator'],
    synonyms: ['wait'],
    icon: 'hourglass',
    ownReason: 'its time was not yet up',
    ports: waitTime('Seconds to wait first.'),
    timedBy: 'ticks',
    rules: delayer,
  }),
  decorator('cooldown', 'Cooldown', {
    description: 'After its child ends either way, fails for a time without running it.',
    classNames: ['CooldownDecorator'],
    synonyms: ['throttle'],
    icon: 'snowflake',
    ownReason: 'it was cooling down',
    ports: waitTime('Seconds to rest. An interrupt cancels the rest.'),
    timedBy: 'clock',
    rules: cooldown,
  }),
];
