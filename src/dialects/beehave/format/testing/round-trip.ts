import fc from 'fast-check';
import { expect } from 'vitest';
import type { Document } from '../../../../files/document.ts';
import { openFiles } from '../../../../files/open.ts';
import { scriptsOf, withProject } from '../../../../files/scripts.ts';
import { setNodeFields } from '../../../../model/edits/update.ts';
import { allNodes, branchNodes } from '../../../../model/lookup.ts';
import { withPort } from '../../../../model/ports.ts';
import { Refusal } from '../../../../model/problem.ts';
import type { Project, TreeNode } from '../../../../model/project.ts';
import { edits } from '../../../../model/testing/edits.ts';
import type { TextFile } from '../../../../model/text-file.ts';
import { validate } from '../../../../model/validate.ts';
import { beehave } from '../../dialect.ts';
import { type Property, WEIGHT } from '../../nodes/record.ts';
import { joinPath, splitNodePath } from '../paths.ts';
import { type GodotScene, sceneOf } from '../godot-scene.ts';
import { attributeOf, entryOf } from '../../../shared/godot-syntax.ts';
import { callsIn, quote } from '../../../shared/godot-values.ts';

export type Edit = (project: Project) => Project;

export const open = (...files: TextFile[]) => openFiles(files, [beehave]).document;

export const apply = (document: Document, edit: Edit) =>
  withProject(document, edit(document.project), document.project.trees[0]!.id, beehave);

export const filesOf = (document: Document): TextFile[] =>
  scriptsOf(document, beehave).map(({ source, text }) => ({ name: source.name, text }));

const TEXTS = ['Go', 'Fight', 'go left', '巡回', '__proto__', 'a"b', '<script>\\', 'x=1;[y]', 'two\nlines'];

const fieldEdits = fc
  .tuple(fc.nat(999), fc.constantFrom(...TEXTS), fc.nat(5))
  .map(([at, text, kind]): Edit => (project) => {
    const nodes = allNodes(project);
    const { node, parent } = nodes[at % nodes.length]!;
    const port = (name: string, value?: string) => ({ ports: withPort(node.ports, name, value) });
    const isRandom = parent?.node.type.endsWith('_random');
    const fields = [
      { label: text },
      { label: text },
      { comment: text },
      port(text === 'Go' ? 'go left' : 'note', quote(text)),
      port(node.ports?.[0]?.name ?? 'none'),
      isRandom ? port('weight', String(1 + (at % 100))) : port('process_priority', String(at)),
    ][kind]!;
    return setNodeFields(project, node.id, fields);
  });

const VALUES = {
  bool: ['true', 'true', 'false'],
  int: ['1', '2', '5'],
  float: ['0.25', '3'],
  Expression: [quote('"hp"'), quote('1 + 2')],
  NodePath: [],
};

/** Sets or clears a built-in property, whether or not the project's version has it. */
const propertyEdits = fc.tuple(fc.nat(999), fc.nat(5)).map(([at, choice]): Edit => (project) => {
  const options = allNodes(project).flatMap(({ node, parent }) =>
    [...beehave.nodeTypes.get(node.type)!.ports!, ...(parent?.node.type.endsWith('_random') ? [WEIGHT] : [])]
      .filter(({ type }) => type !== 'NodePath')
      .map((port) => ({ node, port: port as Property })),
  );
  if (options.length === 0) return project;
  const { node, port } = options[at % options.length]!;
  return setNodeFields(project, node.id, {
    ports: withPort(node.ports, port.name, VALUES[port.type][choice % 4]),
  });
});

const STRUCTURAL = [
  'insert',
  'move',
  'remove',
  'connect',
  'wrap',
  'unwrap',
  'changeType',
  'shift',
  'moveIn',
  'moveOut',
  'paste',
];

export const editLists = fc.array(
  fc.oneof(edits(beehave, STRUCTURAL), edits(beehave), fieldEdits, propertyEdits),
  {
    minLength: 1,
    maxLength: 10,
    size: 'max',
  },
);

/** Passes over those that are refused. */
export function applyAll(start: Document, list: readonly Edit[]) {
  return list.reduce((document, edit) => {
    try {
      return apply(document, edit);
    } catch (error) {
      if (error instanceof Refusal) return document;
      throw error;
    }
  }, start);
}

export const hasErrors = ({ project }: Document) =>
  validate(project, beehave).some(({ severity }) => severity === 'error');

/** Applies those that leave no error. */
export function applySound(start: Document, list: readonly Edit[]) {
  return list.reduce((document, edit) => {
    const next = applyAll(document, [edit]);
    return hasErrors(next) ? document : next;
  }, start);
}

const ADDED = {
  '2.7.5': [],
  '2.7.7': ['repeater.gd'],
  '2.7.8': ['process_thread ='],
  '2.7.9': ['tick_rate ='],
  '2.7.10': ['cooldown.gd', 'delayer.gd', 'actor ='],
  '2.7.11': ['until_fail.gd'],
  '2.8.0': ['simple_parallel.gd'],
  '2.8.4': ['process_thread = 2'],
};

/** Each version that added to what a scene can hold, with the texts that a scene for it must not have. */
export const VERSIONS = Object.keys(ADDED).map((version, at) => ({
  version,
  lacks: Object.values(ADDED)
    .slice(at + 1)
    .flat() as string[],
}));

/** Gives each node a mark that it keeps wherever it goes. */
export function marked({ name, text }: TextFile): TextFile {
  let count = 0;
  const { nodes } = sceneOf({ name, text }) as GodotScene;
  const ends = [...nodes.values()].map(({ section }) => section.end);
  const pieces = [0, ...ends].map((from, at) => text.slice(from, ends[at]));
  return { name, text: pieces.reduce((all, piece) => `${all}\nmetadata/mark = ${++count}${piece}`) };
}

/** The user's own nodes are told apart by guesses, which may change with their children. */
function gist(node: TreeNode, parent?: TreeNode): unknown {
  const ports = (node.ports ?? []).filter(
    ({ name, value }) =>
      !value.includes('NodePath') && (name !== 'weight' || parent?.type.endsWith('_random')),
  );
  return {
    kind: node.name ?? node.type,
    comment: node.comment,
    ports: Object.fromEntries(ports.map(({ name, value }) => [name, value])),
    children: node.children.map((child) => gist(child, node)),
  };
}

/** What each marked node's paths and each connection lead to, by mark. */
function linksIn(file: TextFile) {
  const { nodes, sections } = sceneOf(file) as GodotScene;
  const markAt = (path: string | undefined) => entryOf(nodes.get(path ?? '')?.section, 'metadata/mark');
  const links = new Map<string, unknown>();
  for (const { path, section } of nodes.values())
    for (const { key, value } of markAt(path) ? section.entries : [])
      for (const [at, text] of callsIn(value, 'NodePath').entries())
        links.set(`${markAt(path)} ${key} ${at}`, text && markAt(joinPath(path, splitNodePath(text)[0])));
  const connections = sections
    .filter(({ tag }) => tag === 'connection')
    .map((section) => ['from', 'to'].map((key) => markAt(attributeOf(section, key))));
  return { links, connections, marks: new Set([...nodes.keys()].map(markAt)) };
}

function expectUndamaged(before: TextFile, after: TextFile, treeLines: ReadonlySet<number>) {
  const [was, now] = [linksIn(before), linksIn(after)];
  for (const [link, target] of now.links)
    if (was.links.get(link)) expect([link, target]).toEqual([link, was.links.get(link)]);
  expect(now.connections).toEqual(was.connections.filter((ends) => ends.every((end) => now.marks.has(end))));
  const withoutPaths = (text: string) => text.replaceAll(/NodePath\(".*?"\)| (parent|index)=".*?"/g, '');
  const kept = withoutPaths(after.text);
  for (const section of (sceneOf(before) as GodotScene).sections) {
    const isOverride =
      section.tag === 'node' && !attributeOf(section, 'type') && !attributeOf(section, 'instance');
    if (
      treeLines.has(section.line) ||
      isOverride ||
      !['node', 'sub_resource', 'gd_scene'].includes(section.tag)
    )
      continue;
    expect(kept).toContain(withoutPaths(before.text.slice(section.from, section.end)));
  }
}

/** Saves after random edits, and expects the same trees back, with all else in the scenes as it was. */
export function checkRandomEdits(given: readonly TextFile[], numRuns: number) {
  const files = given.map((file) => (file.name.endsWith('.tscn') ? marked(file) : file));
  const { document: start, placeOf } = openFiles(files, [beehave]);
  const places = allNodes(start.project).flatMap(({ node }) => placeOf(node.id) ?? []);
  let changed = 0;
  fc.assert(
    fc.property(editLists, (list) => {
      const document = applyAll(start, list);
      const saved = filesOf(document);
      if (saved.some(({ text }, at) => text !== files[at]!.text)) changed++;
      saved.forEach((file, at) => {
        const lines = new Set(places.flatMap((place) => (place.file === file.name ? [place.line!] : [])));
        if (file.name.endsWith('.tscn')) expectUndamaged(files[at]!, file, lines);
      });
      // Each is read beside the others as they were, since a scene shows what it inherits as it was opened.
      scriptsOf(document, beehave).forEach(({ trees }, at) => {
        const reread = scriptsOf(open(...files.with(at, saved[at]!)), beehave)[at]!.trees;
        // A scene that no longer adds to what it inherits has no tree of its own.
        if (reread.length === 0 && (sceneOf(saved[at]!) as GodotScene).nodes?.size === 1) return;
        expect(reread.map(({ root }) => gist(root!))).toEqual(trees.map(({ root }) => gist(root!)));
        const labels = reread.flatMap(({ root }) => branchNodes(root!)).map(({ label }) => label!);
        for (const [position, { label }] of trees.flatMap(({ root }) => branchNodes(root!)).entries())
          if (label) expect(labels[position]!.replace(/\d+$/, '')).toBe(label.replace(/\d+$/, ''));
      });
    }),
    { numRuns, seed: 9 },
  );
  expect(changed).toBeGreaterThan(numRuns / 3);
}
