import fc from 'fast-check';
import { expect } from 'vitest';
import type { Document } from '../../../../files/document.ts';
import { openFiles } from '../../../../files/open.ts';
import { filesToSave } from '../../../../files/save.ts';
import { withProject } from '../../../../files/scripts.ts';
import { declareTask } from '../../../../model/edits/tasks.ts';
import { setNodeFields } from '../../../../model/edits/update.ts';
import { derivedIds } from '../../../../model/ids.ts';
import { allNodes, locate } from '../../../../model/lookup.ts';
import { withPort } from '../../../../model/ports.ts';
import { Refusal } from '../../../../model/problem.ts';
import type { Project, TreeNode } from '../../../../model/project.ts';
import { projectTasks } from '../../../../model/tasks.ts';
import { edits } from '../../../../model/testing/edits.ts';
import { btcpp } from '../../dialect.ts';
import { versionOf } from '../../version.ts';
import { readXml } from '../read.ts';

export const open = (...texts: string[]) =>
  openFiles(
    texts.map((text, at) => ({ name: `${at}.xml`, text })),
    [btcpp],
  ).document;

export const edited = (document: Document, edit: (project: Project) => Project) =>
  withProject(document, edit(document.project), document.project.trees[0]?.id ?? ('' as never), btcpp);

export const savedTexts = (document: Document) => filesToSave(document, btcpp).map(({ text }) => text);

/** Compact form does not tell a control with one child from a decorator, and ports that come back keep their old place. */
function gist({ type, name, label, comment, disabled, ports = [], children }: TreeNode): unknown {
  const sorted = ports.map((port) => JSON.stringify(port)).toSorted();
  const kind = name !== undefined && !type.startsWith('SubTree') ? 'own' : type;
  return [kind, name, label, comment, disabled, sorted, children.map(gist)];
}

const gistOf = (project: Project) => ({
  version: versionOf(project),
  entry: project.entry,
  trees: project.trees.map(({ name, root }) => [name, root && gist(root)]),
  models: Object.fromEntries(project.tasks.filter(({ ports }) => ports).map((task) => [task.name, task])),
});

const VALUES = [
  '',
  '3',
  '{goal}',
  `a < b && c > "d" 'e'`,
  '--> -\\- ---',
  '&amp;',
  '巡回\r\n\t<script>',
  undefined,
];

const portEdits = fc
  .tuple(fc.nat(999), fc.nat(9), fc.constantFrom(...VALUES))
  .map(([at, which, value]) => (project: Project) => {
    const nodes = allNodes(project);
    const node = nodes[at % nodes.length]?.node;
    if (!node) return project;
    if (which === 9) return setNodeFields(project, node.id, { comment: value || undefined });
    const name = node.ports?.[which]?.name ?? ['speed', '_skipIf', '__proto__'][which % 3]!;
    return setNodeFields(project, node.id, { ports: withPort(node.ports, name, value) });
  });

const modelEdits = fc
  .tuple(fc.nat(999), fc.constantFrom(...VALUES))
  .map(([at, value]) => (project: Project) => {
    const tasks = projectTasks(project, btcpp);
    const task = tasks[at % tasks.length];
    if (!task) return project;
    const others = (task.declaration?.ports ?? []).slice(at % 2).filter(({ name }) => name !== 'added');
    const added = { name: 'added', direction: 'out' as const, ...(value && { default: value }) };
    return declareTask(project, btcpp, task.name, {
      ports: [...others, added],
      description: value || undefined,
    });
  });

export function attempt(document: Document, edit: (project: Project) => Project) {
  try {
    return edited(document, edit);
  } catch (error) {
    if (error instanceof Refusal) return document;
    throw error;
  }
}

/** Edits of every kind read back as they were made, a change of port touches only its node, and untouched branches keep their text. */
export function checkRandomEdits(text: string, numRuns: number) {
  const start = open(text);
  const { elements } = readXml({ name: '0.xml', text }, derivedIds());
  expect(savedTexts(start)).toEqual([text]);
  const anyEdit = fc.oneof(
    { arbitrary: edits(btcpp), weight: 6 },
    { arbitrary: portEdits, weight: 2 },
    modelEdits,
  );
  fc.assert(
    fc.property(fc.array(anyEdit, { minLength: 1, maxLength: 6 }), (list) => {
      const document = list.reduce(attempt, start);
      const read = gistOf(open(savedTexts(document)[0]!).project);
      const wanted = gistOf(document.project);
      expect({ ...read, models: undefined }).toEqual({ ...wanted, models: undefined });
      expect(read.models).toMatchObject(wanted.models);
    }),
    { numRuns, seed: 8 },
  );
  fc.assert(
    fc.property(portEdits, (edit) => {
      const document = attempt(start, edit);
      const before = allNodes(start.project);
      const changed = allNodes(document.project).findLast(({ node }, at) => node !== before[at]!.node);
      if (!changed) return;
      const { from, to } = elements.get(changed.node.id)!;
      const firstChild = changed.node.children[0];
      const saved = savedTexts(document)[0]!;
      const unmarked = text.includes('BTCPP_format') ? saved : saved.replace(/ BTCPP_format="\d"/, '');
      expect(unmarked.startsWith(text.slice(0, from))).toBe(true);
      expect(unmarked.endsWith(text.slice(firstChild ? elements.get(firstChild.id)!.from : to))).toBe(true);
    }),
    { numRuns, seed: 8 },
  );
  fc.assert(
    fc.property(edits(btcpp, ['insert', 'remove', 'disable', 'shift', 'wrap', 'unwrap']), (edit) => {
      const document = attempt(start, edit);
      const saved = savedTexts(document)[0]!;
      const tops = start.project.trees.map(({ id }) => elements.get(id)!);
      expect(saved.endsWith(text.slice(tops.at(-1)?.to))).toBe(true);
      const unindented = (xml: string) => xml.replaceAll(/^[ \t]+/gm, '');
      const flat = unindented(saved);
      const lost = allNodes(document.project)
        .filter(({ node, live }) => live && node === locate(start.project, node.id)?.node)
        // A node that comes under a ReactiveSequence may have to change its form.
        .filter(
          ({ node, parent }) =>
            parent?.node.type !== 'ReactiveSequence' ||
            locate(start.project, node.id)!.parent?.node.type === 'ReactiveSequence',
        )
        .map(({ node }) => unindented(text.slice(elements.get(node.id)!.from, elements.get(node.id)!.to)))
        .filter((branch) => !flat.includes(branch));
      expect(lost).toEqual([]);
    }),
    { numRuns, seed: 8 },
  );
}
