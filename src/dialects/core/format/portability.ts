import { type Argument, formatArgument, kindOf, valueOf } from '../../../model/argument.ts';
import { plural } from '../../../model/limits.ts';
import { type Located, isDefaultEntry, treeNamed } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Id, Project, Tree, TreeNode } from '../../../model/project.ts';
import { findErrors } from '../../../model/validate.ts';
import { liveNodes, warning } from '../checks/warning.ts';
import { coreNodes } from '../node-set.ts';
import { numberIn } from '../nodes/endings.ts';
import { excerpt } from './mistakes.ts';
import { overlappingReferences } from './overlaps.ts';
import { isPlainArgument, isPlainTaskName, spellArgument } from './spelling.ts';
import { ADDED_NODES, isIdentifier } from './words.ts';

/** The agent's other scripts may supply these. */
const MISSING_ELSEWHERE = new Set(['unknown-tree', 'no-entry']);

function error(message: string, tree?: Tree, node?: Id): Problem {
  return { severity: 'error', code: 'not-portable', message, tree: tree?.id, node };
}

function argumentObstacle(argument: Argument): string | undefined {
  const [kind, value, shown] = [
    kindOf(argument),
    valueOf(argument),
    excerpt(typeof argument === 'string' ? JSON.stringify(argument) : spellArgument(argument)),
  ];
  if (kind === 'key') return `Panda has no blackboard to read ${shown} from. Give a fixed value.`;
  const vanishes = kind === 'float' && value !== 0 && Math.fround(value as number) === 0;
  if (isPlainArgument(argument) && !vanishes) return undefined;
  if (kind === 'float') return `${formatArgument(argument)} does not fit in Panda's 32-bit numbers.`;
  if (kind === 'enum') return `"${excerpt(value as string)}" is not an enum member. Write it as Type.Member.`;
  return `Panda cannot read the text ${shown}. Its strings hold no double quote, line break or control character, and cannot end in // or /*.`;
}

function nodeObstacles({ type, name, args }: TreeNode): (string | undefined)[] {
  if (ADDED_NODES.some((added) => added.type === type)) return [`Panda has no @${type} node.`];
  const obstacles = args.map(argumentObstacle);
  if (!name) return obstacles;
  if (type === 'tree')
    return [argumentObstacle(name), args.length > 0 ? 'Panda cannot pass arguments to a tree.' : undefined];
  if (!isIdentifier(name)) {
    obstacles.unshift(
      'a Panda task is a C# member, so its name takes only letters, digits and _, and no digit first. Rename it.',
    );
  } else if (!isPlainTaskName(name))
    obstacles.unshift(`Panda has its own meaning for "${name}". Rename the task.`);
  return obstacles;
}

function difference({ type, args, children }: TreeNode): string | undefined {
  if (type === 'waitButtonDown') return "Panda waits for the button's release, not for its press.";
  const weights =
    type === 'random' ? args.filter((_, at) => children[at] && !children[at].disabled).map(numberIn) : [];
  if (!weights.includes(0) || !weights.some(Boolean)) return undefined;
  return 'Panda can, very rarely, pick a child whose weight is 0. Disable that child instead.';
}

const suspects = liveNodes((node) => nodeObstacles(node).some(Boolean) || !!difference(node));

function nodeProblems(located: Located): Problem[] {
  const { node, tree } = located;
  const about = (text: string): string => `${excerpt(titleOf(node, coreNodes))}: ${text}`;
  const errors = nodeObstacles(node).flatMap((obstacle) =>
    obstacle ? error(about(obstacle), tree, node.id) : [],
  );
  const differs = difference(node);
  return differs ? [...errors, warning(located, 'panda-differs', about(differs))] : errors;
}

function treeProblems(tree: Tree): Problem[] {
  const obstacle = tree.name === '' ? 'Panda needs one.' : argumentObstacle(tree.name);
  const problems = obstacle ? [error(`A tree's name: ${obstacle}`, tree)] : [];
  const own = {
    parameters: tree.parameters?.map(({ name }) => name),
    locals: tree.locals?.map(({ key }) => key),
  };
  for (const [what, names] of Object.entries(own)) {
    if (names)
      problems.push(
        error(
          `Tree "${excerpt(tree.name)}" has ${what}, which Panda lacks: ${names.map(excerpt).join(', ')}.`,
          tree,
        ),
      );
  }
  const [node] = tree.loose;
  if (!node) return problems;
  const message = `The script leaves out ${plural(tree.loose.length, 'loose branch', 'loose branches')} of tree "${excerpt(tree.name)}".`;
  return [...problems, warning({ tree, node }, 'left-out', message)];
}

function entryProblems(project: Project): Problem[] {
  const { entry } = project;
  if (entry === undefined || isDefaultEntry(entry, coreNodes)) return [];
  const message = `Panda always starts from the tree named Root, but this project starts from "${excerpt(entry)}". Rename that tree, or run it from Root.`;
  return [error(message, treeNamed(project, entry))];
}

/** Errors come first. They include the project's own, since Panda runs nothing while any tree has one. */
export function portability(project: Project): Problem[] {
  const problems = [
    ...findErrors(project, coreNodes).filter(({ code }) => !MISSING_ELSEWHERE.has(code)),
    ...entryProblems(project),
    ...project.trees.flatMap(treeProblems),
    ...suspects(project).flatMap(nodeProblems),
    ...overlappingReferences(project),
  ];
  return ['error', 'warning'].flatMap((wanted) => problems.filter(({ severity }) => severity === wanted));
}
