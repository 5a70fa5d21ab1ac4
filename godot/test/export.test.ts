import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { zipAddon } from '../../src/app/live/addon-zip.ts';
import { godot } from './testing/godot.ts';
import { projectText, task } from './testing/projects.ts';

const ADDON = unzipSync(zipAddon());

const preset = (name: string, filter: string, at: number) => `[preset.${at}]
name="${name}"
platform="Linux"
runnable=false
export_filter="scenes"
export_files=PackedStringArray("res://main.tscn")
include_filter="${filter}"
exclude_filter=""
[preset.${at}.options]
`;

/** Its scene names the tree only by its path, like one that was written by hand. */
const GAME = {
  'project.godot': 'config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n',
  'export_presets.cfg': preset('Scenes', '', 0) + preset('Filtered', 'addons/tickwood/*, *.tickwood.json', 1),
  'ai/owl.tickwood.json': projectText({ type: 'tree', name: 'Call' }),
  'ai/calls.tickwood.json': projectText(null, { trees: [{ name: 'Call', root: task('Hoot') }] }),
  'owl.gd': `extends Node
func task_hoot(_task: TickwoodTask) -> Tickwood.Status:
	printerr("hoot")
	return Tickwood.Status.SUCCEEDED
`,
  'main.tscn': `[gd_scene format=3]
[ext_resource type="Script" path="res://owl.gd" id="owl"]
[ext_resource type="Script" path="res://addons/tickwood/tickwood_agent.gd" id="agent"]
[node name="Owl" type="Node"]
script = ExtResource("owl")
[node name="Agent" type="Node" parent="."]
script = ExtResource("agent")
file = "res://ai/owl.tickwood.json"
libraries = PackedStringArray("res://ai/calls.tickwood.json")
`,
  'save.gd': `@tool
extends SceneTree
func _initialize() -> void:
	await process_frame
	while EditorInterface.get_resource_filesystem().is_scanning():
		await process_frame
	EditorInterface.open_scene_from_path("res://main.tscn")
	for frame in 10:
		await physics_frame
	for property in EditorInterface.get_edited_scene_root().get_node("Agent").get_property_list():
		if property["name"] == "tree":
			printerr("Trees: ", property["hint_string"])
	EditorInterface.save_scene_as("res://main.tscn", false)
	quit()
`,
};

function stageGame() {
  const folder = mkdtempSync(join(tmpdir(), 'tickwood-export-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const game = join(folder, 'game');
  for (const [name, content] of Object.entries({ ...ADDON, ...GAME })) {
    mkdirSync(dirname(join(game, name)), { recursive: true });
    writeFileSync(join(game, name), content);
  }
  const edit = (...args: string[]) => godot(['--headless', '--path', game, ...args]);
  edit('--import');
  /** What the exported game prints as errors. It runs outside the project, so it has only its pack. */
  const exportAndPlay = (name: string) => {
    const pack = join(folder, `${name}.pck`);
    edit('--export-pack', name, pack);
    return godot([
      '--headless',
      '--path',
      folder,
      '--main-pack',
      pack,
      '--fixed-fps',
      '60',
      '--quit-after',
      '5',
    ]);
  };
  return { edit, exportAndPlay, read: (name: string) => readFileSync(join(game, name), 'utf8') };
}

test('scripts.tres lists every script of the add-on but those for beehave', () => {
  const list = strFromU8(ADDON['addons/tickwood/scripts.tres']!);
  const used = [...list.matchAll(/path="(.*)" id="(.*)"/g)].filter(([, , id]) => list.includes(`("${id}")`));
  const scripts = Object.keys(ADDON).filter((name) => name.endsWith('.gd') && !name.includes('/beehave/'));
  expect(used.map(([, path]) => `addons/tickwood/${path}`).toSorted()).toEqual(scripts.toSorted());
});

test('a scene that Godot has saved exports with its tree and the add-on, and any other with the filter', () => {
  const { edit, exportAndPlay, read } = stageGame();
  expect(exportAndPlay('Scenes')).toContain('Parse Error');
  expect(exportAndPlay('Filtered')).toMatch(/^(hoot\n)+$/);
  const printed = edit('--editor', '-s', 'res://save.gd');
  expect(printed).toContain('Trees: Root,Call');
  expect(printed).not.toMatch(/hoot|SCRIPT ERROR|Tickwood:/);
  expect(read('main.tscn')).toContain('path="res://ai/owl.tickwood.json"');
  expect(exportAndPlay('Scenes')).toMatch(/^(hoot\n)+$/);
});
