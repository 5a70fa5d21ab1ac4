// Edits to the parameters of tasks and trees, to trees' locals, and to what is declared of a key.
import { type Argument, type ArgumentKind, convertArgument, keyOf, kindOf } from '../argument.ts';
import { unusedName } from '../ids.ts';
import { treeKeys } from '../key-types.ts';
import { accessesOf } from '../keys.ts';
import { unlessEmpty } from '../lists.ts';
import { nodesOf, treeNamed } from '../lookup.ts';
import { type NodeSet, roleOf } from '../node-type.ts';
import type { KeyDeclaration, KeyValue, Project, TaskParameter, Tree, TreeNode } from '../project.ts';
import { filledTo, startingArgument } from '../tasks.ts';
import { upsert } from './simulation.ts';
import { declarationOf, declareTask, updateUses } from './tasks.ts';
import { patched, updateAllNodes, updateTree } from './update.ts';

/** What a node passes its arguments to. */
export interface Callee {
  readonly kind: 'task' | 'tree';
  readonly name: string;
}

export function parametersOf(
  project: Project,
  dialect: NodeSet,
  { kind, name }: Callee,
): readonly TaskParameter[] {
  return (
    (kind === 'task' ? declarationOf(project, dialect, name) : treeNamed(project, name))?.parameters ?? []
  );
}

function withParameters(
  project: Project,
  dialect: NodeSet,
  { kind, name }: Callee,
  parameters: readonly TaskParameter[],
  update: (args: readonly Argument[]) => readonly Argument[],
): Project {
  const follow = (node: TreeNode): TreeNode => {
    const args = update(node.args);
    return args === node.args ? node : { ...node, args };
  };
  if (kind === 'task')
    return updateUses(declareTask(project, dialect, name, { parameters }), dialect, name, follow);
  const declared = updateTree(project, treeNamed(project, name)!.id, (tree) =>
    patched<Tree>(tree, { parameters: unlessEmpty(parameters) }),
  );
  return updateAllNodes(declared, (node) =>
    node.name === name && roleOf(node, dialect) === 'reference' ? follow(node) : node,
  );
}

/** A name for a new parameter or local, which hides no key that the tree uses. */
function unusedKeyName(tree: Tree, dialect: NodeSet, wanted: string): string {
  const used = [...nodesOf(tree).values()].flatMap(({ node }) =>
    accessesOf(node, dialect).map(([key]) => key),
  );
  return unusedName(wanted, [...treeKeys(tree).keys(), ...used]);
}

/** A task's uses that had every argument get one for the new parameter too. A tree's references get its default. */
export function addParameter(project: Project, dialect: NodeSet, callee: Callee): Project {
  const parameters = parametersOf(project, dialect, callee);
  const tree = callee.kind === 'tree' && treeNamed(project, callee.name);
  const added: TaskParameter = tree
    ? { name: unusedKeyName(tree, dialect, 'value'), kind: 'float', default: { float: 0 } }
    : {
        name: unusedName(
          'value',
          parameters.map(({ name }) => name),
        ),
        kind: 'float',
      };
  return withParameters(project, dialect, callee, [...parameters, added], (args) =>
    !tree && args.length === parameters.length ? [...args, startingArgument(added)] : args,
  );
}

export function removeParameter(
  project: Project,
  dialect: NodeSet,
  callee: Callee,
  position: number,
): Project {
  const parameters = parametersOf(project, dialect, callee);
  return withParameters(project, dialect, callee, parameters.toSpliced(position, 1), (args) =>
    args.toSpliced(position, 1),
  );
}

/** Swaps a parameter with the one before it. Each use goes on passing the same values. */
export function moveParameterUp(
  project: Project,
  dialect: NodeSet,
  callee: Callee,
  position: number,
): Project {
  const parameters = parametersOf(project, dialect, callee);
  const swapped = <Item>(items: readonly Item[]): Item[] =>
    items.toSpliced(position - 1, 2, items[position]!, items[position - 1]!);
  return withParameters(project, dialect, callee, swapped(parameters), (args) =>
    args.length < position ? args : swapped(filledTo(position + 1, args, parameters)),
  );
}

const isNumeric = (kind: ArgumentKind): boolean => kind === 'int' || kind === 'float';

/** After a change of kind, arguments are converted where nothing is lost; the rest show up as problems. */
export function updateParameter(
  project: Project,
  dialect: NodeSet,
  callee: Callee,
  position: number,
  parameter: TaskParameter,
): Project {
  const parameters = parametersOf(project, dialect, callee);
  const before = parameters[position]!;
  return withParameters(project, dialect, callee, parameters.with(position, parameter), (args) => {
    const argument = args[position];
    // A reference that relied on the default must now pass a value.
    if (argument === undefined && before.default !== undefined && parameter.default === undefined) {
      const kept = before.kind === parameter.kind ? before : parameter;
      return filledTo(position + 1, args, parameters.with(position, kept));
    }
    if (argument === undefined || before.kind === parameter.kind || keyOf(argument) !== undefined)
      return args;
    const isUntouched =
      before.default === undefined && JSON.stringify(argument) === JSON.stringify(startingArgument(before));
    if (isUntouched) return args.with(position, startingArgument(parameter));
    const converted = convertArgument(argument, parameter.kind);
    const isExact = JSON.stringify(convertArgument(converted, kindOf(argument))) === JSON.stringify(argument);
    return isExact && (isNumeric(parameter.kind) || parameter.kind === 'string')
      ? args.with(position, converted)
      : args;
  });
}

export function setLocals(project: Project, { id }: Tree, locals: readonly KeyValue[]): Project {
  return updateTree(project, id, (tree) => patched<Tree>(tree, { locals: unlessEmpty(locals) }));
}

export function addLocal(project: Project, dialect: NodeSet, tree: Tree): Project {
  const added = { key: unusedKeyName(tree, dialect, 'local'), value: null };
  return setLocals(project, tree, [...(tree.locals ?? []), added]);
}

/** Declares the key, if it is not yet. A field set to undefined is removed. */
export function updateKey(
  project: Project,
  key: string,
  fields: Partial<Omit<KeyDeclaration, 'key'>>,
): Project {
  const matches = (entry: KeyDeclaration): boolean => entry.key === key;
  const declaration = patched<KeyDeclaration>(
    project.blackboard.find(matches) ?? { key, value: null },
    fields,
  );
  return { ...project, blackboard: upsert(project.blackboard, matches, declaration) };
}
