import { type Outcome, Status } from '../../../engine/status.ts';
import { parseProperty, storedText } from '../properties.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import { Slot, WEIGHT } from '../types/record.ts';
import type { Blueprint, RuleBook } from './rules.ts';

/** A child's part in the order. Drawing each place only when it is needed gives the same odds as a shuffle. */
const Lot = { Waiting: 0, Drawn: 1, Spent: 2 } as const;

function reshuffle(node: RunningNode): void {
  for (const child of node.children) child.write(Slot.Drawn, Lot.Waiting);
}

/** The position of the child whose turn it is, or `NONE` once all have had theirs. */
function nextTurn(node: RunningNode, weights: readonly number[]): number {
  if (node.held !== NONE) return node.held;
  const lots = node.children.map((child) => child.read(Slot.Drawn));
  if (lots.includes(Lot.Drawn)) return lots.indexOf(Lot.Drawn);
  const odds = weights.map((weight, position) => (lots[position] === Lot.Waiting ? weight : 0));
  let rest = node.agent.random() * odds.reduce((sum, weight) => sum + weight, 0);
  return odds.findIndex((weight) => (rest -= weight) < 0);
}

function shuffled({ instance, built }: Blueprint, decisive: Outcome): Rules {
  const weights = instance.children.map(({ node }) =>
    built.value('use_weights')
      ? Number(parseProperty(WEIGHT, storedText(node.ports, WEIGHT.name) ?? '') ?? 1)
      : 1,
  );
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
          node.held = position;
          return status;
        }
        if (status === Status.Failed && decisive === Status.Failed) node.drop();
        node.release(position);
        if (status === decisive) return status;
      }
      return decisive === Status.Failed ? Status.Succeeded : Status.Failed;
    },
    end: resumesAfterFailure ? undefined : reshuffle,
    reset(node) {
      if (!resumesAfterInterrupt) reshuffle(node);
    },
  };
}

export const RANDOM_COMPOSITES: RuleBook = {
  sequence_random: (blueprint) => shuffled(blueprint, Status.Failed),
  selector_random: (blueprint) => shuffled(blueprint, Status.Succeeded),
};
