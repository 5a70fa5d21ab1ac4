import { expect, test } from 'vitest';
import { dialectOf } from '../dialects/loader.ts';
import { locate } from '../model/lookup.ts';
import { remarksOf } from './remarks.ts';
import { open } from './testing/documents.ts';

function remarksIn(name: string, text: string) {
  const document = open([{ name, text }]);
  const remarks = remarksOf(document, dialectOf(document.project));
  return [...remarks].map(([id, remark]) => [locate(document.project, id)?.node.name, remark]);
}

test.each(['\n', '\r\n'])('the comments just above a node are its remarks, with %j', (end) => {
  const lines = [
    'tree("Root")',
    '\tsequence',
    '\t\t// Look',
    '\t\t// first',
    '\t\tAim',
    '\t\t// Far off',
    '',
    '\t\tFire',
  ];
  expect(remarksIn('A.txt', lines.join(end))).toEqual([['Aim', 'Look first']]);
});

test('so is an XML comment', () => {
  const xml = `<root BTCPP_format="4"><BehaviorTree ID="T">\n<Sequence>\n<!-- 狙う -->\n<Aim/>\n<Fire/> <!-- twice -->\n</Sequence></BehaviorTree></root>`;
  expect(remarksIn('A.xml', xml)).toEqual([
    ['Aim', '狙う'],
    ['Fire', 'twice'],
  ]);
});
