// Loads saved scenes in Godot, with stand-ins for whatever they name, and compares the nodes that it makes.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { MANIFEST, load } from '../../reference/beehave-corpus.ts';
import type { Scene } from '../../src/app/session/scene/scene.ts';
import { beehave } from '../../src/dialects/beehave/dialect.ts';
import { beehaveScene } from '../../src/dialects/beehave/format/format.ts';
import { sceneOf } from '../../src/dialects/beehave/format/godot-scene.ts';
import { stemOf } from '../../src/dialects/beehave/format/paths.ts';
import {
  VERSIONS,
  applyAll,
  applySound,
  editLists,
  filesOf,
  marked,
  open,
} from '../../src/dialects/beehave/format/testing/round-trip.ts';
import {
  CAPTAIN,
  FORAGER,
  GUARD,
  PATROL,
  SCRIPTS,
} from '../../src/dialects/beehave/format/testing/samples.ts';
import { pluginFile } from '../../src/dialects/beehave/testing/build.ts';
import { attributeOf } from '../../src/dialects/shared/godot-syntax.ts';
import { parseValue } from '../../src/dialects/shared/godot-values.ts';
import { toScript } from '../../src/files/convert.ts';
import type { PortValue } from '../../src/model/ports.ts';
import type { TreeNode } from '../../src/model/project.ts';
import type { TextFile } from '../../src/model/text-file.ts';
import { GODOT } from './testing/godot.ts';

/** A node as Godot made it. `links` and `signals` give their targets' marks. */
interface Loaded {
  name: string;
  script: string;
  scene: string;
  description: string;
  mark: number;
  links: Record<string, number>;
  weights: Record<string, number>;
  values: Record<string, unknown>;
  signals: number[];
  children: Loaded[];
}

/** Takes any property, as the script that it stands for would take its own. Like beehave's, it loses early weights. */
const STAND_IN = `extends Node
enum { SUCCESS, FAILURE, RUNNING }
var stored: Dictionary = {}
func _set(key: StringName, value: Variant) -> bool:
	if key in ["script", "name", "editor_description"] or key.begins_with("metadata/"):
		return false
	if key == "use_weights" and value and get_child_count() == 0:
		for other: String in stored.keys():
			if other.begins_with("Weights/"):
				stored.erase(other)
	stored[String(key)] = value
	return true
func tick(_actor: Node, _blackboard: Blackboard) -> int:
	return SUCCESS
`;

const DUMP = `extends SceneTree
func mark(node: Object) -> int:
	return node.get_meta("mark", 0) if node else 0
func dump(node: Node) -> Dictionary:
	var script: Script = node.get_script()
	var links: Dictionary = {}
	var weights: Dictionary = {}
	var stored: Dictionary = node.get("stored") if "stored" in node else {}
	for key: String in stored:
		var value: Variant = stored[key]
		if key.begins_with("Weights/"):
			weights[key.trim_prefix("Weights/")] = value
		elif value is Node or (value is NodePath and not value.is_empty()):
			links[key] = mark(value if value is Node else node.get_node_or_null(value))
	return {
		"name": node.name, "scene": node.scene_file_path, "description": node.editor_description,
		"script": (script.resource_name if script.resource_name else script.resource_path) if script else "",
		"mark": mark(node), "links": links, "weights": weights, "values": stored, "children": node.get_children().map(dump),
		"signals": node.get_incoming_connections().map(func(link: Dictionary) -> int: return mark(link["signal"].get_object())),
	}
func _init() -> void:
	var all: Dictionary = {}
	for path: String in JSON.parse_string(FileAccess.get_file_as_string("res://scenes.json")):
		var root: Node = (load("res://" + path) as PackedScene).instantiate()
		all[path] = dump(root)
		root.free()
	FileAccess.open("res://loaded.json", FileAccess.WRITE).store_string(JSON.stringify(all))
	quit()
`;

const CLASSES =
  'list=[{"base": &"Node", "class": &"Blackboard", "icon": "", "is_abstract": false, "is_tool": false, "language": &"GDScript", "path": "res://board.gd"}]';

function standIn(path: string) {
  if (path.endsWith('.gd')) return STAND_IN;
  return `[gd_scene format=3]\n[ext_resource type="Script" path="res://any.gd" id="1"]\n[node name="Any" type="Node"]\nscript = ExtResource("1")\n`;
}

/** Models, textures and sounds cannot be made up, so those that a scene names become blank resources and scenes. */
function withoutAssets({ name, text }: TextFile): TextFile {
  const blank = (line: string, type: string) =>
    /\.(gd|tscn)"/.test(line)
      ? line
      : line
          .replace(/type=".*?"/, 'type="Resource"')
          .replace(/ path=".*?"/, ` path="res://blank.${type === 'PackedScene' ? 'tscn' : 'tres'}"`);
  return { name, text: text.replaceAll(/^\[ext_resource type="(.*?)".*/gm, blank) };
}

function loadInGodot(scenes: readonly TextFile[], others: readonly TextFile[] = []) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-godot-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const named = [...scenes, ...others]
    .flatMap(({ text }) => [...text.matchAll(/res:\/\/([^"\\]+\.(?:gd|tscn))/g)])
    .map(([, path]) => ({ name: path!, text: standIn(path!) }));
  const own = Object.entries({
    'project.godot': 'config_version=5\n',
    '.godot/global_script_class_cache.cfg': CLASSES,
    'board.gd': 'class_name Blackboard extends Node\n',
    'any.gd': STAND_IN,
    'blank.tres': '[gd_resource type="Resource" format=3]\n[resource]\n',
    'dump.gd': DUMP,
    'scenes.json': JSON.stringify(scenes.map(({ name }) => name)),
  }).map(([name, text]) => ({ name, text }));
  for (const { name, text } of [...named, ...own, ...others, ...scenes]) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const run = spawnSync(GODOT, ['--headless', '--path', folder, '--script', 'dump.gd', '--quit-after', '1'], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 200_000,
  });
  if (run.error)
    throw new Error(`Godot 4 could not be run as "${GODOT}". Set GODOT_PATH.`, { cause: run.error });
  expect(
    run.stderr.split('\n').filter((line) => /Parse Error|Failed loading|SCRIPT ERROR/.test(line)),
  ).toEqual([]);
  return JSON.parse(readFileSync(join(folder, 'loaded.json'), 'utf8')) as Record<string, Loaded>;
}

const allOf = (node: Loaded): Loaded[] => [node, ...node.children.flatMap(allOf)];

/** Whether Godot's node is ours, with the same children in the same order. */
function matches(node: TreeNode, loaded: Loaded): boolean {
  const unnumbered = (name: string) => name.replace(/\d+$/, '');
  if (node.label && unnumbered(node.label) !== unnumbered(loaded.name)) return false;
  if ((node.comment ?? '') !== loaded.description) return false;
  if (node.type === 'instance') return stemOf(loaded.scene) === node.name;
  // A placeholder for a missing script is no script to Godot.
  if (loaded.script && stemOf(loaded.script) !== (node.name ?? node.type)) return false;
  const isHeld = ({ name, value }: PortValue) =>
    name === 'weight' || value.includes('(') || isDeepStrictEqual(loaded.values[name], parseValue(value));
  if (loaded.script && beehave.nodeTypes.get(node.type)?.ports?.length && !(node.ports ?? []).every(isHeld))
    return false;
  const steps = loaded.children.filter(({ name }) => name !== 'Swing');
  const hasWeight = (child: TreeNode, at: number) =>
    !node.type.endsWith('_random') ||
    child.ports?.find(({ name }) => name === 'weight')?.value ===
      new Map(Object.entries(loaded.weights)).get(steps[at]!.name)?.toString();
  return (
    steps.length === node.children.length &&
    node.children.every((child, at) => matches(child, steps[at]!) && hasWeight(child, at))
  );
}

function checkInGodot(scene: TextFile, others: readonly TextFile[], samples: number) {
  const original = marked(withoutAssets(scene));
  const start = open(original, ...others);
  const edited = fc
    .sample(editLists, { numRuns: samples * 8, seed: 9 })
    .map((list) => applyAll(start, list))
    .map((document, at) => ({ document, name: `edited${at}.tscn`, text: filesOf(document)[0]!.text }))
    .filter(({ text }) => text !== original.text)
    .slice(0, samples);
  expect(edited).toHaveLength(samples);
  const loaded = loadInGodot([original, ...edited], others.map(withoutAssets));
  const before = new Map(allOf(loaded[original.name]!).map((node) => [node.mark, node]));
  const treeMarks = (root: Loaded, top: TreeNode) =>
    allOf(allOf(root).find((node) => matches(top, node))!).map(({ mark }) => mark);
  const ownTrees = ({ project, sources }: typeof start) =>
    project.trees.filter(({ id }) => sources[0]!.ids.includes(id));
  const inTrees = new Set(ownTrees(start).flatMap(({ root }) => treeMarks(loaded[original.name]!, root!)));
  for (const { document, name } of edited) {
    const nodes = allOf(loaded[name]!);
    for (const { root } of ownTrees(document))
      expect(
        nodes.some((node) => matches(root!, node)),
        name,
      ).toBe(true);
    const after = new Map(nodes.map((node) => [node.mark, node]));
    for (const [mark, was] of before) {
      const now = after.get(mark);
      if (mark === 0 || (!now && inTrees.has(mark))) continue;
      expect(now?.signals.filter(Boolean)).toEqual(was.signals.filter((from) => from && after.has(from)));
      for (const [key, target] of Object.entries(now!.links))
        if (was.links[key]) expect(target).toBe(was.links[key]);
    }
  }
}

test.each([
  ['a game scene', GUARD, [PATROL]],
  ['an inherited scene', CAPTAIN, [GUARD, PATROL]],
])('Godot loads %s as edited', (_, scene, others) => checkInGodot(scene, others, 8));

test('Godot loads what each version’s edits leave without errors, as the canvas shows it', () => {
  const edited = VERSIONS.flatMap(({ version, lacks }, seed) =>
    fc.sample(editLists, { numRuns: 15, seed }).map((list, at) => {
      const document = applySound(open(FORAGER, pluginFile(version)), list);
      return { name: `${version}/${at}.tscn`, text: filesOf(document)[0]!.text, document, lacks };
    }),
  );
  const loaded = loadInGodot(edited);
  for (const { name, text, document, lacks } of edited) {
    expect(lacks.filter((part) => text.includes(part))).toEqual([]);
    expect(matches(document.project.trees[0]!.root!, loaded[name]!), text).toBe(true);
  }
});

/** Without its base, an inherited scene's nodes have no parents. */
const inherits = (file: TextFile) =>
  [...(sceneOf(file) as Scene).nodes.values()].some(
    ({ section, path }) => path === '.' && attributeOf(section, 'instance'),
  );

test.each(MANIFEST.map(({ file }) => load(file)).filter((file) => !inherits(file)))(
  'Godot loads $name as edited',
  (file) => checkInGodot(file, [], 4),
);

test('Godot loads a new project’s scene, with its skeleton scripts', () => {
  const { project } = open(GUARD, PATROL, ...SCRIPTS);
  const { file, sideFiles } = toScript({ project, sources: [] }, beehave, beehaveScene, 'ai/new.tscn');
  const scripts = sideFiles!.map(({ name, text }) => ({ name: `ai/${name}`, text }));
  expect(matches(open(file!).project.trees[0]!.root!, loadInGodot([file!], scripts)[file!.name]!)).toBe(true);
});
