import type { IdSource, ParsedFile, Span } from '../../../model/dialect.ts';
import { patched } from '../../../model/edits/update.ts';
import { type Header, headerOf } from '../../../model/header.ts';
import type { PortValue } from '../../../model/ports.ts';
import { InputError } from '../../../model/problem.ts';
import type { Id, Json, KeyDeclaration, TaskDeclaration, Tree, TreeNode } from '../../../model/project.ts';
import { type TextFile, withoutFolder } from '../../../model/text-file.ts';
import { VERSION_SETTING } from '../version.ts';
import { WEIGHT } from '../nodes/record.ts';
import { type FoundNode, foundBelow, meaningOf, scriptLayer, treesByScene } from './find-trees.ts';
import type { GdScriptKind } from './gdscript.ts';
import { type InstancedNode, instantiate, layerIn, propertiesOf, wayTo } from './instantiate.ts';
import { type Library, type Meaning, isPluginFile, isGdScriptFile, libraryOf } from './library.ts';
import { entryOf, instanceLayer, rootTreeName, treeNames, unopenedName } from './names.ts';
import { joinPath, relativePath, stemOf } from './paths.ts';
import { DESCRIPTION, WEIGHTS, isPort, portName } from './properties.ts';
import { type NodeSection, type GodotScene, sceneOf } from './godot-scene.ts';
import { callsIn, dictionaryEntries, parseValue, unquote } from '../../shared/godot-values.ts';

/** How a definition or a node was read. The writer goes by this, since the other files may have changed since. */
export interface Origin extends Pick<TreeNode, 'type' | 'name' | 'label' | 'comment' | 'ports'> {
  /** Its node path. A definition has its top node's. */
  readonly path: string;
  /** The file that makes it, if that is another. */
  readonly inheritedFrom?: string;
  /** The names of all its children, whether or not they are part of the tree. */
  readonly childNames: readonly string[];
}

export const DEFINITION = 'definition';
export const GUESSED = 'Its kind is a guess.';

export const TYPES: Record<GdScriptKind, string> = {
  action: 'task',
  condition: 'task',
  composite: 'custom_composite',
  decorator: 'custom_decorator',
};

function declarationOf(name: string, meaning: Meaning): TaskDeclaration | undefined {
  if (!('exports' in meaning)) return undefined;
  const ports = new Map(meaning.exports.map((port) => [port.name, { ...port, name: portName(port.name) }]));
  return patched<TaskDeclaration>(
    { name, kind: meaning.kind, parameters: [], ports: [...ports.values()] },
    { description: meaning.description },
  );
}

function guess(path: string, mostChildren: number): TaskDeclaration {
  const words = stemOf(path)
    .replaceAll(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase();
  const asks = /(^|_)(is|has|can|should|condition)(_|$)/.test(words) || /\/conditions?\//i.test(path);
  let kind: GdScriptKind = asks ? 'condition' : 'action';
  if (mostChildren > 0)
    kind = mostChildren > 1 || /composite|sequence|selector/i.test(path) ? 'composite' : 'decorator';
  const description = `${GUESSED} Open ${withoutFolder(path)} too, or the project’s folder, to settle it.`;
  return { name: stemOf(path), kind, description, parameters: [] };
}

/** The script or scene file that one of the user's own nodes is named after. */
function fileOf(made: InstancedNode): string {
  return scriptLayer(made)?.script!.path ?? made.layers[0]!.instance!.path;
}

/** Properties that the scene sets on nodes inside an instance, named as Godot names them: `Path/Node:property`. */
function innerPorts(overrides: readonly NodeSection[], { path }: FoundNode): PortValue[] {
  return overrides
    .filter((node) => path === '.' || node.path.startsWith(`${path}/`))
    .flatMap((node) =>
      node.section.entries
        .filter(({ key }) => isPort(key))
        .map(({ key, value }) => ({ name: `${relativePath(path, node.path)}:${key}`, value })),
    );
}

/** JSON has no infinity, but the largest number is ordered as it is. A value that cannot be read stays text. */
function initialValue(text: string): Json {
  if (/^(-?inf|inf_neg)$/.test(text)) return text === 'inf' ? Number.MAX_VALUE : -Number.MAX_VALUE;
  const value = parseValue(text);
  return value === undefined ? text : value;
}

function blackboardOf(top: FoundNode, scene: GodotScene, library: Library): KeyDeclaration[] {
  const [link] = callsIn(propertiesOf(top.made.layers).get('blackboard'), 'NodePath');
  const board = link ? wayTo(instantiate(scene, library)!, joinPath(top.path, link)).at(-1)! : undefined;
  if (!board || meaningOf(board, library).kind !== 'blackboard') return [];
  const entries = dictionaryEntries(propertiesOf(board.layers).get('blackboard') ?? '');
  const values = new Map(entries.map(([key, text]) => [unquote(key) ?? key, initialValue(text)]));
  return [...values].map(([key, value]) => ({ key, value }));
}

function readTrees(scene: GodotScene, library: Library, nextId: IdSource): ParsedFile {
  const tops = treesByScene(library).get(scene)!;
  const mostChildren = new Map<string, number>();
  for (const { made, children, isReference } of tops.flatMap(foundBelow))
    if (!isReference)
      mostChildren.set(fileOf(made), Math.max(children.length, mostChildren.get(fileOf(made)) ?? 0));
  const tasks = new Map<string, TaskDeclaration>();
  const spans = new Map<Id, Span>();
  const origins: Origin[] = [];
  const overrides = [...scene.nodes.values()].filter(({ isOverride }) => isOverride);

  const identify = ({ made, isReference }: FoundNode): Pick<TreeNode, 'type' | 'name'> => {
    if (isReference) {
      const opened = made.of && rootTreeName(made.of, library);
      return { type: 'instance', name: opened ?? unopenedName(instanceLayer(made)!.instance!.path, library) };
    }
    const [meaning, file] = [meaningOf(made, library), fileOf(made)];
    if (meaning.kind === 'builtIn') return { type: meaning.type };
    const task = declarationOf(stemOf(file), meaning) ?? guess(file, mostChildren.get(file)!);
    tasks.set(task.name, task);
    return { type: TYPES[task.kind as GdScriptKind], name: task.name };
  };

  const trees = tops.map((top): Tree => {
    const name = treeNames(library).get(top)!;
    let position = 0;
    const claim = ({ made, path }: FoundNode, fields: Omit<Origin, 'path' | 'childNames'>): Id => {
      const id = nextId(name, position++);
      const section = layerIn(made, scene)?.section;
      if (section) spans.set(id, { from: section.from, to: section.end, line: section.line });
      origins.push({ ...fields, path, childNames: made.children.map((child) => child.name) });
      return id;
    };
    const toNode = (found: FoundNode, weight?: string): TreeNode => {
      const { made, isReference } = found;
      // There is no such layer if the scene that defines the node is not open, or no longer has it.
      const maker = made.layers.findLast(({ isOverride }) => !isOverride);
      const properties = propertiesOf(
        isReference ? made.layers.slice(made.layers.indexOf(maker!)) : made.layers,
      );
      const ports = [
        ...[...properties].flatMap(([key, value]) => (isPort(key) ? { name: portName(key), value } : [])),
        ...(isReference ? innerPorts(overrides, found) : []),
        ...(weight === undefined ? [] : [{ name: WEIGHT.name, value: weight }]),
      ];
      const fields = patched<Pick<Origin, 'type' | 'label' | 'comment' | 'ports'>>(identify(found), {
        label: made.name,
        comment: unquote(properties.get(DESCRIPTION)) || undefined,
        ports: ports.length > 0 ? ports : undefined,
      });
      const inheritedFrom =
        maker?.scene === scene ? undefined : withoutFolder(maker?.scene.file.name ?? 'another scene');
      const id = claim(found, { ...fields, inheritedFrom });
      const children = found.children.map((child) =>
        toNode(child, properties.get(WEIGHTS + child.made.name)),
      );
      return { id, ...fields, args: [], children };
    };
    return { id: claim(top, { type: DEFINITION, name }), name, root: toNode(top), loose: [] };
  });

  const entry = tops.find((top) => top === entryOf(library));
  // A project has one blackboard, and another tree's keys would change how the entry runs.
  const keys = entry ? blackboardOf(entry, scene, library) : [];
  const header = headerOf({
    entry: entry && treeNames(library).size > 1 ? treeNames(library).get(entry) : undefined,
    tasks: [...tasks.values()],
    blackboard: keys.length > 0 ? keys : undefined,
  });
  return { trees, spans, header, memo: JSON.stringify(origins) };
}

function supportHeader(file: TextFile, library: Library): Header {
  if (isPluginFile(file)) {
    const version =
      /^name\s*=\s*"beehave"/im.test(file.text) && /^version\s*=\s*"(.+)"/m.exec(file.text)?.[1];
    return version ? { settings: [{ name: VERSION_SETTING.name, value: version }] } : {};
  }
  const task = library.isBuiltIn(file)
    ? undefined
    : declarationOf(stemOf(file.name), library.meaningOfFile(file));
  return { tasks: task ? [task] : [] };
}

export function readScene(file: TextFile, nextId: IdSource, others: readonly TextFile[] = []): ParsedFile {
  const library = libraryOf([file, ...others]);
  if (isGdScriptFile(file) || isPluginFile(file))
    return { trees: [], spans: new Map(), header: supportHeader(file, library) };
  const scene = sceneOf(file);
  if (scene instanceof InputError) throw scene;
  return readTrees(scene, library, nextId);
}
