import type { Variable } from '../simulation/key-values.ts';

/** Something that a game decides, and that a search therefore can. */
export type Question = {
  /** Unique in its runner. */
  readonly id: number;
  readonly answers: readonly unknown[];
} &
  /** `first` is that of `CompiledTree.firstAsking`. */
  (
    | { readonly kind: 'result'; readonly node: number; readonly task: string; readonly first: number }
    | { readonly kind: 'value'; readonly variable: Variable }
    | { readonly kind: 'draw'; readonly node: number }
    /** The value with which the agent sees the event in that tick, or undefined if it does not. */
    | { readonly kind: 'event'; readonly event: string }
    /** Whether the control is held. */
    | { readonly kind: 'control'; readonly control: string }
    /** In a proof: what a branch that is left out gives, or what the top node's parent does. */
    | { readonly kind: 'branch' | 'move' }
  );

export interface Answer {
  readonly question: Question;
  /** How often the question had been asked before in that tick. */
  readonly nth: number;
  readonly value: unknown;
  /** The node that asks, or `RULE`. */
  readonly reader: number;
  /** A game is unlikely to do this, so it counts as two interventions. */
  readonly isOdd: boolean;
}

export interface Asked extends Answer {
  /** What would have been answered with no intervention: a task's last result, or a key's present value. */
  readonly usual: unknown;
  /** The other nodes that read the same value later. */
  rereaders?: number[];
  /** How many of the tick's events came before it. */
  readonly at: number;
}

export const RULE = -1;

/** A run up to the end of a tick, as the interventions that make it. Ticks between it and `previous` have none. */
export interface Run {
  readonly previous: Run | undefined;
  readonly tick: number;
  readonly answers: readonly Answer[];
  /** How many interventions it takes in all. */
  readonly cost: number;
  /** It has a fault or breaks a rule, so it cannot pass as a scenario. */
  readonly isFlawed: boolean;
}

export function runAfter(
  previous: Run | undefined,
  tick: number,
  answers: readonly Answer[],
  isFlawed = false,
): Run {
  const isBlank = previous?.answers.length === 0 && previous.isFlawed === !!previous.previous?.isFlawed;
  return {
    isFlawed: isFlawed || !!previous?.isFlawed,
    previous: isBlank ? previous.previous : previous,
    tick,
    answers,
    cost: answers.reduce((sum, { isOdd }) => sum + 1 + Number(isOdd), previous?.cost ?? 0),
  };
}

/** The run's ticks that have interventions, and its last, in order. */
export function stepsOf(run: Run): Run[] {
  const steps: Run[] = [];
  for (let step: Run | undefined = run; step; step = step.previous) steps.push(step);
  return steps.toReversed();
}

/** The answers, with another to one question. */
export function withAnswer(answers: readonly Answer[], change: Answer): Answer[] {
  return [
    ...answers.filter(({ question, nth }) => question !== change.question || nth !== change.nth),
    change,
  ];
}
