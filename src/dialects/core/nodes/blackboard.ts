import { keyWriter } from '../../../engine/key-access.ts';
import type { BuildContext, NodeLogic } from '../../../engine/node-logic.ts';
import { isTruthy } from '../../../engine/operators.ts';
import { Failed, Running, Succeeded } from '../../../engine/status.ts';
import { onlySucceeds } from './endings.ts';
import { expression, named, valueAt, writerAt } from './expressions.ts';
import { onFacts, sendFacts, setFacts, testFacts } from './formulas.ts';
import { LEAF, begin, conclude } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';

function check(context: BuildContext): NodeLogic {
  const condition = valueAt(context, 0);
  return { tick: (agent) => (isTruthy(condition(agent) ?? null) ? Succeeded : Failed) };
}

function set(context: BuildContext): NodeLogic {
  const assign = valueAt(context, 1, keyWriter(context, context.instance.args[0] as string, true));
  return { tick: (agent) => (assign(agent) === undefined ? Failed : Succeeded) };
}

function waitUntil(context: BuildContext): NodeLogic {
  const { index } = context.instance;
  const condition = valueAt(context, 0);
  return {
    tick(agent) {
      const value = condition(agent);
      if (value === undefined) return Failed;
      begin(agent, index);
      return conclude(agent, index, isTruthy(value) ? Succeeded : Running);
    },
  };
}

function on(context: BuildContext): NodeLogic {
  const { args } = context.instance;
  const event = args[0] as string;
  // An event's value comes from the game, whose writes are not checked.
  const write = args.length > 1 ? writerAt(context, 1, false) : () => true;
  return {
    tick(agent) {
      const value = agent.eventValue(event);
      return value !== undefined && write(agent, value) ? Succeeded : Failed;
    },
  };
}

function send(context: BuildContext): NodeLogic {
  const { args } = context.instance;
  const event = args[0] as string;
  const valueOf = args.length > 1 ? valueAt(context, 1) : () => null;
  return {
    tick(agent) {
      const value = valueOf(agent);
      if (value === undefined) return Failed;
      agent.sendToTeam(event, value);
      return Succeeded;
    },
  };
}

const condition = { role: 'condition', children: LEAF } as const;
const action = { role: 'action', children: LEAF } as const;
const [key, event] = [named('key', 'writtenKey'), named('event', 'event')];

export const BLACKBOARD_RULES: readonly NodeRules[] = [
  { ...condition, type: 'check', parameters: [expression('condition')], build: check },
  { ...action, type: 'set', parameters: [key, expression('value')], build: set },
  {
    ...action,
    type: 'waitUntil',
    title: 'Wait until',
    parameters: [expression('condition')],
    build: waitUntil,
  },
  {
    ...condition,
    type: 'on',
    parameters: [event, { ...key, whenAbsent: 'the value is dropped' }],
    build: on,
  },
  {
    ...action,
    type: 'send',
    parameters: [event, { ...expression('value'), whenAbsent: 'null' }],
    build: send,
  },
];

export const BLACKBOARD_NODES = /* @__PURE__ */ withEditorFields(BLACKBOARD_RULES, 'Blackboard', {
  check: {
    description:
      "Tests an expression over the blackboard, such as health < 30. It fails on false, null, 0 and ''.",
    synonyms: ['condition', 'compare', 'if', 'expression'],
    icon: 'equal',
    facts: testFacts,
    isStatement: true,
    testsState: true,
  },
  set: {
    description:
      "Writes an expression's value to a blackboard key, or to a field such as squad.alert, and succeeds.",
    synonyms: ['assign', 'write', 'variable'],
    icon: 'pencil',
    expects: 'key',
    facts: setFacts,
    isStatement: true,
    endings: onlySucceeds,
  },
  waitUntil: {
    description: 'Runs until an expression over the blackboard holds, then succeeds.',
    group: 'Time',
    synonyms: ['await', 'block', 'condition'],
    icon: 'hourglass',
    phrase: ([condition]) => condition!,
    facts: testFacts,
    endings: onlySucceeds,
    waits: true,
  },
  on: {
    description:
      'Succeeds in a tick in which the agent sees the event, and can keep its value in a key. Otherwise it fails.',
    group: 'Events',
    synonyms: ['event', 'signal', 'message', 'listen', 'hear', 'receive'],
    icon: 'ear',
    phrase: (values) => values.join(' → '),
    facts: onFacts,
  },
  send: {
    description:
      "Posts an event, with a value if you give one, to the rest of the agent's team, and succeeds.",
    group: 'Events',
    synonyms: ['event', 'signal', 'message', 'emit', 'broadcast'],
    icon: 'megaphone',
    phrase: (values) => values.join(' with '),
    facts: sendFacts,
    endings: onlySucceeds,
  },
});
