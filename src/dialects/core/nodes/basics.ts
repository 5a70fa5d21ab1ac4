import { DEFAULT_DT, hasElapsed } from '../../../engine/clock.ts';
import type { LogLevel } from '../../../engine/events.ts';
import { argumentReader } from '../../../engine/key-access.ts';
import type { BuildContext, NodeLogic, RunnableNodeType } from '../../../engine/node-logic.ts';
import { describeType } from '../../../engine/operators.ts';
import { Failed, Running, type Status, Succeeded } from '../../../engine/status.ts';
import { kindOf } from '../../../model/argument.ts';
import { numberIn, onlySucceeds } from './endings.ts';
import { LEAF, begin, checkingKeys, conclude, numberAt, runTimer, seconds, text } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';

function always(status: Status): RunnableNodeType['build'] {
  return ({ instance: { index } }) => ({
    tick(agent) {
      begin(agent, index);
      return conclude(agent, index, status);
    },
  });
}

/** Counts both seconds and ticks, so that an edit can change the unit of a wait that is running. */
function waitFixed(context: BuildContext): NodeLogic {
  const { index, args } = context.instance;
  const duration = numberAt(context, 0);
  const inTicks = kindOf(args[0]!) === 'int';
  return {
    tick: checkingKeys(context, (agent) => {
      const starting = begin(agent, index);
      const elapsed = runTimer(agent, context.slot, starting);
      if (starting)
        agent.listener?.timer?.(index, { length: duration(agent), unit: inTicks ? 'ticks' : 'seconds' });
      const counter = agent.slotBase + context.slot + 1;
      const ticks = (agent.slots[counter] = starting ? 0 : agent.slots[counter]! + 1);
      return conclude(
        agent,
        index,
        hasElapsed(inTicks ? ticks : elapsed, duration(agent)) ? Succeeded : Running,
      );
    }),
  };
}

function waitRandom(context: BuildContext): NodeLogic {
  const { index } = context.instance;
  const [min, max] = [numberAt(context, 0), numberAt(context, 1)];
  return {
    tick: checkingKeys(context, (agent) => {
      const starting = begin(agent, index);
      const duration = agent.slotBase + context.slot + 1;
      if (starting) agent.slots[duration] = min(agent) + agent.random() * (max(agent) - min(agent));
      if (starting) agent.listener?.timer?.(index, { length: agent.slots[duration]!, unit: 'seconds' });
      const elapsed = runTimer(agent, context.slot, starting);
      return conclude(agent, index, hasElapsed(elapsed, agent.slots[duration]!) ? Succeeded : Running);
    }),
  };
}

function asText(value: unknown): string {
  try {
    return typeof value === 'object' ? JSON.stringify(value) : String(value as string);
  } catch {
    // A game's own objects often refer to each other, which JSON cannot show.
    return describeType(value);
  }
}

function logging(level: LogLevel): RunnableNodeType['build'] {
  return (context) => {
    const { index, args } = context.instance;
    const message = argumentReader(context, args[0] ?? 'DebugBreak');
    return {
      tick(agent) {
        agent.node = index;
        agent.log(asText(message(agent)), level);
        return Succeeded;
      },
    };
  };
}

const action = { role: 'action', children: LEAF, parameters: [] } as const;
const wait = { ...action, slots: 2 } as const;
const log = { ...action, parameters: [text('message', 'Hello')] } as const;

export const BASIC_RULES: readonly NodeRules[] = [
  {
    ...wait,
    type: 'wait',
    parameters: [
      {
        name: 'duration',
        kinds: ['float', 'int', 'key'],
        initial: { float: 1 },
        units: { float: 'seconds', int: 'ticks', key: 'seconds' },
      },
    ],
    build: waitFixed,
  },
  {
    ...wait,
    type: 'waitRandom',
    parameters: [seconds('min', 1), seconds('max', 3)],
    build: waitRandom,
  },
  {
    ...wait,
    type: 'realtimeWait',
    parameters: [seconds('duration', 1)],
    build: waitFixed,
  },
  {
    ...action,
    type: 'succeed',
    build: always(Succeeded),
  },
  {
    ...action,
    type: 'fail',
    build: always(Failed),
  },
  {
    ...action,
    type: 'running',
    build: always(Running),
  },
  {
    ...log,
    type: 'debugLog',
    build: logging('info'),
  },
  {
    ...log,
    type: 'debugLogWarning',
    build: logging('warning'),
  },
  {
    ...log,
    type: 'debugLogError',
    build: logging('error'),
  },
  {
    ...log,
    type: 'debugBreak',
    parameters: [],
    build: logging('break'),
  },
];

export const BASICS = /* @__PURE__ */ withEditorFields(BASIC_RULES, 'Debug', {
  wait: {
    description: 'Runs for a number of seconds or of ticks, then succeeds.',
    group: 'Time',
    synonyms: ['delay', 'sleep', 'pause'],
    icon: 'hourglass',
    endings: onlySucceeds,
    waits: true,
    isTimed: true,
  },
  waitRandom: {
    description: 'Waits for a time drawn between two bounds each time that it starts.',
    group: 'Time',
    synonyms: ['delay'],
    facts: ([min, max]) => ({
      draws: 1 + Math.ceil(Math.abs((numberIn(max) ?? NaN) - (numberIn(min) ?? NaN)) / DEFAULT_DT),
    }),
    icon: 'hourglass',
    endings: onlySucceeds,
    waits: true,
  },
  realtimeWait: {
    description: "Waits for a time. In Unity it ignores the game's time scale; here it is the same as Wait.",
    group: 'Time',
    icon: 'hourglass',
    endings: onlySucceeds,
    waits: true,
    isTimed: true,
  },
  succeed: { description: 'Always succeeds.', group: 'Results', icon: 'thumbUp', endings: onlySucceeds },
  fail: {
    description: 'Always fails.',
    group: 'Results',
    icon: 'thumbDown',
    endings: () => ({ succeeds: false, fails: true }),
  },
  running: {
    description: 'Runs until something halts it.',
    group: 'Results',
    synonyms: ['idle', 'forever'],
    icon: 'infinity',
    endings: () => ({ succeeds: false, fails: false }),
    isUnlimited: () => true,
    waits: true,
  },
  debugLog: {
    description: 'Logs a message and succeeds.',
    synonyms: ['print'],
    icon: 'message',
    endings: onlySucceeds,
  },
  debugLogWarning: { description: 'Logs a warning and succeeds.', icon: 'message', endings: onlySucceeds },
  debugLogError: {
    description: 'Logs an error message and succeeds.',
    icon: 'message',
    endings: onlySucceeds,
  },
  debugBreak: {
    description: 'Pauses the debugger and succeeds.',
    synonyms: ['breakpoint'],
    icon: 'bug',
    endings: onlySucceeds,
  },
});
