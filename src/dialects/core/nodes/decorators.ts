import { hasElapsed } from '../../../engine/clock.ts';
import type { BuildContext, NodeLogic, RunnableNodeType } from '../../../engine/node-logic.ts';
import { Failed, type Outcome, Running, Succeeded } from '../../../engine/status.ts';
import type { Parameter } from '../../../model/node-type.ts';
import type { TreeNode } from '../../../model/project.ts';
import { numberIn, swapped } from './endings.ts';
import { ONE_CHILD, begin, checkingKeys, conclude, numberAt, runTimer, seconds } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';
import { cooldownKey, loopKey, timeoutKey } from './state-keys.ts';

/** Runs the only child and translates its outcome. */
function mapping(onSuccess: Outcome, onFailure: Outcome): RunnableNodeType['build'] {
  return ({ instance: { index }, children: [child] }) => ({
    tick(agent) {
      begin(agent, index);
      const status = child!(agent);
      return status === Running
        ? Running
        : conclude(agent, index, status === Succeeded ? onSuccess : onFailure);
    },
  });
}

function roundHalfToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** Starts the child again, on the next tick, each time that it gives `again`. */
function looping(again: Outcome): RunnableNodeType['build'] {
  return (context) => {
    const { index } = context.instance;
    const [child, limit] = [context.children[0]!, numberAt(context, 0)];
    return {
      tick: checkingKeys(context, (agent) => {
        const count = agent.slotBase + context.slot;
        if (begin(agent, index)) agent.slots[count] = 0;
        const status = child(agent);
        if (status !== again) return conclude(agent, index, status);
        const times = roundHalfToEven(limit(agent));
        return ++agent.slots[count]! >= times && times !== 0 ? conclude(agent, index, again) : Running;
      }),
    };
  };
}

function timeout(context: BuildContext): NodeLogic {
  const { index } = context.instance;
  const [child, duration] = [context.children[0]!, numberAt(context, 0)];
  return {
    tick: checkingKeys(context, (agent) => {
      const starting = begin(agent, index);
      if (starting) agent.listener?.timer?.(index, { length: duration(agent), unit: 'seconds' });
      const elapsed = runTimer(agent, context.slot, starting);
      if (starting || !hasElapsed(elapsed, duration(agent))) return conclude(agent, index, child(agent));
      agent.haltChildren(index, index);
      return conclude(agent, index, Failed);
    }),
  };
}

function cooldown(context: BuildContext): NodeLogic {
  const { index } = context.instance;
  const [child, duration] = [context.children[0]!, numberAt(context, 0)];
  return {
    tick: checkingKeys(context, (agent) => {
      const { slots } = agent;
      const hasSucceeded = agent.slotBase + context.slot;
      const lastSuccess = hasSucceeded + 1;
      if (slots[hasSucceeded] && !hasElapsed(agent.clock - slots[lastSuccess]!, duration(agent))) {
        // The child can be running only if the duration has grown since it started.
        agent.haltChildren(index, index);
        return conclude(agent, index, Failed);
      }
      begin(agent, index);
      const status = child(agent);
      if (status === Succeeded) {
        slots[hasSucceeded] = 1;
        slots[lastSuccess] = agent.clock;
        agent.listener?.timer?.(index, { length: duration(agent), unit: 'seconds', lingers: true });
      }
      return conclude(agent, index, status);
    }),
  };
}

function count(name: string): Parameter {
  return { name, kinds: ['int', 'float', 'key'], initial: { int: 3 }, whenAbsent: 'for ever' };
}

const decorator = { role: 'decorator', children: ONE_CHILD, parameters: [] } as const;

export const DECORATOR_RULES: readonly NodeRules[] = [
  {
    ...decorator,
    type: 'not',
    build: mapping(Failed, Succeeded),
  },
  {
    ...decorator,
    type: 'mute',
    build: mapping(Succeeded, Succeeded),
  },
  {
    ...decorator,
    type: 'repeat',
    parameters: [count('times')],
    slots: 1,
    build: looping(Succeeded),
  },
  {
    ...decorator,
    type: 'retry',
    parameters: [count('tries')],
    slots: 1,
    build: looping(Failed),
  },
  {
    ...decorator,
    type: 'timeout',
    parameters: [seconds('limit', 2, ['float', 'int', 'key'])],
    slots: 1,
    build: timeout,
  },
  {
    ...decorator,
    type: 'cooldown',
    parameters: [seconds('pause', 2, ['float', 'int', 'key'])],
    slots: 2,
    keepsSlots: true,
    build: cooldown,
  },
];

function isUnlimited({ args }: TreeNode): boolean {
  return args.length === 0 || numberIn(args[0]) === 0;
}

export const DECORATORS = /* @__PURE__ */ withEditorFields(DECORATOR_RULES, 'Decorators', {
  not: {
    description: "Swaps its child's success and failure.",
    aliases: ['Inverter'],
    synonyms: ['negate'],
    icon: 'swap',
    logic: 'not',
    endings: ([child]) => swapped(child!),
  },
  mute: {
    description: "Turns its child's failure into success.",
    aliases: ['Succeeder'],
    synonyms: ['force success', 'always succeed', 'optional'],
    icon: 'mute',
    endings: ([child]) => ({ succeeds: child!.succeeds || child!.fails, fails: false }),
  },
  repeat: {
    stateKey: loopKey,
    description:
      'Runs its child again after each success, once a tick, until it has succeeded that many times. A failure ends it.',
    aliases: ['Repeater'],
    synonyms: ['loop', 'until fail'],
    icon: 'repeat',
    limitReason: { succeeded: 'it had no repetitions left' },
    waits: true,
    isUnlimited,
    endings: ([child], node) => ({ succeeds: child!.succeeds && !isUnlimited(node), fails: child!.fails }),
  },
  retry: {
    stateKey: loopKey,
    description:
      'Runs its child again after each failure, once a tick, until the tries are used up. A success ends it.',
    synonyms: ['until success', 'attempts'],
    icon: 'retry',
    limitReason: { failed: 'its tries ran out' },
    isUnlimited,
    endings: ([child], node) => ({ succeeds: child!.succeeds, fails: child!.fails && !isUnlimited(node) }),
  },
  timeout: {
    stateKey: timeoutKey,
    timeLeftAt: 0,
    description: 'Halts its child and fails if the child is still running when the time is up.',
    synonyms: ['time limit', 'deadline'],
    icon: 'timer',
    ownReason: 'its time was up',
    interrupts: true,
    isTimed: true,
    endings: ([child]) => ({ succeeds: child!.succeeds, fails: true }),
  },
  cooldown: {
    stateKey: cooldownKey,
    description: 'After its child succeeds, fails without running it until the time has passed.',
    synonyms: ['rate limit', 'throttle'],
    icon: 'snowflake',
    ownReason: 'it was cooling down',
    isTimed: true,
    endings: ([child]) => ({ succeeds: child!.succeeds, fails: true }),
  },
});
