import type { Agent } from '../../../engine/agent.ts';
import {
  type BuildContext,
  type NodeLogic,
  Progress,
  type RunnableNodeType,
  isRunning,
} from '../../../engine/node-logic.ts';
import type { Instance } from '../../../engine/outline.ts';
import { Failed, type Outcome, Running, type Status, Succeeded } from '../../../engine/status.ts';
import { asFallback, asSequence, canFail, canSucceed, numberIn } from './endings.ts';
import { MANY_CHILDREN, begin, checkingKeys, conclude, halter, numberAt } from './parts.ts';
import { type NodeRules, withEditorFields } from './record.ts';

/** For nodes whose progress is their current child's position plus one. */
function followRunningChild({ index, children }: Instance, agent: Agent): boolean {
  const position = children.findIndex((child) => isRunning(agent.progress[agent.base + child.index]!));
  agent.progress[agent.base + index] = Math.max(position, 0) + 1;
  return position >= 0;
}

function inOrder(carryOn: Outcome): RunnableNodeType['build'] {
  return ({ instance }) => ({ carryOn, onEdit: (agent) => void followRunningChild(instance, agent) });
}

/** Goes through the children from the first on every tick, then halts whatever ran further down. */
function reactive(carryOn: Outcome): RunnableNodeType['build'] {
  return ({ instance: { index }, children }) => ({
    tick(agent) {
      const starting = begin(agent, index);
      for (let position = 0; position < children.length; position++) {
        const status = children[position]!(agent);
        if (status === carryOn) continue;
        if (!starting) agent.haltChildren(index, index, position + 1);
        return conclude(agent, index, status);
      }
      return conclude(agent, index, carryOn);
    },
  });
}

/** Ticks all unfinished children. It ends when all have given `carryOn`, or one gives the other result. */
function together(carryOn: Outcome): RunnableNodeType['build'] {
  return ({ instance, children }) => {
    const { index } = instance;
    const childIndexes = instance.children.map((child) => child.index);
    const halt = halter(instance);
    return {
      tick(agent) {
        begin(agent, index);
        let result: Status = carryOn;
        for (let position = 0; position < children.length; position++) {
          const at = agent.base + childIndexes[position]!;
          if (agent.progress[at] === Progress.Done) continue;
          const status = children[position]!(agent);
          if (status === carryOn) agent.progress[at] = Progress.Done;
          else result = status;
          if (status !== carryOn && status !== Running) break;
        }
        if (result !== Running) halt(agent);
        return conclude(agent, index, result);
      },
    };
  };
}

const CONDITION_HAS_PASSED = 2;

function guard({ instance: { index }, children }: BuildContext): NodeLogic {
  const [condition, action] = [children[0]!, children[1]!];
  return {
    tick(agent) {
      begin(agent, index);
      const verdict = condition(agent);
      if (verdict === Succeeded) agent.progress[agent.base + index] = CONDITION_HAS_PASSED;
      const acts = verdict !== Failed && agent.progress[agent.base + index] === CONDITION_HAS_PASSED;
      const status = acts ? action(agent) : verdict;
      if (status !== Running && verdict !== Succeeded) agent.haltChildren(index, index);
      return conclude(agent, index, status);
    },
  };
}

function weighted(context: BuildContext): NodeLogic {
  const { instance, children } = context;
  const weights = instance.args.slice(0, children.length).map((_, position) => numberAt(context, position));

  /** The chosen child's position, or -1 if the weights allow none. */
  function draw(agent: Agent): number {
    const chance = agent.random();
    let given = 0;
    for (const weight of weights) {
      if (weight(agent) < 0) return -1;
      given += weight(agent);
    }
    const unweighted = given > 0 ? given / weights.length : 1;
    let remaining = chance * (given + unweighted * (children.length - weights.length));
    let chosen = -1;
    for (let position = 0; position < children.length && remaining >= 0; position++) {
      const weight = weights[position]?.(agent) ?? unweighted;
      if (weight > 0) chosen = position;
      remaining -= weight;
    }
    return chosen;
  }

  return {
    tick: checkingKeys(context, (agent) => {
      const at = agent.base + instance.index;
      if (agent.progress[at] === Progress.Idle) agent.progress[at] = draw(agent) + 1;
      const chosen = children[agent.progress[at]! - 1];
      return chosen ? conclude(agent, instance.index, chosen(agent)) : Failed;
    }),
    onEdit(agent) {
      if (!followRunningChild(instance, agent)) agent.progress[agent.base + instance.index] = Progress.Idle;
    },
  };
}

const composite = { role: 'composite', children: MANY_CHILDREN, parameters: [] } as const;

export const COMPOSITE_RULES: readonly NodeRules[] = [
  {
    ...composite,
    type: 'sequence',
    build: inOrder(Succeeded),
  },
  {
    ...composite,
    type: 'fallback',
    build: inOrder(Failed),
  },
  {
    ...composite,
    type: 'reactiveSequence',
    title: 'Reactive sequence',
    build: reactive(Succeeded),
  },
  {
    ...composite,
    type: 'reactiveFallback',
    title: 'Reactive fallback',
    build: reactive(Failed),
  },
  {
    ...composite,
    type: 'parallel',
    build: together(Succeeded),
  },
  {
    ...composite,
    type: 'race',
    build: together(Failed),
  },
  {
    ...composite,
    type: 'random',
    rest: { name: 'weight', kinds: ['int', 'float', 'key'], initial: { int: 1 }, perChild: true },
    build: weighted,
  },
  {
    ...composite,
    type: 'while',
    children: { min: 2, max: 2 },
    build: guard,
  },
];

export const COMPOSITES = /* @__PURE__ */ withEditorFields(COMPOSITE_RULES, 'Flow', {
  sequence: {
    description:
      'Runs its children in order until one fails. It resumes at a running child without rechecking earlier ones.',
    synonyms: ['and', 'then', 'steps'],
    icon: 'arrow',
    resumes: 'running',
    reactiveType: 'reactiveSequence',
    logic: 'and',
    endings: asSequence,
  },
  fallback: {
    description:
      'Tries its children in order until one succeeds. An earlier child never interrupts a running later one.',
    aliases: ['Selector'],
    synonyms: ['or', 'else'],
    icon: 'question',
    resumes: 'running',
    reactiveType: 'reactiveFallback',
    logic: 'or',
    endings: asFallback,
  },
  reactiveSequence: {
    description:
      'A sequence that starts from its first child on every tick, so a condition that turns false halts the running action.',
    classNames: ['BTSequence'],
    synonyms: ['and', 'recheck'],
    icon: 'arrows',
    logic: 'and',
    interrupts: true,
    endings: asSequence,
  },
  reactiveFallback: {
    description:
      'A fallback that starts from its first child on every tick, so a higher priority halts a running lower one.',
    aliases: ['Reactive Selector'],
    classNames: ['BTSelector'],
    synonyms: ['priority', 'or', 'interrupt'],
    icon: 'priority',
    logic: 'or',
    endings: asFallback,
  },
  parallel: {
    description:
      'Runs all its children at once. It succeeds when all have; the first failure halts the rest.',
    synonyms: ['all', 'together', 'concurrent'],
    icon: 'parallel',
    concurrent: 'all',
    endings: (children) => ({ succeeds: children.every(canSucceed), fails: children.some(canFail) }),
  },
  race: {
    description: 'Runs all its children at once. The first success halts the rest; it fails when all have.',
    synonyms: ['any', 'first'],
    icon: 'flag',
    concurrent: 'all',
    interrupts: true,
    endings: (children) => ({ succeeds: children.some(canSucceed), fails: children.every(canFail) }),
  },
  random: {
    description:
      'Picks one child by weight and gives its result. A child without a weight gets the mean of the others.',
    synonyms: ['chance', 'weighted', 'probability'],
    icon: 'dice',
    choosesFrom: 0,
    facts(args, children) {
      const weights = args.slice(0, children).map((weight) => numberIn(weight) ?? NaN);
      const drawn = weights.filter((weight) => !(weight <= 0));
      // No share is smaller than this one, since a child without a weight gets the mean.
      const least = Math.min(...drawn, Math.max(...drawn) / weights.length);
      const most = drawn.reduce(
        (sum, weight) => sum + weight,
        Math.max(...drawn) * (children - weights.length),
      );
      return {
        draws:
          drawn.length > 0
            ? Math.ceil(most / (weights.length < children ? least : Math.min(...drawn)))
            : children,
      };
    },
    ownReason: 'its weights allow no child',
    endings: (children, { args }) => ({
      succeeds: children.some(canSucceed),
      fails: children.some(canFail) || args.some((weight) => (numberIn(weight) ?? 0) <= 0),
    }),
  },
  while: {
    description:
      'A guard, not a loop: checks its first child on every tick and runs its second while that holds.',
    synonyms: ['guard', 'if', 'condition'],
    icon: 'shield',
    childRoles: ['condition', 'action'],
    logic: 'and',
    concurrent: 'guard',
    interrupts: true,
    endings: asSequence,
  },
});
