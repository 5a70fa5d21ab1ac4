// The checks of values against the types that are declared, or that literals and functions have.
import {
  type Mismatch,
  type Wanted,
  checkTypes,
  unknownValue,
  wantedBy,
} from '../../../engine/expression-types.ts';
import { expressionFault } from '../../../engine/expression.ts';
import { valueFault } from '../../../engine/key-access.ts';
import { type Argument, formatArgument, keyOf, kindOf, valueOf } from '../../../model/argument.ts';
import { replacingArgument } from '../../../model/fixes.ts';
import {
  TYPE_NOUNS,
  TYPE_OF_KIND,
  type VisibleKeys,
  typeOfPath,
  visibleKeys,
} from '../../../model/key-types.ts';
import { treeNamed } from '../../../model/lookup.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import { parameterAt, titleOf } from '../../../model/node-type.ts';
import type { Fix, Problem } from '../../../model/problem.ts';
import type { KeyValue, Project, TaskParameter, TreeNode } from '../../../model/project.ts';
import { replaceTests } from '../../../model/rule.ts';
import { chosenBehaviour } from '../../../model/task-behaviour.ts';
import { declarationsByName, usesOfTask } from '../../../model/tasks.ts';
import { argumentFault } from '../../../model/validate-node.ts';
import { liveNodeSearch } from '../../../model/validate-search.ts';
import { coreNodes, typeOf } from '../node-set.ts';
import { liveNodes, warning } from './warning.ts';

type Finding = Pick<Problem, 'code' | 'message' | 'fix'>;

function respelling(node: TreeNode, position: number, { from, to, replacement }: Mismatch): Fix | undefined {
  if (replacement === undefined) return undefined;
  const source = node.args[position] as string;
  const mended = source.slice(0, from) + replacement + source.slice(to);
  return { ...replacingArgument(node, position, mended), label: `Write ${replacement}` };
}

function caseFindings(node: TreeNode, wanted: Wanted): Finding[] {
  const title = titleOf(node, coreNodes);
  const seen = new Set<unknown>();
  return node.args.flatMap((argument: Argument, position): Finding[] => {
    const type = TYPE_OF_KIND[kindOf(argument)];
    const child = node.children[position - 1];
    if (!type || !child || child.disabled) return [];
    const [value, written] = [valueOf(argument), formatArgument(argument)];
    if (seen.has(value)) {
      const message = `${title} has the case ${written} already, so ${titleOf(child, coreNodes)} can never run.`;
      return [{ code: 'duplicate-case', message }];
    }
    seen.add(value);
    if (wanted.type && wanted.type !== type) {
      const message = `${title}, case: ${wanted.subject} is ${TYPE_NOUNS[wanted.type]}, so it is never ${written}.`;
      return [{ code: 'type-mismatch', message }];
    }
    const fault = unknownValue(wanted, String(value));
    if (!fault) return [];
    const fix = fault.near === undefined ? undefined : replacingArgument(node, position, fault.near);
    return [{ code: 'unknown-value', message: `${title}, case: ${fault.message}`, fix }];
  });
}

function expressionFindings(node: TreeNode, keys: VisibleKeys): Finding[] {
  const type = typeOf(node);
  return node.args.flatMap((argument, position) => {
    const parameter = type && parameterAt(type, position);
    if (parameter?.holds !== 'expression' || argumentFault(parameter, argument)) return [];
    if (parameter === type!.rest && node.children[position]?.disabled) return [];
    const { result, mismatches } = checkTypes(argument as string, keys, wantedBy(node, type!, keys));
    const findings = mismatches.map((mismatch): Finding => ({
      code: mismatch.code,
      message: `${titleOf(node, coreNodes)}, ${parameter.name}: ${mismatch.message}`,
      fix: respelling(node, position, mismatch),
    }));
    if (node.type !== 'switch') return findings;
    return [...findings, ...caseFindings(node, { ...result, subject: `"${argument as string}"` })];
  });
}

const suspectsFor = memoByIdentity((keys: VisibleKeys) => {
  const findingsOf = memoByIdentity((node: TreeNode) => expressionFindings(node, keys));
  return {
    findingsOf,
    search: liveNodeSearch((node) => node.args.length > 0 && findingsOf(node).length > 0),
  };
});

function inExpressions(project: Project): Problem[] {
  return project.trees.flatMap((tree) => {
    const { findingsOf, search } = suspectsFor(visibleKeys(project, tree));
    return search(tree).flatMap((use) =>
      findingsOf(use.node).map(({ code, message, fix }) => warning(use, code, message, fix)),
    );
  });
}

/** Of a built-in node, a declared task or a tree. */
export function declaredParameter(
  project: Project,
  node: TreeNode,
  position: number,
): TaskParameter | undefined {
  if (node.type === 'tree') return treeNamed(project, node.name)?.parameters?.[position];
  if (node.type === 'task')
    return declarationsByName(project.tasks).get(node.name ?? '')?.parameters[position];
  const type = typeOf(node);
  const parameter = type && parameterAt(type, position);
  const isOff = type?.rest?.perChild && node.children[position - type.parameters.length]?.disabled;
  if (!parameter?.kinds.includes('key') || isOff) return undefined;
  return { name: parameter.name, kind: parameter.kinds[0]!, default: parameter.initial };
}

const keyPassers = liveNodes(({ args }) => args.some(keyOf));

function inKeyArguments(project: Project): Problem[] {
  return keyPassers(project).flatMap((use) =>
    use.node.args.flatMap((argument, position) => {
      const key = keyOf(argument);
      const found = key && typeOfPath(visibleKeys(project, use.tree), key).type;
      const parameter = found && declaredParameter(project, use.node, position);
      const wanted = parameter && TYPE_OF_KIND[parameter.kind];
      if (!wanted || wanted === found) return [];
      const message = `${titleOf(use.node, coreNodes)}, ${parameter.name}: It must be ${TYPE_NOUNS[wanted]}, but $${key} is ${TYPE_NOUNS[found]}.`;
      return warning(use, 'type-mismatch', message);
    }),
  );
}

const mismatchesIn = (source: string, keys: VisibleKeys): Mismatch[] =>
  expressionFault(source) ? [] : checkTypes(source, keys).mismatches;

/** A stub is judged at the first node that uses it, whose blackboard it reads. */
function inStubs(project: Project): Problem[] {
  return project.behaviours.flatMap((stub) => {
    if (stub.kind !== 'expression') return [];
    const use = usesOfTask(project, coreNodes, stub.task).find(
      ({ live, node }) => live && chosenBehaviour(project.behaviours, stub.task, node.id) === stub,
    );
    if (!use) return [];
    return mismatchesIn(stub.expression, visibleKeys(project, use.tree)).map(({ code, message }) =>
      warning(use, code, `The stub of ${stub.task}: ${message}`),
    );
  });
}

function inRules(project: Project): Problem[] {
  return project.rules.flatMap(({ name, never }) =>
    mismatchesIn(
      replaceTests(never, () => 'true'),
      visibleKeys(project),
    ).map(({ code, message }): Problem => ({
      severity: 'warning',
      code,
      message: `The rule "${name}": ${message}`,
    })),
  );
}

function inStartingValues(project: Project): Problem[] {
  const keys = visibleKeys(project);
  const misfits = (values: readonly KeyValue[], whose: string): Problem[] =>
    values.flatMap(({ key, value }) => {
      const fault = valueFault({ ...keys.get(key), key, value }, value);
      const message = `${whose} starting value does not fit: ${fault}`;
      return fault ? { severity: 'warning', code: 'bad-key-value', message } : [];
    });
  const characters = project.world?.characters ?? [];
  return [
    ...misfits(project.blackboard, 'A'),
    ...characters.flatMap(({ name, blackboard }) => misfits(blackboard, `${name}'s`)),
  ];
}

/** These are warnings, since a game may write anything to a key, whatever its declared type. */
export function typeMismatches(project: Project): Problem[] {
  return [inStartingValues, inExpressions, inKeyArguments, inStubs, inRules].flatMap((check) =>
    check(project),
  );
}
