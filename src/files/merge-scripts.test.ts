import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { idOf } from '../model/testing/shape.ts';
import { openFiles } from './open.ts';
import { scriptsOf, spansOf, withProject, withScriptText } from './scripts.ts';
import { mergeDocuments } from './three-way.ts';

const SCRIPT = 'tree("Root")\n\tsequence\n\t\t// Why\n\t\tAim\n\t\tFire\n\t\tsequence Duck Hide\n';
const scriptOf = (document) => scriptsOf(document, core)[0];
const typed = (document, from, to) =>
  withScriptText(document, scriptOf(document), scriptOf(document).text.replace(from, to));
const opened = openFiles([{ name: 'a.txt', text: SCRIPT }], [core]).document;
const asJson = { project: opened.project, sources: [] };

describe.each([
  ['a script', opened],
  ['a JSON project', withScriptText(asJson, scriptOf(asJson), SCRIPT)],
])('undo in %s, after another tab has typed', (_, start) => {
  const undone = (mine, from, to) => mergeDocuments(mine, start, typed(mine, from, to), core);

  test.each([
    ['a comment and its node', '\t\t// Why\n\t\tAim\n', '', 'Fire', 'Shoot'],
    ['a comment of its own', '\t\tFire', '\t\t// mine\n\t\tFire', 'Hide', 'Run'],
    ['a comment beside the other’s line', '\t\tFire', '\t\t// mine\n\t\tFire', 'Fire', 'Shoot'],
    ['another node on the same line', 'Duck', 'Dive', 'Hide', 'Run'],
    ['an error', 'Aim', 'Aim("', 'Fire', 'Shoot'],
    ['a node, while the other has an error', 'Aim', 'Look', 'Fire', 'Fire("'],
  ])('takes back only %s', (__, from, to, theirFrom, theirTo) => {
    const merged = undone(typed(start, from, to), theirFrom, theirTo);
    expect(scriptOf(merged).text).toBe(SCRIPT.replace(theirFrom, theirTo));
    expect(idOf(merged.project, 'Aim')).toBe(idOf(start.project, 'Aim'));
  });

  test('brings back a node that was deleted on the canvas, with its id and its place in the text', () => {
    const aim = idOf(start.project, 'Aim');
    const mine = withProject(
      start,
      removeBranches(start.project, core, [aim]),
      start.project.trees[0].id,
      core,
    );
    const script = scriptOf(undone(mine, 'Hide', 'Run'));
    expect([script.text, spansOf(script).get(aim).line]).toEqual([SCRIPT.replace('Hide', 'Run'), 4]);
  });

  test('is refused if both changed one comment', () => {
    expect(undone(typed(start, 'Why', 'Mine'), 'Mine', 'Theirs')).toBeUndefined();
  });
});
