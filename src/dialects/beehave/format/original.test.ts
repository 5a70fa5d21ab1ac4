import { expect, test } from 'vitest';
import type { Document } from '../../../files/document.ts';
import { withOriginals } from '../../../files/originals.ts';
import { edited, open, reload, retyped, save, stored } from '../../../files/testing/documents.ts';
import { branchesToPaste, clipBranches, pasteBranches } from '../../../model/edits/clipping.ts';
import { insertBranches, moveBranches, removeBranches } from '../../../model/edits/structure.ts';
import { readProjectJson } from '../../../model/json/read.ts';
import { writeProjectJson } from '../../../model/json/write.ts';
import { allNodes } from '../../../model/lookup.ts';
import type { Id } from '../../../model/project.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { beehave } from '../dialect.ts';
import { GUARD } from './testing/samples.ts';

const SCENE: TextFile = {
  ...GUARD,
  text: GUARD.text
    .replace(
      'id="9"]\n',
      '$&[ext_resource type="Texture2D" uid="uid://cicon" path="res://bed.png" id="10"]\n',
    )
    .replace(
      '[node name="Guard"',
      '[sub_resource type="AtlasTexture" id="Atlas_1"]\natlas = ExtResource("10")\n\n$&',
    )
    .replace('PackedStringArray("after")]', 'PackedStringArray("after") groups=["calm"]]')
    .replace(
      ':wait_time")\n\n[node name="Alarm"',
      ':wait_time")\nicon = SubResource("Atlas_1")\nplain = ExtResource("10")\nmetadata/mood = 1\nunique_name_in_owner = true\n\n[node name="Alarm"',
    ),
};

const find = ({ project }: Document, label: string) =>
  allNodes(project).find(({ node }) => node.label === label)!;
const placeOf = (label: string, document: Document) => {
  const { parent, position } = find(open([SCENE]), label);
  return { kind: 'child', parent: find(document, parent!.node.label!).node.id, position } as const;
};
const detach = (label: string, document = open([SCENE])) =>
  edited(document, (project) =>
    moveBranches(project, beehave, [find(document, label).node.id], {
      kind: 'loose',
      tree: project.trees[0]!.id,
    }),
  );
const putBack = (label: string, document: Document) =>
  edited(document, (project) =>
    moveBranches(project, beehave, [find(document, label).node.id], placeOf(label, document)),
  );
const linesOf = ([scene]: readonly TextFile[]) => scene!.text.split(/\r?\n/).filter(Boolean).toSorted();

test.each(['Sees', 'Rest', '巡回 route'])('%s is put back whole after a save and a restart', (label) => {
  const saved = save(detach(label), [SCENE]);
  expect(saved[0]!.text).not.toContain(`name="${label}"`);
  expect(save(open(saved), saved)).toEqual(saved);
  for (const document of [open(saved), stored(open(saved)), reload(detach(label), saved, saved)]) {
    expect(linesOf(save(putBack(label, document), saved))).toEqual(linesOf([SCENE]));
    expect(linesOf(save(stored(putBack(label, document)), saved))).toEqual(linesOf([SCENE]));
  }
});

test('one of beehave’s own nodes is put back with its script as it was declared', () => {
  const scene = {
    ...GUARD,
    text: GUARD.text.replaceAll(/.*(Swing|tracks|NodePath\("(..\/Fight|%)).*\n/g, ''),
  };
  const saved = save(detach('Fight', open([scene])), [scene]);
  const restored = save(putBack('Fight', open(saved)), saved);
  expect(linesOf(restored)).toEqual(
    linesOf([scene])
      .filter((line) => !line.startsWith(';'))
      .map((line) => line.replace(' unique_id=13', '')),
  );
});

test('resources that Godot has dropped meanwhile return, under free ids', () => {
  const [scene, companion] = save(detach('Rest'), [SCENE]);
  const text = scene!.text
    .replace(/\[sub_resource type="Atlas.*\n.*\n/, '')
    .replace('path="res://bed.png"', 'path="res://other.png"');
  const files = [{ ...scene!, text: text.replaceAll('"7"', '"9"').replaceAll('\n', '\r\n') }, companion!];
  const after = save(putBack('Rest', open(files)), files);
  expect(after[0]!.text).not.toMatch(/[^\r]\n/);
  expect(linesOf(after)).toEqual(
    expect.arrayContaining([
      '[ext_resource type="Script" path="res://ai/rest.gd" id="9_"]',
      'script = ExtResource("9_")',
      expect.stringMatching(/path="res:\/\/bed.png"/),
      '[sub_resource type="AtlasTexture" id="Atlas_1"]',
    ]),
  );
});

test('a loose leaf keeps its script when the scene’s text is edited', () => {
  const typed = retyped(detach('Sees'), (text) => `${text}; Mine\n`);
  expect(linesOf(save(putBack('Sees', typed), [SCENE]))).toEqual(
    linesOf([{ ...SCENE, text: `${SCENE.text}; Mine` }]),
  );
});

test('a new leaf shares the script of a loose one', () => {
  const saved = save(detach('Sees'), [SCENE]);
  const leaf = { id: 'new' as Id, type: 'task', name: 'sees_player', args: [], children: [] };
  const added = edited(open(saved), (project) =>
    insertBranches(project, beehave, [leaf], placeOf('Sees', open(saved))),
  );
  expect(save(added, saved)[0]!.text).toContain('uid="uid://csees" path="res://ai/sees_player.gd"');
});

test('a leaf that is cut is pasted with its script after a restart', () => {
  const start = open([SCENE]);
  const ids = [find(start, 'Sees').node.id];
  const saved = save(
    edited(start, (project) => removeBranches(project, beehave, ids)),
    [SCENE],
  );
  const paste = (text: string) => {
    const clipping = readProjectJson({ name: 'Clipboard', text }, [beehave]);
    return edited(open(saved), (project) =>
      pasteBranches(project, beehave, clipping, branchesToPaste(clipping), placeOf('Sees', open(saved))),
    );
  };
  const copied = writeProjectJson(clipBranches(withOriginals(start, beehave, ids), beehave, ids));
  expect(linesOf(save(paste(copied), saved))).toEqual(linesOf([SCENE]));
  // Undoing the cut.
  expect(save(start, saved)).toEqual([SCENE]);
});
