import { expect, test } from 'vitest';
import { DIALECTS } from '../dialects/testing/all.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { lostLines } from './losses.ts';
import { openFiles } from './open.ts';

const asJson = (text: string) =>
  writeProjectJson(openFiles([{ name: 'a.txt', text }], DIALECTS).document.project);

const SCRIPT = 'tree("Root")\n\tsequence\n\t\tAim\n\t\tFire(2)\n';
const LONGER = `${SCRIPT.replace('Aim', 'Load\n\t\tAim')}\t\tHide\n`;

test('a text that only adds lines loses nothing, whatever the line ends and positional ids', () => {
  expect(lostLines(SCRIPT.replaceAll('\n', '\r\n'), LONGER)).toEqual([]);
  expect(lostLines(asJson(SCRIPT), asJson(LONGER))).toEqual([]);
});

test.each([
  [SCRIPT.replace('(2', '(3'), 'line 4: Fire(3)'],
  [`${SCRIPT}\t\tAim\n`, 'line 5: Aim'],
  [SCRIPT.replace('\tFire', '\t\tFire'), 'line 4: Fire(2)'],
  [SCRIPT.replace('Aim\n\t\tFire(2)', 'Fire(2)\n\t\tAim'), 'the place of line 4: Aim'],
])('case %#: a changed, repeated or moved line is a loss', (old, loss) => {
  expect(lostLines(old, LONGER)).toEqual([loss]);
});

test('a node made in the editor is a loss, even if the new text has others', () => {
  const old = asJson(LONGER).replace('"Root.2"', '"k3x9"');
  expect(lostLines(old, asJson(SCRIPT).replace('"Root.1"', '"p7q2"')).join()).toContain('"k3x9"');
});
