// Judges a project's rules at the end of a tick.
import { type Expression, type KeyReader, compileExpression, expressionFault } from '../engine/expression.ts';
import { ExpressionError, isTruthy } from '../engine/operators.ts';
import type { Outline } from '../engine/outline.ts';
import { Status } from '../engine/status.ts';
import { allNodes } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { Problem } from '../model/problem.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { type Rename, inverseOf, renamedValue } from '../model/rename.ts';
import { RULE_TESTS, type Rule, type RuleTest, replaceTests } from '../model/rule.ts';
import { nearNameFinder } from '../model/validate-names.ts';
import { renameScopedKey } from '../simulation/renaming/expression.ts';
import type { RunEvent } from './chunk.ts';
import type { Frame } from './frame.ts';

interface ParsedRule {
  /** The expression, with a key of its own in place of each test. */
  readonly source: string;
  /** By that key. */
  readonly tests: ReadonlyMap<string, { readonly test: RuleTest; readonly name: string }>;
  readonly fault: string | undefined;
}

const parsed = memoByIdentity(({ never }: Rule): ParsedRule => {
  const tests = new Map<string, { test: RuleTest; name: string }>();
  const source = replaceTests(never, (test, quoted, written) => {
    if (expressionFault(quoted)) return written;
    const key = `_test${tests.size}_`;
    tests.set(key, { test, name: compileExpression(quoted).evaluate({ get: () => null }) as string });
    return key;
  });
  const fault = expressionFault(source)?.replace(
    /^An expression cannot call.*/,
    `It can call only ${RULE_TESTS.join(', ')}, each with a name in quotes.`,
  );
  return { source, tests, fault };
});

const namesOf = ({ name, label, id }: TreeNode): (string | undefined)[] => [name, label, id];

/** A rule, as it applies to one tree. */
export interface BoundRule {
  readonly rule: Rule;
  /** Its expression, in which each of `tests` stands as a key. */
  readonly source: string;
  readonly tests: ReadonlyMap<string, { readonly test: RuleTest; readonly nodes: readonly number[] }>;
  /** A rule that cannot be worked out, as when a key has no value yet, is not broken. */
  isBroken(keys: KeyReader, isTrue: (test: RuleTest, node: number) => boolean): boolean;
}

/** Undefined for a rule with a mistake, and for one that names only nodes of other trees. */
export const bindRule = memoByIdentity((outline: Outline) =>
  memoByIdentity((rule: Rule): BoundRule | undefined => {
    const { source, fault, tests: named } = parsed(rule);
    const nodesNamed = (name: string): number[] =>
      outline.flatMap(({ node, index }) => (namesOf(node).includes(name) ? index : []));
    const tests = new Map(
      [...named].map(([key, { test, name }]) => [key, { test, nodes: nodesNamed(name) }]),
    );
    if (fault || (tests.size > 0 && [...tests.values()].every(({ nodes }) => nodes.length === 0)))
      return undefined;
    const { evaluate }: Expression = compileExpression(source);
    return {
      rule,
      source,
      tests,
      isBroken(keys, isTrue) {
        const get = (key: string): unknown => {
          const found = tests.get(key);
          return found ? found.nodes.some((node) => isTrue(found.test, node)) : keys.get(key);
        };
        try {
          return isTruthy(evaluate({ get }));
        } catch (error) {
          if (error instanceof ExpressionError) return false;
          throw error;
        }
      },
    };
  }),
);

export interface BrokenRule {
  readonly rule: Rule;
  readonly agent: number;
  /** The run-wide index of the first node that makes one of its tests true, if any does. */
  readonly node: number | undefined;
}

/**
 * `frame` is at the end of a tick, and `events` are that tick's. `named` gives the nodes the names that the rules use,
 * and `renames` are those that the rules have followed since that tick.
 */
export function brokenRules(
  rules: readonly Rule[],
  frame: Frame,
  events: readonly RunEvent[],
  named = (outline: Outline): Outline => outline,
  renames: readonly Rename[] = [],
): BrokenRule[] {
  const back = inverseOf(renames);
  return rules.flatMap((rule) =>
    frame.setup.agents.flatMap(({ outline, offset }, agent) => {
      const isTrue = (test: RuleTest, index: number): boolean => {
        const node = index + offset;
        if (test === 'running') return frame.statuses[node] === Status.Running;
        const status = test === 'failed' ? Status.Failed : Status.Succeeded;
        return events.some(
          (event) =>
            event.node === node &&
            (test === 'halted' ? event.kind === 'halt' : event.kind === 'result' && event.status === status),
        );
      };
      const bound = bindRule(named(outline))(rule);
      const get = (key: string): unknown =>
        renames.reduce(
          renamedValue,
          frame.boards[agent]!.get(back.reduce(renameScopedKey, key))?.value ?? null,
        );
      if (!bound?.isBroken({ get }, isTrue)) return [];
      const [index] = [...bound.tests.values()].flatMap(({ test, nodes }) =>
        nodes.filter((node) => isTrue(test, node)),
      );
      return { rule, agent, node: index === undefined ? undefined : index + offset };
    }),
  );
}

/** What is wrong with the rule, if anything is. */
export function ruleProblem(project: Project, rule: Rule): Problem | undefined {
  const { fault, tests } = parsed(rule);
  if (fault)
    return {
      severity: 'error',
      code: 'bad-rule',
      message: `The rule "${rule.name}" has a mistake. ${fault}`,
    };
  const nodes = tests.size > 0 ? allNodes(project).filter(({ live }) => live) : [];
  const known = new Set(nodes.flatMap(({ node }) => namesOf(node).flatMap((name) => name ?? [])));
  const unknown = [...tests.values()].find(({ name }) => !known.has(name))?.name;
  if (unknown === undefined) return undefined;
  const near = nearNameFinder(known)(unknown);
  const message = `The rule "${rule.name}" names "${unknown}", which is no task, label or id.${near ? ` Did you mean "${near}"?` : ''}`;
  return { severity: 'warning', code: 'unknown-node', message };
}

export function ruleProblems(project: Project): Problem[] {
  return project.rules.flatMap((rule) => ruleProblem(project, rule) ?? []);
}
