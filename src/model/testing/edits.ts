import fc from 'fast-check';
import { branchesToPaste, clipBranches, pasteBranches } from '../edits/clipping.ts';
import { setNodeLayout } from '../edits/layout.ts';
import { renameTree, retitle } from '../edits/naming.ts';
import type { Placement } from '../edits/placement.ts';
import {
  changeType,
  moveIn,
  moveOut,
  shiftOrder,
  toggleDisabled,
  unwrap,
  wrapBranches,
} from '../edits/reshape.ts';
import { connect, createNode, insertBranches, moveBranches, removeBranches } from '../edits/structure.ts';
import { addParameter, removeParameter } from '../edits/declarations.ts';
import { renameTask } from '../edits/tasks.ts';
import { duplicateTree, extractTree, inlineReference, removeTree } from '../edits/trees.ts';
import { freshId } from '../ids.ts';
import { allNodes } from '../lookup.ts';
import type { NodeSet } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project.ts';

const NAMES = ['A', 'B', 'First', 'root', '__proto__', '巡回', 'a"b <i>'];

/** Picks things out of a project by number, so that one edit applies to any project. */
function chooser(project: Project, dialect: NodeSet, numbers: readonly number[]) {
  let used = 0;
  function pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Refusal('There is nothing to pick.');
    return items[numbers[used++ % numbers.length]! % items.length]!;
  }
  const id = () => pick(allNodes(project)).node.id;
  const tree = () => pick(project.trees);
  const siblings = () => {
    const { node, parent, position } = pick(allNodes(project));
    return (
      parent?.node.children.slice(position, position + pick([1, 2])).map((child) => child.id) ?? [node.id]
    );
  };
  const node = () => {
    const type = pick([...dialect.nodeTypes.values()].slice(0, 20));
    if (type.role === 'reference') return createNode(type, { name: tree().name });
    return createNode(type, type.role === 'task' ? { name: pick(NAMES) } : {});
  };
  const placement = () =>
    pick<() => Placement>([
      () => ({ kind: 'child', parent: id(), position: pick([0, 1, undefined]) }),
      () => ({ kind: 'child', parent: id() }),
      () => ({ kind: 'above', node: id() }),
      () => ({ kind: 'root', tree: tree().id }),
      () => ({ kind: 'loose', tree: tree().id, at: { x: 5, y: 300 } }),
    ])();
  return { pick, id, tree, siblings, node, placement, name: () => pick(NAMES) };
}

type Edit = (project: Project, dialect: NodeSet, any: ReturnType<typeof chooser>) => Project;

const EDITS: Record<string, Edit> = {
  insert: (project, dialect, any) => insertBranches(project, dialect, [any.node()], any.placement()),
  move: (project, dialect, any) => moveBranches(project, dialect, any.siblings(), any.placement()),
  remove: (project, dialect, any) => removeBranches(project, dialect, [any.id()]),
  connect: (project, dialect, any) => connect(project, dialect, any.id(), any.id()),
  wrap: (project, dialect, any) => wrapBranches(project, dialect, any.siblings(), any.node()),
  unwrap: (project, dialect, any) => unwrap(project, dialect, any.id()),
  changeType: (project, dialect, any) => changeType(project, dialect, any.id(), any.node()),
  disable: (project, _, any) => toggleDisabled(project, any.siblings()),
  shift: (project, dialect, any) => shiftOrder(project, dialect, any.siblings(), any.pick([-1, 1] as const)),
  moveIn: (project, dialect, any) => moveIn(project, dialect, any.siblings()),
  moveOut: (project, dialect, any) => moveOut(project, dialect, any.siblings()),
  fold: (project, _, any) => setNodeLayout(project, [any.id()], { folded: true }),
  retitle: (project, dialect, any) => retitle(project, dialect, any.id(), any.name()),
  renameTree: (project, dialect, any) => renameTree(project, dialect, any.tree().id, any.name()),
  duplicateTree: (project, dialect, any) => duplicateTree(project, dialect, any.tree(), freshId()),
  removeTree: (project, _, any) => removeTree(project, any.tree().id),
  extract: (project, dialect, any) => extractTree(project, dialect, any.siblings(), freshId()),
  inline: (project, dialect, any) => inlineReference(project, dialect, any.id()),
  renameTask: (project, dialect, any) => renameTask(project, dialect, any.name(), any.name()),
  addParameter: (project, dialect, any) => addParameter(project, dialect, { kind: 'task', name: any.name() }),
  removeParameter: (project, dialect, any) =>
    removeParameter(project, dialect, { kind: 'task', name: any.name() }, 0),
  paste(project, dialect, any) {
    const clipping = clipBranches(project, dialect, any.siblings());
    return pasteBranches(project, dialect, clipping, branchesToPaste(clipping), any.placement());
  },
};

/** Any of the editor's edits, on any project of the dialect. One that does not apply throws a `Refusal`. */
export function edits(dialect: NodeSet, names = Object.keys(EDITS)) {
  return fc
    .tuple(fc.constantFrom(...names), fc.array(fc.nat(999), { minLength: 6, maxLength: 6 }))
    .map(([name, numbers]) =>
      Object.assign(
        (project: Project) => EDITS[name]!(project, dialect, chooser(project, dialect, numbers)),
        {
          [fc.toStringMethod]: () => `${name}(${numbers.join()})`,
        },
      ),
    );
}
