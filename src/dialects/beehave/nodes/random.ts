import type { Instance } from '../../../engine/outline.ts';
import { type Outcome, Status } from '../../../engine/status.ts';
import { Built, parseProperty, storedText } from '../properties.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import { type Property, type RulesContext, Slot, WEIGHT, composite, property } from './record.ts';

/** Whether a child has had its turn. Drawing each place only when it is needed gives the same odds as a shuffle. */
const Lot = { Waiting: 0, Drawn: 1, Spent: 2 } as const;

function reshuffle(node: RunningNode): void {
  for (const child of node.children) child.write(Slot.Drawn, Lot.Waiting);
}

/** The position of the child whose turn it is, or `NONE` once all have had theirs. */
function nextTurn(node: RunningNode, weights: readonly number[]): number {
  if (node.children[node.held]?.isRunning) return node.held;
  const lots = node.children.map((child) => child.read(Slot.Drawn));
  if (lots.includes(Lot.Drawn)) return lots.indexOf(Lot.Drawn);
  const odds = weights.map((weight, position) => (lots[position] === Lot.Waiting ? weight : 0));
  let rest = node.agent.random() * odds.reduce((sum, weight) => sum + weight, 0);
  return odds.findIndex((weight) => (rest -= weight) < 0);
}

export function weightsOf({ children }: Instance, built: Built): number[] {
  return children.map(({ node }) =>
    built.value('use_weights')
      ? Number(parseProperty(WEIGHT, storedText(node.ports, WEIGHT.name) ?? '') ?? 1)
      : 1,
  );
}

function shuffled({ instance, built, has }: RulesContext, decisive: Outcome): Rules {
  const isSelector = decisive === Status.Succeeded;
  const weights = weightsOf(instance, built);
  const [resumesAfterFailure, resumesAfterInterrupt] = ['resume_on_failure', 'resume_on_interrupt'].map(
    (name) => built.value(name),
  );
  return {
    tick(node) {
      if (node.children.every((child) => child.read(Slot.Drawn) === Lot.Spent)) reshuffle(node);
      for (let position; (position = nextTurn(node, weights)) !== NONE;) {
        const status = node.visit(position);
        node.children[position]!.write(Slot.Drawn, status === Status.Running ? Lot.Drawn : Lot.Spent);
        if (status === Status.Running) {
          if (isSelector && has.sweeps && node.held !== position) node.drop();
          node.held = position;
          return status;
        }
        if (!isSelector && status === Status.Failed && has.dropOnFailure) node.drop();
        if (isSelector || status === Status.Failed) node.children[position]!.end();
        else node.release(position);
        if (status === decisive) return status;
      }
      return isSelector ? Status.Failed : Status.Succeeded;
    },
    end: resumesAfterFailure ? undefined : reshuffle,
    interrupt(node) {
      if (isSelector && !has.selectorInterrupts) node.held = NONE;
    },
    reset(node) {
      if (!resumesAfterInterrupt) reshuffle(node);
    },
  };
}

const SHUFFLING: readonly Property[] = [
  property('use_weights', 'bool', 'false', 'Whether each child’s weight counts when the order is drawn.'),
  {
    ...property(
      'random_seed',
      'int',
      '0',
      'Seeds Godot’s generator. A simulation uses the run’s seed instead.',
    ),
    minor: true,
  },
];

export const RANDOM_SEQUENCE = composite('sequence_random', 'Random Sequence', {
  description: 'Runs its children in a shuffled order until one fails.',
  classNames: ['SequenceRandomComposite'],
  synonyms: ['shuffle', 'weights'],
  icon: 'dice',
  resumes: 'running',
  ports: [
    ...SHUFFLING,
    property(
      'resume_on_failure',
      'bool',
      'false',
      'Whether it goes on after the child that failed next time.',
    ),
    property('resume_on_interrupt', 'bool', 'false', 'Whether it keeps its order when it is interrupted.'),
  ],
  rules: (context) => shuffled(context, Status.Failed),
});

export const RANDOM_SELECTOR = composite('selector_random', 'Random Selector', {
  description: 'Tries its children in a shuffled order until one succeeds.',
  classNames: ['SelectorRandomComposite'],
  synonyms: ['shuffle', 'weights', 'chance'],
  icon: 'dice',
  resumes: 'running',
  ports: SHUFFLING,
  rules: (context) => shuffled(context, Status.Succeeded),
});
