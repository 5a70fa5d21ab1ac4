// The nodes with children that choose or repeat by an expression, and the one that keeps a service going.
import type { Agent } from '../../../engine/agent.ts';
import { hasElapsed } from '../../../engine/clock.ts';
import { type BuildContext, type NodeLogic, Progress, isRunning } from '../../../engine/node-logic.ts';
import { ExpressionError, describeType } from '../../../engine/operators.ts';
import type { Instance } from '../../../engine/outline.ts';
import { Status } from '../../../engine/status.ts';
import { valueOf } from '../../../model/argument.ts';
import { canFail, canSucceed } from './endings.ts';
import { expression, named, valueAt, writerAt } from './expressions.ts';
import { forEachFacts, switchFacts, utilityFacts } from './formulas.ts';
import {
  MANY_CHILDREN,
  ONE_CHILD,
  begin,
  checkingKeys,
  conclude,
  numberAt,
  runTimer,
  seconds,
} from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';
import { timeoutKey } from './state-keys.ts';

const { Running, Succeeded, Failed } = Status;

function haltOthers(agent: Agent, { index, children }: Instance, kept: number): void {
  for (let position = 0; position < children.length; position++) {
    const child = children[position]!.index;
    if (position !== kept && agent.progress[agent.base + child] !== Progress.Idle)
      agent.haltNode(child, index);
  }
}

function byCase(context: BuildContext): NodeLogic {
  const { instance, children } = context;
  const subject = valueAt(context, 0);
  const cases = instance.args.slice(1).map(valueOf) as unknown[];
  const usual = cases.length < children.length ? cases.length : -1;
  return {
    tick(agent) {
      const value = subject(agent);
      if (value === undefined) return Failed;
      const starting = begin(agent, instance.index);
      const found = cases.indexOf(value);
      const chosen = found < 0 ? usual : found;
      const status = chosen < 0 ? Failed : children[chosen]!(agent);
      if (!starting) haltOthers(agent, instance, chosen);
      return conclude(agent, instance.index, status);
    },
  };
}

function insistScore(_: Agent, value: unknown): void {
  if (typeof value !== 'number')
    throw new ExpressionError(`A score must be a number, not ${describeType(value)}.`);
}

function byScore(context: BuildContext): NodeLogic {
  const { instance, children } = context;
  const { index } = instance;
  const runs = (agent: Agent, position: number): boolean =>
    isRunning(agent.progress[agent.base + instance.children[position]!.index]!);
  const scorers = children.map((_, position) =>
    valueAt(context, position, insistScore, (agent) => runs(agent, position)),
  );

  /** The position of the highest score above 0, or -1. */
  function best(agent: Agent, scores: readonly number[]): number {
    let [chosen, highest] = [-1, 0];
    for (let position = 0; position < scores.length; position++) {
      const score = scores[position]!;
      if (score > highest || (score === highest && chosen >= 0 && runs(agent, position))) {
        chosen = position;
        highest = score;
      }
    }
    return chosen;
  }

  return {
    tick(agent) {
      const scores: number[] = [];
      for (const scorer of scorers) {
        const score = scorer(agent);
        if (score === undefined) return Failed;
        scores.push(score as number);
      }
      agent.listener?.scores?.(index, [...scores]);
      const starting = begin(agent, index);
      let status: Status = Failed;
      let chosen = -1;
      while (status === Failed && (chosen = best(agent, scores)) >= 0) {
        status = children[chosen]!(agent);
        scores[chosen] = 0;
      }
      if (!starting) haltOthers(agent, instance, chosen);
      return conclude(agent, index, status);
    },
  };
}

function every(context: BuildContext): NodeLogic {
  const { instance, children, slot } = context;
  const { index } = instance;
  const [service, main, period] = [children[0]!, children[1]!, numberAt(context, 0)];
  const serviceIndex = instance.children[0]!.index;
  return {
    tick: checkingKeys(context, (agent) => {
      const starting = begin(agent, index);
      const elapsed = runTimer(agent, slot, starting);
      if (isRunning(agent.progress[agent.base + serviceIndex]!)) service(agent);
      else if (starting || hasElapsed(elapsed, period(agent))) {
        runTimer(agent, slot, true);
        agent.listener?.timer?.(index, { length: period(agent), unit: 'seconds' });
        service(agent);
      }
      const status = main(agent);
      if (status !== Running) agent.haltChildren(index, index);
      return conclude(agent, index, status);
    }),
  };
}

function insistList(_: Agent, value: unknown): void {
  if (!Array.isArray(value)) throw new ExpressionError(`It must give a list, not ${describeType(value)}.`);
}

/** Its state is its own copy of the list, and its slot counts the items that are done. */
function forEach(context: BuildContext): NodeLogic {
  const { instance, children, slot } = context;
  const { index } = instance;
  const [write, listOf] = [writerAt(context, 0, true), valueAt(context, 1, insistList)];
  const childIndex = instance.children[0]!.index;
  const end = (agent: Agent, status: Status): Status => {
    agent.node = index;
    agent.state = undefined;
    return conclude(agent, index, status);
  };
  return {
    tick(agent) {
      const done = agent.slotBase + slot;
      agent.node = index;
      let items = agent.state as readonly unknown[] | undefined;
      // An edit can put a new one around a child that is running.
      const starting = begin(agent, index) || !Array.isArray(items);
      if (starting) {
        const list = listOf(agent) as readonly unknown[] | undefined;
        if (list === undefined) return end(agent, Failed);
        if (list.length === 0) {
          agent.haltChildren(index, index);
          return end(agent, Succeeded);
        }
        agent.state = items = [...list];
        agent.slots[done] = 0;
      }
      const isNext = starting || agent.progress[agent.base + childIndex] === Progress.Idle;
      if (isNext && !write(agent, items![agent.slots[done]!] ?? null)) return end(agent, Failed);
      const status = children[0]!(agent);
      const goesOn = status === Succeeded ? ++agent.slots[done]! < items!.length : status === Running;
      return goesOn ? Running : end(agent, status);
    },
    onHalt: (agent) => void end(agent, Failed),
  };
}

export const CHOICE_RULES: readonly NodeRules[] = [
  {
    type: 'switch',
    title: 'Switch',
    role: 'composite',
    children: MANY_CHILDREN,
    parameters: [expression('value', 'state')],
    rest: {
      name: 'case',
      kinds: ['string', 'int', 'float', 'bool', 'enum'],
      initial: 'case',
      perChild: true,
      mayLack: 1,
    },
    build: byCase,
  },
  {
    type: 'utility',
    title: 'Utility',
    role: 'composite',
    children: MANY_CHILDREN,
    parameters: [],
    rest: { ...expression('score', '1', true), perChild: true, mayLack: 0 },
    build: byScore,
  },
  {
    type: 'every',
    title: 'Every',
    role: 'composite',
    children: { min: 2, max: 2 },
    parameters: [seconds('period', 0.5, ['float', 'int', 'key'])],
    slots: 1,
    build: every,
  },
  {
    type: 'forEach',
    title: 'For each',
    role: 'decorator',
    children: ONE_CHILD,
    parameters: [named('key', 'writtenKey', 'item'), expression('list', 'items')],
    slots: 1,
    build: forEach,
  },
];

export const CHOICES = /* @__PURE__ */ withEditorFields(CHOICE_RULES, 'Flow', {
  switch: {
    description:
      'On every tick, runs the child whose case equals the value, and halts any other. A last child without a case is the default.',
    synonyms: ['case', 'match', 'state', 'enum'],
    icon: 'signpost',
    facts: switchFacts,
    choosesFrom: 0,
    interrupts: true,
    ownReason: 'no case had its value',
    endings: (children, { args, children: all }) => ({
      succeeds: children.some(canSucceed),
      fails: children.some(canFail) || args.length > all.length || !!all.at(-1)?.disabled,
    }),
  },
  utility: {
    description:
      'On every tick, tries its children from the highest score down, and halts the one that loses. A score of 0 or less rules a child out.',
    synonyms: ['score', 'best', 'highest', 'priority'],
    icon: 'gauge',
    facts: utilityFacts,
    choosesFrom: 0,
    interrupts: true,
    ownReason: 'no child scored above 0',
    endings: (children) => ({ succeeds: children.some(canSucceed), fails: true }),
  },
  every: {
    stateKey: timeoutKey,
    description:
      'Runs its second child, and starts its first beside it at intervals. Only the second child decides the result.',
    aliases: ['Service'],
    synonyms: ['interval', 'periodic', 'poll', 'sense'],
    icon: 'interval',
    childRoles: ['service', 'main'],
    concurrent: 'all',
    isTimed: true,
    endings: ([, main]) => main!,
  },
  forEach: {
    description:
      'Sets a key to each item of a list in turn, one a tick at most, and runs its child for it. A failure ends it.',
    group: 'Decorators',
    synonyms: ['loop', 'iterate', 'list', 'items'],
    icon: 'items',
    facts: forEachFacts,
    ownReason: 'its list was empty',
    limitReason: { succeeded: 'it had no items left' },
    waits: true,
    endings: ([child]) => ({ succeeds: true, fails: child!.fails }),
  },
});
