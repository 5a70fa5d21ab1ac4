import fc from 'fast-check';
import { expect } from 'vitest';
import type { Argument } from '../../../../model/argument.ts';
import type { Base } from '../../../../model/dialect.ts';
import { type NodeFields, setNodeFields } from '../../../../model/edits/update.ts';
import { derivedIds } from '../../../../model/ids.ts';
import { type Located, allNodes, ancestorsOf, branchNodes } from '../../../../model/lookup.ts';
import { enabledArguments } from '../../../../model/node-type.ts';
import { Refusal } from '../../../../model/problem.ts';
import { type Project, type Tree, type TreeNode, createProject } from '../../../../model/project.ts';
import { edits } from '../../../../model/testing/edits.ts';
import { coreNodes } from '../../node-set.ts';
import { panda } from '../format.ts';
import { CHILD_WORDS } from '../words.ts';

export const idsOf = (trees: readonly Tree[]) =>
  trees.flatMap(({ id, root }) => [id, ...(root ? branchNodes(root).map((node) => node.id) : [])]);

export function openScript(text: string) {
  const { trees, spans } = panda.read({ name: 'ai.txt', text }, derivedIds());
  return { project: createProject('ai', 'core', trees), base: { text, ids: idsOf(trees) }, spans };
}

/** Writes the trees, and expects the text to read back as them. */
export function writeChecked(trees: readonly Tree[], base?: Base): string {
  const text = panda.write(trees, base);
  const ids = idsOf(trees).values();
  const read = panda.read({ name: text, text }, () => ids.next().value!);
  expect(read.trees, text).toEqual(trees.map((tree) => ({ ...tree, loose: [] })));
  return text;
}

const PIECES = [
  ...'a巡 "\\[]@$()\t\n\r\0\uFFFD\u2028\uD800.1'.split(''),
  '@"',
  '//',
  '/*',
  '*/',
  '//@off ',
  'Wait',
  'not',
];
export const oddText = fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 4 });

const anyArgument = fc.oneof(
  oddText,
  oddText.map((key) => ({ key })),
  oddText.map((name) => ({ enum: name })),
  fc.constantFrom<Argument>(
    true,
    { int: -1 },
    { float: 2 },
    { float: 1e39 },
    { float: 1e-7 },
    { enum: 'A.B' },
  ),
);

const fields = fc.oneof(
  fc.record({ label: fc.option(oddText, { nil: undefined }) }),
  fc.record({ comment: fc.option(oddText, { nil: undefined }) }),
  fc.record({ name: oddText }),
  fc.record({ args: fc.array(anyArgument, { maxLength: 3 }) }),
);

const fieldEdits = fc.tuple(fc.nat(999), fields).map(([number, patch]: [number, NodeFields]) => {
  const edit = (project: Project) => {
    const nodes = allNodes(project);
    const node = nodes[number % nodes.length]?.node;
    if (!node || ('name' in patch && node.name === undefined)) return project;
    const weights = node.type === 'random' && patch.args?.slice(0, node.children.length);
    return setNodeFields(project, node.id, weights ? { args: weights } : patch);
  };
  return Object.assign(edit, { [fc.toStringMethod]: () => `set(${number}, ${JSON.stringify(patch)})` });
});

const reverseTrees = (project: Project) => ({ ...project, trees: project.trees.toReversed() });
const treeOrder = fc.constant(reverseTrees);

const anyEdit = fc.oneof(
  { arbitrary: edits(coreNodes), weight: 12 },
  { arbitrary: edits(coreNodes, ['disable', 'move', 'wrap']), weight: 4 },
  { arbitrary: fieldEdits, weight: 4 },
  treeOrder,
);

function attempt(project: Project, edit: (project: Project) => Project): Project {
  try {
    return edit(project);
  } catch (error) {
    if (error instanceof Refusal) return project;
    throw error;
  }
}

const rowsOf = (text: string) => text.split(/\r\n?|\n/);

/** All that bears on a node's text. Children count only where they share its line, or could have to. */
function circumstances(located: Located, sharesLine: boolean): string {
  const { node, tree, loose } = located;
  const children =
    sharesLine || node.type === 'random' || CHILD_WORDS.has(node.type)
      ? node.children.map(({ id, disabled }) => [id, disabled])
      : [];
  const above = ancestorsOf(located).map(({ node: { id, disabled } }) => [id, disabled]);
  const { type, name, label, comment, disabled, args } = node;
  const weights = (disabled || CHILD_WORDS.has(located.parent?.node.type ?? '')) && [
    located.parent?.node.type,
    located.parent?.node.args,
  ];
  return JSON.stringify([
    type,
    name,
    label,
    comment,
    disabled,
    args,
    children,
    above,
    tree.id,
    loose,
    weights,
    located.position,
  ]);
}

/** The rows that must keep their bytes: those whose nodes are as they were, and where they were. */
function untouchedRows(before: ReturnType<typeof openScript>, after: Project): string[] {
  const now = new Map(allNodes(after).map((located) => [located.node.id, located]));
  const byLine = new Map<number, Located[]>();
  for (const located of allNodes(before.project)) {
    const { line } = before.spans.get(located.node.id)!;
    byLine.set(line, [...(byLine.get(line) ?? []), located]);
  }
  const rows = rowsOf(before.base.text);
  const stays = (located: Located, _: number, { length }: Located[]) => {
    const current = now.get(located.node.id);
    return current && circumstances(current, length > 1) === circumstances(located, length > 1);
  };
  return [...byLine].filter(([, nodes]) => nodes.every(stays)).map(([line]) => rows[line - 1]!);
}

function missingFrom(rows: readonly string[], wanted: readonly string[]): string[] {
  const left = [...rows];
  return wanted.filter((row) => !left.includes(row) || left.splice(left.indexOf(row), 1).length === 0);
}

/** The branch as it runs. */
function enabledPart(node: TreeNode): unknown {
  const { type, name, children } = node;
  return {
    type,
    name,
    args: enabledArguments(node, coreNodes.nodeTypes.get(type)!),
    children: children.filter(({ disabled }) => !disabled).map(enabledPart),
  };
}

const enabledRoots = ({ trees }: Project) =>
  trees.map(({ root }) => (root && !root.disabled ? enabledPart(root) : null));

/** Edits the script at random, saving now and then, and checks each saved text against the one before. */
export function checkRandomEdits(script: string, numRuns: number, { keepsRows = true } = {}): void {
  const sittings = fc.array(fc.array(anyEdit, { minLength: 1, maxLength: 4 }), {
    minLength: 1,
    maxLength: 3,
  });
  const property = fc.property(sittings, (saves) => {
    let text = script;
    for (const steps of saves) {
      const before = openScript(text);
      expect(panda.write(before.project.trees, before.base)).toBe(text);
      const edited = steps.reduce(attempt, before.project);
      text = writeChecked(edited.trees, before.base);
      if (keepsRows) expect(missingFrom(rowsOf(text), untouchedRows(before, edited)), text).toEqual([]);
      const comments = (from: string) =>
        rowsOf(from)
          .map((row) => row.trim())
          .filter((row) => /^\/\/(?!@off)/.test(row));
      expect(missingFrom(comments(text), comments(before.base.text))).toEqual([]);
      const asPandaSeesIt = text.replaceAll(/(?<=^|[\r\n])[ \t]*\/\/@off/g, '//');
      expect(enabledRoots(openScript(asPandaSeesIt).project)).toEqual(enabledRoots(edited));
    }
  });
  fc.assert(property, { seed: 1, numRuns });
}
