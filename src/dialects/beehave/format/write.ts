import type { Base } from '../../../model/dialect.ts';
import type { Header } from '../../../model/header.ts';
import { groupBy } from '../../../model/lists.ts';
import { nodesOf } from '../../../model/lookup.ts';
import type { Id, Project, Tree, TreeNode } from '../../../model/project.ts';
import { type TextFile, withoutFolder } from '../../../model/text-file.ts';
import { type Section, attributeOf } from '../../shared/godot-syntax.ts';
import { mapCalls, quote } from '../../shared/godot-values.ts';
import { type Old, type Placed, arrange, inOrder, oldNodes } from './arrange.ts';
import { nodeFaults, oldFaults, placedFaults } from './faults.ts';
import { type GodotScene, resourceKey, resourceKeysIn, sceneOf } from './godot-scene.ts';
import { isGdScriptFile, isPluginFile, libraryOf } from './library.ts';
import { Links, requiredPathsOf, trackRoots } from './links.ts';
import { newRoots } from './new-scene.ts';
import { type Writing, kindOf, writeNodes } from './node-writer.ts';
import { keysUsedBy, originalSource } from './original.ts';
import { DEFINITION, type Origin } from './read.ts';
import { NewResources, nodeSourceOf, scriptFileName, skeletonFor } from './resources.ts';
import { restoredLinks } from './restore.ts';
import { SectionEdit } from './section-edit.ts';

const BLANK: Base & TextFile = { name: '', text: '[gd_scene format=3]\n', ids: [], scratch: true };

interface Written {
  readonly text: string;
  /** Why the text must not be saved. */
  readonly faults: readonly string[];
}

/** By kind of section: the attributes that hold a node's path. */
const NODE_ATTRIBUTES = new Map([
  ['connection', ['from', 'to']],
  ['editable', ['path']],
]);

/**
 * Updates the node paths in a connection or an editable instance, and drops it if a node is deleted. An
 * animation track is updated too, but refuses the deletion.
 */
function followNodes(section: Section, writing: Writing, roots: readonly string[]): SectionEdit[] {
  const { scene, links } = writing;
  const edit = new SectionEdit(scene.file.text, section);
  for (const key of NODE_ATTRIBUTES.get(section.tag) ?? []) {
    const before = attributeOf(section, key) ?? '.';
    const after = links.follow(before);
    if (after === undefined) return [];
    if (after !== before) edit.setAttribute(key, quote(after));
  }
  const track = (text: string): string => {
    const known = roots.filter((root) => links.resolves(text, root));
    const [after = text, ...rest] = new Set(
      known.map((root) => links.retarget(text, root, links.follow(root) ?? root) ?? ''),
    );
    if (after === text && rest.length === 0) return text;
    if (!after || rest.length > 0)
      writing.refuse(
        `The ${attributeOf(section, 'type')} at line ${section.line} names ${text}. Change that in Godot first.`,
      );
    return after || text;
  };
  if (section.tag === 'sub_resource')
    for (const field of section.entries) edit.change(field, mapCalls(field.value, 'NodePath', track));
  return [edit];
}

/** The nodes take the place of the old ones. Unless any has moved, each stays just where it was. */
function assemble(
  writing: Writing,
  nodes: readonly SectionEdit[],
  oldOrder: readonly Section[],
  links: readonly string[],
): string {
  const { scene, lineEnd, resources } = writing;
  const { sections, file } = scene;
  const isStill =
    nodes.length === oldOrder.length && nodes.every(({ section }, at) => section === oldOrder[at]);
  const ordered = isStill
    ? nodes.toSorted((first, second) => first.section.from - second.section.from)
    : nodes;
  const printed = ordered.map((edit) => edit.print(lineEnd));
  const roots = trackRoots(scene);
  const lastOf = (...tags: string[]): Section | undefined =>
    sections.findLast(({ tag }) => tags.includes(tag));
  const [lastExternal, lastResource] = [
    lastOf('gd_scene', 'ext_resource'),
    lastOf('gd_scene', 'ext_resource', 'sub_resource'),
  ];
  const lastNode = lastOf('node') ?? lastResource;
  const pending = printed.values();
  const pieces = sections.map((section) => {
    if (section.tag === 'node') return pending.next().value ?? '';
    return followNodes(section, writing, roots)[0]?.print(lineEnd) ?? '';
  });
  const rest = [...pending].join('');
  const usedBefore = new Set(sections.flatMap(keysUsedBy));
  const everything = [...pieces, rest, ...resources.embedded].join('');
  const lastLink = lastOf('node', 'connection') ?? lastNode;
  const body = sections.map((section, at) => {
    const id = attributeOf(section, 'id');
    const isDropped =
      section.tag === 'ext_resource' &&
      usedBefore.has(resourceKey(section, id)) &&
      !everything.includes(`ExtResource(${quote(id!)})`) &&
      !resourceKeysIn(everything).includes(resourceKey(section, id));
    const gap = section.tag === 'gd_scene' && resources.external.length > 0 ? lineEnd : '';
    return [
      // The space above it stays if it is more than its own line's.
      isDropped ? file.text.slice(section.lead, section.from).replace(/(\r\n?|\n)[ \t]*$/, '') : pieces[at],
      section === lastExternal ? gap + resources.external.map((line) => lineEnd + line).join('') : '',
      section === lastResource ? resources.embedded.map((lines) => lineEnd + lineEnd + lines).join('') : '',
      section === lastNode ? rest : '',
      section === lastLink ? links.filter((link) => !everything.includes(link)).join('') : '',
    ].join('');
  });
  return body.join('') + file.text.slice(sections.at(-1)!.end);
}

function treeFaults(trees: readonly Tree[], definitions: ReadonlyMap<Id, Origin>): string[] {
  const kept = new Set(trees.map(({ id }) => id));
  return [
    ...trees.flatMap(({ id, name, root }) => {
      if (!definitions.has(id))
        return 'A new tree needs a scene of its own. Make it in Godot, and open it with this one.';
      if (definitions.get(id)!.name !== name)
        return 'A tree is named after its scene’s file. Rename that in Godot.';
      return root ? [] : 'A tree in a scene cannot be without its top node.';
    }),
    ...[...definitions].flatMap(([id, { name }]) =>
      kept.has(id) ? [] : `Remove "${name}" from its scene in Godot.`,
    ),
  ];
}

function patch(
  trees: readonly Tree[],
  base: Base & TextFile,
  header: Header,
  others: readonly TextFile[],
): Written {
  const scene = sceneOf(base) as GodotScene;
  const library = libraryOf([base, ...others]);
  const origins = (JSON.parse(base.memo ?? '[]') as Origin[]).map(
    (origin, at) => [base.ids[at]!, origin] as const,
  );
  const definitions = new Map(origins.filter(([, { type }]) => type === DEFINITION));
  const steps = origins.filter(([id]) => !definitions.has(id));
  const faults = base === BLANK ? [] : treeFaults(trees, definitions);
  if (faults.length > 0 || (scene.nodes.size === 0 && trees.length === 0)) return { text: base.text, faults };

  const old = oldNodes(
    scene,
    steps.map(([, origin]) => origin),
  );
  const olds = new Map(steps.map(([id, { path }]) => [id, old.get(path)!]));
  const tops = new Map(
    base === BLANK ? [] : trees.map((tree): [Old, Tree] => [old.get(definitions.get(tree.id)!.path)!, tree]),
  );
  const oldRoot = old.get('.');
  const placed = inOrder<Placed>(arrange({ oldRoot, olds, tops, newRoots: oldRoot ? [] : newRoots(trees) }));
  const nodes = placed.flatMap(({ node }) => node ?? []);
  const [links, lineEnd] = [new Links(old, placed), /\r\n?|\n/.exec(base.text)?.[0] ?? '\n'];
  const writing: Writing = {
    scene,
    library,
    header,
    lineEnd,
    links,
    isNew: !!base.scratch,
    resources: new NewResources(scene, lineEnd),
    oldUses: groupBy([...olds.values()], ({ origin }) => kindOf(origin!)),
    uses: groupBy(nodes, kindOf),
    originals: groupBy(
      trees.flatMap((tree) => [...nodesOf(tree).values()].flatMap(({ node }) => (node.original ? node : []))),
      kindOf,
    ),
    refuse: (reason) => void faults.push(reason),
  };
  const requiredPaths = requiredPathsOf(library).get(scene) ?? new Map<string, string>();
  const structural = [
    ...placed.flatMap(placedFaults),
    ...[...old.values()].flatMap((item) => oldFaults(item, links, requiredPaths)),
  ];
  const oldOrder = oldRoot ? inOrder<Old>(oldRoot).flatMap(({ written }) => written?.section ?? []) : [];
  const text = assemble(writing, writeNodes(placed, writing), oldOrder, restoredLinks(placed, writing));
  return { text, faults: [...structural, ...faults] };
}

function written(
  trees: readonly Tree[],
  base: Base = BLANK,
  header: Header = {},
  others: readonly TextFile[] = [],
): Written {
  const file = base as Base & TextFile;
  if (isGdScriptFile(file) || isPluginFile(file))
    return {
      text: base.text,
      faults: trees.length > 0 ? [`${withoutFolder(file.name)} cannot hold a tree.`] : [],
    };
  const isBlank = (sceneOf(file) as GodotScene).sections.length === 0;
  if (trees.length === 0 && (isBlank || base === BLANK))
    return { text: isBlank ? base.text : '', faults: [] };
  const result = patch(trees, isBlank ? BLANK : file, header, others);
  return base !== BLANK && base.scratch && result.faults.length > 0
    ? patch(trees, BLANK, header, others)
    : result;
}

export function writeScene(
  trees: readonly Tree[],
  base?: Base,
  header?: Header,
  others?: readonly TextFile[],
): string {
  return written(trees, base, header, others).text;
}

export function unwritable(
  trees: readonly Tree[],
  header: Header,
  base?: Base,
  others?: readonly TextFile[],
): string[] {
  const nodes = trees.flatMap(({ root }) => (root ? inOrder<TreeNode>(root) : []));
  return [...nodes.flatMap(nodeFaults), ...written(trees, base, header, others).faults];
}

/** A script for each of the user's nodes that no open file accounts for. */
export function skeletons(project: Project, others: readonly TextFile[]): TextFile[] {
  const [scene, library] = [sceneOf(BLANK) as GodotScene, libraryOf([BLANK, ...others])];
  const nodes = newRoots(project.trees).flatMap((root) => inOrder<TreeNode>(root));
  const lacking = [...groupBy(nodes, kindOf).values()].filter(
    (uses) => !nodeSourceOf(uses[0]!, scene, library)?.path && !uses.some(originalSource),
  );
  const byFile = groupBy(lacking.flat(), scriptFileName);
  return [...byFile].map(([name, uses]) => ({ name, text: skeletonFor(uses, project, library) }));
}
