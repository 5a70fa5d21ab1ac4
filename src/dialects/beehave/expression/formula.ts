import { ExpressionError } from '../../../engine/operators.ts';
import type { Project } from '../../../model/project.ts';
import type { Built } from '../properties.ts';
import { type Term, compileExpression } from './compile.ts';

/** By the number that `blackboard_compare` stores. */
export const COMPARISONS = ['==', '!=', '>', '<', '>=', '<='] as const;

/** The expressions of a blackboard leaf that can be evaluated, by property. */
export type Terms = ReadonlyMap<string, Term>;

/** A blackboard leaf that only Godot can evaluate. */
export interface Unevaluable {
  /** The task that stands in for it. It is named for what the leaf does, so only leaves that do the same share it. */
  readonly stub: string;
  readonly cause: string;
}

export function isStubbed({ behaviours }: Project, { stub }: Unevaluable): boolean {
  return behaviours.some(({ task }) => task === stub);
}

export function comparisonOf(built: Built): string {
  return COMPARISONS[built.number('operator')] ?? COMPARISONS[0];
}

/** A node's expressions. Most nodes have none. */
export function formulaOf(built: Built): { terms: Terms; unevaluable?: Unevaluable } {
  const names = built.type?.ports.filter(({ type }) => type === 'Expression').map(({ name }) => name) ?? [];
  const terms = new Map<string, Term>();
  let cause: string | undefined;
  for (const name of names) {
    try {
      terms.set(name, compileExpression(built.text(name)));
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      cause ??= `its ${name} cannot be simulated, as ${error.message}`;
    }
  }
  if (!cause) return { terms };
  const sources = names.map((name) => built.text(name).trim());
  const verb = built.node.type.replace('blackboard_', '');
  const stub =
    verb === 'compare' ? sources.join(` ${comparisonOf(built)} `) : `${verb}_value(${sources.join(', ')})`;
  return { terms, unevaluable: { stub, cause } };
}

/** Those that its text names. */
export function keysRead({ node }: Built, terms: Terms): string[] {
  const asked = node.type === 'blackboard_has' ? terms.get('key')?.text : undefined;
  return [
    ...new Set([...[...terms.values()].flatMap(({ keys }) => keys), ...(asked === undefined ? [] : [asked])]),
  ];
}
