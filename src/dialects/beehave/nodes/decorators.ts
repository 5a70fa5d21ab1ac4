import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { Status } from '../../../engine/status.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import { type BeehaveNodeType, type Property, type RulesContext, Slot, family, property } from './record.ts';

const { Running, Succeeded, Failed } = Status;

/** Records the child as held if it is running. Otherwise it calls the child's `end`, and leaves `held` as it is. */
function passOn(node: RunningNode, status = node.visit(0), holds = true, ends = true): Status {
  if (status === Running && holds) node.held = 0;
  if (status !== Running && ends) node.child.end();
  return status;
}

function mapping(onSuccess: Status, onFailure: Status, ends = true): Rules {
  const results = { [Running]: Running, [Succeeded]: onSuccess, [Failed]: onFailure };
  return { tick: (node) => results[passOn(node, node.visit(0), true, ends)] };
}

/** In older versions, a count or a timer outlasts an interrupt. */
function resetIn({ has }: RulesContext, reset?: Rules['reset']): Rules['reset'] {
  return has.tidyDecorators ? reset : () => {};
}

/** Timers add one frame in each tick, so a tree that skips frames stretches them. */
function showWait(node: RunningNode, { built, tickRate }: RulesContext): void {
  if (node.count === 0) node.showTimer({ length: built.number('wait_time') * tickRate, unit: 'seconds' });
}

function limiting(context: RulesContext, isTimed: boolean): Rules {
  const { built, has, isOverAction } = context;
  const limit = built.number(isTimed ? 'wait_time' : 'max_count');
  const isForLife = !isTimed && !has.limitsPerRun;
  const holds = isTimed || has.tidyDecorators || isOverAction;
  return {
    start(node) {
      if (isForLife) return;
      node.count = 0;
      node.child.start();
    },
    tick(node) {
      if (isForLife && node.count === 0) node.child.start();
      if (node.count < limit) {
        if (isTimed) showWait(node, context);
        node.count += isTimed ? node.agent.dt : 1;
        const status = passOn(node, node.child.tick(), holds, has.limitsPerRun);
        if (status !== Running && !isTimed && has.tidyDecorators) node.count = 0;
        return status;
      }
      if (has.limitsPerRun) node.drop();
      if (has.tidyDecorators) node.count = 0;
      node.child.end();
      if (isTimed && !has.limitsPerRun) node.drop();
      return Failed;
    },
    reset: resetIn(context),
  };
}

function repeater(context: RulesContext): Rules {
  const repetitions = context.built.number('repetitions');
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
    reset: resetIn(context),
  };
}

/** A tick that reaches the child only if `wait` gives no result. `onOutcome` follows the child's end. */
function waiting(
  { has, isOverAction }: RulesContext,
  wait: (node: RunningNode) => Status | undefined,
  onOutcome: (node: RunningNode) => void,
): Rules['tick'] {
  return (node) => {
    if (!has.lateStart && node.held === NONE) node.child.start();
    const meanwhile = wait(node);
    if (meanwhile) return meanwhile;
    const status = has.lateStart ? node.visit(0) : node.child.tick();
    passOn(node, status, has.tidyDecorators || isOverAction, has.tidyDecorators);
    if (status !== Running) onOutcome(node);
    return status;
  };
}

function delayer(context: RulesContext): Rules {
  const length = context.built.number('wait_time');
  const wait = (node: RunningNode): Status | undefined => {
    // Summed and compared as Godot does, rounding and all, so that it ends in the same frame.
    if (node.count >= length) return undefined;
    showWait(node, context);
    node.count += node.agent.dt;
    return Running;
  };
  return { tick: waiting(context, wait, (node) => void (node.count = 0)), reset: resetIn(context) };
}

function cancelCooldown(node: RunningNode, isCooling: boolean): void {
  if (isCooling) node.agent.listener?.timer?.(node.instance.index, { length: 0, unit: 'seconds' });
  node.clear();
}

/** While its flag is up, its count is the clock's reading when its child ended. */
function clockCooldown(context: RulesContext): Rules {
  const length = context.built.number('wait_time');
  const wait = (node: RunningNode): Status | undefined => {
    node.flag &&= !hasElapsed(node.agent.clock - node.count, length);
    return node.flag ? Failed : undefined;
  };
  return {
    tick: waiting(context, wait, (node) => {
      node.flag = true;
      node.count = node.agent.clock;
      node.showTimer({ length, unit: 'seconds', lingers: true });
    }),
    countKey: (node) => (node.flag ? timerKey(node.agent.clock - node.count, length) : 0),
    reset: (node) => cancelCooldown(node, node.flag && length > 0),
  };
}

/** Runs down only in the ticks that reach it, so it reports what remains in each. */
function steppedCooldown(context: RulesContext): Rules {
  const length = context.built.number('wait_time');
  const leave = (node: RunningNode, seconds: number): void => {
    if (length <= 0) return;
    node.write(Slot.Remaining, seconds);
    const timer = { length: seconds * context.tickRate, unit: 'seconds', lingers: true } as const;
    node.agent.listener?.timer?.(node.instance.index, timer);
  };
  const isCooling = (node: RunningNode): boolean => length > 0 && node.read(Slot.Remaining) > 0;
  const wait = (node: RunningNode): Status | undefined => {
    if (!isCooling(node)) return undefined;
    leave(node, Math.max(0, node.read(Slot.Remaining) - node.agent.dt));
    return Failed;
  };
  return {
    tick: waiting(context, wait, (node) => leave(node, length)),
    reset: resetIn(context, (node) => cancelCooldown(node, isCooling(node))),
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
    {
      ...property('tick_rate', 'int', '1', 'It ticks in the first frame, and then in every n-th.'),
      since: '2.7.9',
    },
    {
      ...property('process_thread', 'int', '1', 'What ticks it in the game. Manual also turns enabled off.'),
      choices: [
        ['1', 'Physics'],
        ['2', 'Manual'],
      ],
      minor: true,
      since: '2.7.8',
      changed: { in: '2.8.4', from: { choices: [['1', 'Physics']] } },
    },
    link('blackboard', 'The Blackboard node that it uses. Without one, it has its own.'),
    { ...link('actor', 'The node that it controls. Without one, its parent.'), since: '2.7.10' },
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
    rules: () => mapping(Failed, Succeeded),
  }),
  decorator('succeeder', 'Succeeder', {
    description: 'Succeeds when its child ends, however that ends.',
    classNames: ['AlwaysSucceedDecorator'],
    synonyms: ['Force Success'],
    icon: 'thumbUp',
    rules: () => mapping(Succeeded, Succeeded),
  }),
  decorator('failer', 'Failer', {
    description: 'Fails when its child ends, however that ends.',
    classNames: ['AlwaysFailDecorator'],
    synonyms: ['Force Failure'],
    icon: 'thumbDown',
    rules: () => mapping(Failed, Failed),
  }),
  decorator('until_fail', 'Until Fail', {
    description: 'Runs its child again after each success, and succeeds when it fails.',
    classNames: ['UntilFailDecorator'],
    synonyms: ['loop', 'forever'],
    icon: 'infinity',
    since: '2.7.11',
    rules: ({ has }) => mapping(Running, Succeeded, has.tidyDecorators),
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
    since: '2.7.7',
    rules: repeater,
  }),
  decorator('limiter', 'Limiter', {
    description: 'Interrupts its child and fails once one run has taken too many ticks.',
    classNames: ['LimiterDecorator'],
    synonyms: ['cap', 'count'],
    icon: 'shield',
    ownReason: 'its ticks were used up',
    ports: [
      {
        ...property(
          'max_count',
          'int',
          '0',
          'The most ticks in one run or, up to 2.7.7, in all. At 0 it always fails.',
        ),
        changed: { in: '2.8.3', from: { type: 'float' } },
      },
    ],
    interrupts: true,
    limitProperty: 'max_count',
    rules: (context) => limiting(context, false),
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
    rules: (context) => limiting(context, true),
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
    since: '2.7.10',
    rules: delayer,
  }),
  decorator('cooldown', 'Cooldown', {
    description: 'After its child ends either way, fails for a time without running it.',
    classNames: ['CooldownDecorator'],
    synonyms: ['throttle'],
    icon: 'snowflake',
    ownReason: 'it was cooling down',
    ports: waitTime('Seconds to rest. From 2.9, an interrupt cancels the rest.'),
    timedBy: 'clock',
    since: '2.7.10',
    rules: (context) => (context.has.clockCooldown ? clockCooldown : steppedCooldown)(context),
  }),
];
