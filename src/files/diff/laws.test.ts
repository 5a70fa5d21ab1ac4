import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DIALECTS } from '../../dialects/testing/all.ts';
import type { Dialect } from '../../model/dialect.ts';
import { renameTree, setLabel } from '../../model/edits/naming.ts';
import { changeType, shiftOrder, toggleDisabled, unwrap, wrapBranches } from '../../model/edits/reshape.ts';
import {
  createNode,
  createReference,
  insertBranches,
  moveBranches,
  removeBranches,
} from '../../model/edits/structure.ts';
import { renameTask } from '../../model/edits/tasks.ts';
import { extractTree, inlineReference } from '../../model/edits/trees.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import { freshId } from '../../model/ids.ts';
import { allNodes } from '../../model/lookup.ts';
import { roleOf, typeWithRole } from '../../model/node-type.ts';
import { withPort } from '../../model/ports.ts';
import { Refusal } from '../../model/problem.ts';
import { type Project, type TreeNode, createProject } from '../../model/project.ts';
import { storedIds, withIds } from '../stored-ids.ts';
import { diffProjects } from './diff.ts';

const numRuns = Number(process.env['TICKWOOD_FUZZ_RUNS'] ?? 120);
const seed = Number(process.env['TICKWOOD_FUZZ_SEED'] ?? 1);

const anonymous = (project: Project) => withIds(project, storedIds(project, project.trees, true));

/** Few names, so that most leaves have twins. */
function maker(dialect: Dialect, numbers: Iterator<number>) {
  function pick<Item>(items: readonly Item[]): Item {
    if (items.length === 0) throw new Refusal('There is nothing to pick.');
    return items[numbers.next().value % items.length]!;
  }
  const types = [...dialect.nodeTypes.values()].filter(({ custom }) => !custom);
  const composites = types.filter(({ children, rest }) => children.max === Infinity && !rest).slice(0, 3);
  const decorators = types.filter(({ role }) => role === 'decorator').slice(0, 3);
  const leaf = () => createNode(typeWithRole(dialect, 'task'), { name: pick('A B C D E F G H'.split(' ')) });
  const branch = (depth: number): TreeNode => {
    const count = depth === 0 ? 0 : pick(depth === 3 ? [2, 3, 4] : [0, 0, 1, 2, 3, 4]);
    if (count === 0) return leaf();
    const children = Array.from({ length: count }, () => branch(depth - 1));
    return { ...createNode(pick(count === 1 ? decorators : composites)), children };
  };
  const project = () => {
    const tree = (name: string, root: TreeNode) => ({ id: freshId(), name, root, loose: [] });
    const top = branch(3);
    const references = pick([['Side'], ['Side', 'Side']]).map((name) => createReference(dialect, { name }));
    return createProject('p', dialect.id, [
      tree(dialect.defaultEntry, { ...top, children: [...top.children, ...references] }),
      tree('Side', branch(2)),
    ]);
  };
  return { pick, branch, leaf, project, composites, decorators };
}

function editsOf(project: Project, dialect: Dialect, any: ReturnType<typeof maker>) {
  const { pick } = any;
  const id = (test = (_: TreeNode) => true) =>
    pick(allNodes(project).filter(({ node }) => test(node))).node.id;
  const place = () => ({
    kind: 'child' as const,
    parent: id(({ children }) => children.length > 1),
    position: pick([0, 1, 2]),
  });
  const siblings = () => {
    const { node, parent, position } = pick(allNodes(project));
    return parent?.node.children.slice(position, position + pick([1, 2])).map((one) => one.id) ?? [node.id];
  };
  const inner = () => pick(allNodes(project).filter(({ parent }) => parent)).node.id;
  return {
    add: () => insertBranches(project, dialect, [any.branch(2)], place()),
    remove: () => removeBranches(project, dialect, [id()]),
    move: () => moveBranches(project, dialect, [inner()], place()),
    shift: () => shiftOrder(project, dialect, [id()], pick([-1, 1] as const)),
    swap() {
      const { node } = pick(allNodes(project).filter((one) => one.node.children.length > 1));
      const [first, second] = [pick([...node.children.keys()]), pick([...node.children.keys()])];
      const children = node.children.with(first, node.children[second]!).with(second, node.children[first]!);
      return setNodeFields(project, node.id, { children } as never);
    },
    wrap: () =>
      wrapBranches(project, dialect, siblings(), createNode(pick([...any.composites, ...any.decorators]))),
    unwrap: () => unwrap(project, dialect, id()),
    retype: () =>
      changeType(
        project,
        dialect,
        id(({ children }) => children.length > 0),
        createNode(pick(any.composites)),
      ),
    replace: () =>
      changeType(
        project,
        dialect,
        id(({ children }) => children.length === 0),
        any.leaf(),
      ),
    value: () =>
      setNodeFields(
        project,
        id(),
        dialect.portsOf ? { ports: withPort([], 'speed', '3') } : { args: [{ int: 7 }] },
      ),
    label: () => setLabel(project, id(), 'Careful'),
    disable: () => toggleDisabled(project, [id()]),
    renameTree: () => renameTree(project, dialect, pick(project.trees).id, 'Other'),
    renameTask: () => renameTask(project, dialect, pick(['A', 'B', 'C']), 'Other'),
    extract: () => extractTree(project, dialect, siblings(), freshId()),
    inline: () =>
      inlineReference(
        project,
        dialect,
        id((node) => roleOf(node, dialect) === 'reference'),
      ),
  };
}

const contentOf = ({ trees }: Project) =>
  JSON.stringify(trees, (key, value) => (key === 'id' ? undefined : value));

const outline = ({ type, name, children }: TreeNode): string =>
  (name ?? type) + (children.length > 0 ? `(${children.map(outline).join(' ')})` : '');

describe.each(DIALECTS.map((dialect) => [dialect.id, dialect] as const))('in %s', (_, dialect) => {
  const law = (holds: (any: ReturnType<typeof maker>) => void, runs: number) =>
    fc.assert(
      fc.property(fc.noShrink(fc.noBias(fc.infiniteStream(fc.nat(9999)))), (numbers) =>
        holds(maker(dialect, numbers)),
      ),
      { seed, numRuns: runs },
    );

  it('a project has no changes against itself, with or without ids', () => {
    law((any) => {
      const project = any.project();
      for (const other of [project, anonymous(project)]) {
        const { changes, pairs } = diffProjects(project, other, dialect);
        expect(changes).toEqual([]);
        expect(pairs.size).toBe(allNodes(project).length + project.trees.length);
      }
    }, 10);
  });

  it('one edit gives one change, with or without ids, and so does taking it back', () => {
    law((any) => {
      const before = any.project();
      const [name, edit] = any.pick(Object.entries(editsOf(before, dialect, any)));
      let after: Project;
      try {
        after = edit();
      } catch (error) {
        if (error instanceof Refusal) return;
        throw error;
      }
      const expected = contentOf(before) === contentOf(after) ? 0 : 1;
      const story = [
        name,
        ...[before, after].map(({ trees }) => trees.map(({ root }) => root && outline(root)).join(' | ')),
      ];
      for (const [old, next] of [
        [before, after],
        [anonymous(before), anonymous(after)],
        [anonymous(after), anonymous(before)],
      ]) {
        const messages = diffProjects(old!, next!, dialect).changes.map(({ message }) => message);
        expect(messages, [...story, ...messages].join('\n')).toHaveLength(expected);
      }
    }, numRuns);
  });
});
