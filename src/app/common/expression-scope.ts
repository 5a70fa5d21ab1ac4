// What an expression can name where it is typed, and what is wrong with its text.
import { type Span, tokensOf } from '../../engine/expression-tokens.ts';
import { type Wanted, checkTypes, wantedBy } from '../../engine/expression-types.ts';
import { expressionFault } from '../../engine/expression.ts';
import { type VisibleKey, type VisibleKeys, treeKeys, visibleKeys } from '../../model/key-types.ts';
import { keyUses } from '../../model/keys.ts';
import { locate } from '../../model/lookup.ts';
import type { NodeSet, Parameter } from '../../model/node-type.ts';
import type { Id, Project } from '../../model/project.ts';
import { RULE_TESTS, replaceTests } from '../../model/rule.ts';
import { projectTasks, usesOfTask } from '../../model/tasks.ts';
import { nearNameFinder } from '../../model/validate-names.ts';

export interface ExpressionPlace {
  /** It sees the parameters and locals of this node's tree, or else of the first tree that calls this task. */
  readonly node?: Id;
  readonly task?: string;
  /** For an argument of `node`, which in a field is the selected one. */
  readonly parameter?: Pick<Parameter, 'check'>;
  readonly isRule?: true;
}

export interface ExpressionScope {
  /** The tree's own, then those that are declared, then those that other nodes name. */
  readonly keys: readonly VisibleKey[];
  readonly declared: VisibleKeys;
  readonly wanted: Wanted | undefined;
  /** For a rule: the names that its tests are likely to be given. */
  readonly tasks: readonly string[] | undefined;
  readonly syntaxFault: (text: string) => string | undefined;
}

export function scopeAt(project: Project, dialect: NodeSet, place: ExpressionPlace): ExpressionScope {
  const { node, task, parameter, isRule } = place;
  const located = node ? locate(project, node) : task ? usesOfTask(project, dialect, task)[0] : undefined;
  const declared = visibleKeys(project, located?.tree);
  // A node's argument changes as it is typed, so its own half-typed names must not count.
  const used = [...keyUses(project, dialect)].flatMap(([key, uses]) =>
    uses.some((use) => !parameter || use.located !== located || use.access === 'write') ? key : [],
  );
  const names = new Set([
    ...treeKeys(located?.tree).keys(),
    ...project.blackboard.map(({ key }) => key),
    ...used,
  ]);
  const type = parameter && located && dialect.nodeTypes.get(located.node.type);
  return {
    keys: [...names].map((key) => declared.get(key) ?? { key }),
    declared,
    wanted: type && wantedBy(located.node, type, declared),
    tasks: isRule && projectTasks(project, dialect).map(({ name }) => name),
    syntaxFault: parameter?.check ?? expressionFault,
  };
}

export interface ExpressionFault extends Span {
  readonly message: string;
}

/** How the messages of `bindExpression` name the part that is wrong. */
const NAMED_PART =
  /no function "(.+?)"|^"(.+?)" holds|^(\w+)(?:\(\)| takes)|no operator (\S+?)[:. ]|write (\$\S*) without/;

function placeOf(message: string, text: string): Span {
  const character = /at character (\d+)/.exec(message)?.[1];
  if (character !== undefined) {
    const from = Math.min(Number(character), text.trimEnd().length - 1);
    return tokensOf(text).find((token) => token.from <= from && from < token.to) ?? { from, to: from + 1 };
  }
  const part = NAMED_PART.exec(message)?.slice(1).find(Boolean);
  if (part === undefined) return { from: 0, to: text.length };
  const from = text.indexOf(part);
  return tokensOf(text).find(({ written }) => written === part) ?? { from, to: from + part.length };
}

/** A name that is no known key, but nearly one. Any other may be a key that only the game sets. */
function misspeltKey(text: string, { keys }: ExpressionScope): ExpressionFault | undefined {
  const names = new Set(keys.map(({ key }) => key));
  let nearKey: ReturnType<typeof nearNameFinder> | undefined;
  for (const { kind, written, from, to } of tokensOf(text)) {
    const isKey = kind === 'name' && !/\.\s*$/.test(text.slice(0, from)) && !/^\s*\(/.test(text.slice(to));
    if (!isKey || names.has(written) || /^(true|false|null)$/.test(written)) continue;
    const near = (nearKey ??= nearNameFinder(names))(written);
    if (near) return { from, to, message: `There is no key "${written}". Did you mean "${near}"?` };
  }
  return undefined;
}

/** The first thing that is wrong. An empty field has not been begun, so nothing is. */
export function faultIn(typed: string, scope: ExpressionScope): ExpressionFault | undefined {
  if (typed.trim() === '') return undefined;
  const text = scope.tasks ? replaceTests(typed, (_, __, written) => 'true'.padEnd(written.length)) : typed;
  const message = scope.syntaxFault(text);
  if (!message)
    return checkTypes(text, scope.declared, scope.wanted).mismatches[0] ?? misspeltKey(text, scope);
  const { from, to } = placeOf(message, text);
  const test = scope.tasks && RULE_TESTS.find((name) => name === text.slice(from, to));
  return { from, to, message: test ? `${test} takes one name, in quotes.` : message };
}
