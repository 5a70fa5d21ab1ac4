// The nodes with children that choose or repeat by an expression, and the one that keeps a service going.
import type { Agent } from '../../../engine/agent.ts';
import { hasElapsed } from '../../../engine/clock.ts';
import { type BuildContext, type NodeLogic, Progress, isRunning } from '../../../engine/node-logic.ts';
import { ExpressionError, describeType } from '../../../engine/operators.ts';
import { Failed, Running, type Status, Succeeded } from '../../../engine/status.ts';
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
  halter,
  numberAt,
  runTimer,
  seconds,
} from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';
import { timeoutKey } from './state-keys.ts';

function byCase(context: BuildContext): NodeLogic {
  const { instance, children } = context;
  const { index } = instance;
  const [subject, halt] = [valueAt(context, 0), halter(instance)];
  const cases = instance.args.slice(1).map(valueOf) as unknown[];
  const usual = cases.length < children.length ? cases.length : -1;
  return {
    tick(agent) {
      const value = subject(agent);
      if (value === undefined) return Failed;
      const starting = begin(agent, index);
      const found = cases.indexOf(value);
      const chosen = found < 0 ? usual : found;
      const status = chosen < 0 ? Failed : children[chosen]!(agent);
      if (!starting) halt(agent, chosen);
      return conclude(agent, index, status);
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
  const halt = halter(instance);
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
      if (!starting) halt(agent, chosen);
      return conclude(agent, index, status);
    },
  };
}

function every(context: BuildContext): NodeLogic {
  const { instance, children, slot } = context;
  const { index } = instance;
  const [service, main, period] = [children[0]!, children[1]!, numberAt(context, 0)];
  const [serviceIndex, halt] = [instance.children[0]!.index, halter(instance)];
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
      if (status !== Running) halt(agent);
      return conclude(agent, index, status);
    }),
  };
}

function insistList(_: Agent, value: unknown): void {
  if (!Array.isArray(value)) throw new ExpressionError(`It must give a list, not ${describeType(value)}.`);
}

/** While it runs, its state is its own copy of the list, and its slot counts the items that are done. */
function forEach(context: BuildContext): NodeLogic {
  const { instance, children, slot } = context;
  const { index } = instance;
  const [write, listOf] = [writerAt(context, 0, true), valueAt(context, 1, insistList)];
  const [child, childIndex] = [children[0]!, instance.children[0]!.index];
  const keep = (agent: Agent, items: readonly unknown[] | undefined): void => {
    agent.node = index;
    agent.state = items;
  };

  function runItem(agent: Agent, items: readonly unknown[], starting: boolean): Status {
    const done = agent.slotBase + slot;
    if (starting) agent.slots[done] = 0;
    if (items.length === 0) {
      agent.haltChildren(index, index);
      return Succeeded;
    }
    const isNext = starting || agent.progress[agent.base + childIndex] === Progress.Idle;
    if (isNext && !write(agent, items[agent.slots[done]!] ?? null)) return Failed;
    const status = child(agent);
    return status === Succeeded && ++agent.slots[done]! < items.length ? Running : status;
  }

  return {
    tick(agent) {
      agent.node = index;
      // It runs without a list if an edit has put it around a running child, or its first call threw.
      const kept = begin(agent, index) ? undefined : (agent.state as readonly unknown[] | undefined);
      const items = kept ?? (listOf(agent) as readonly unknown[] | undefined)?.slice();
      const status = items ? runItem(agent, items, !kept) : Failed;
      if ((status === Running) === !kept) keep(agent, kept ? undefined : items);
      return conclude(agent, index, status);
    },
    onHalt: (agent) => keep(agent, undefined),
  };
}

export const CHOICE_RULES: readonly NodeRules[] = [
  {
    type: 'switch',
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
    role: 'composite',
    children: MANY_CHILDREN,
    parameters: [],
    rest: { ...expression('score', '1', true), perChild: true, mayLack: 0 },
    build: byScore,
  },
  {
    type: 'every',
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
    phrase: ([value]) => value!,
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
    expects: 'number',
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
    phrase: ([period]) => `${period} s`,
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
    phrase: (values) => values.join(' in '),
    expects: 'list',
    facts: forEachFacts,
    ownReason: 'its list was empty',
    limitReason: { succeeded: 'it had no items left' },
    waits: true,
    endings: ([child]) => ({ succeeds: true, fails: child!.fails }),
  },
});
