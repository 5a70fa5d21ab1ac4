import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { toJson } from './convert.ts';
import { edited, json, open, reload, retyped, save, stored, textOf } from './testing/documents.ts';
import { mergeDocuments } from './three-way.ts';

const script = {
  name: 'ai.BT.txt',
  text: 'tree("Root") @params(int n = 1) @locals(a = 0, b = 0)\n  Look($n)\n',
};
const declared = {
  blackboard: [
    { key: 'mood', value: 'calm', type: 'text', oneOf: ['calm'], team: true, description: 'Shared' },
  ],
  tasks: [{ name: 'Look', kind: 'action', parameters: [], writes: ['mood'] }],
};
const withCompanion = open([script, json('ai.tickwood.json', { version: 2, ...declared })]);
const asJson = open([{ name: 'ai.tickwood.json', text: toJson(withCompanion, core) }]);
const withLocals = (locals) => (project) => ({ ...project, trees: [{ ...project.trees[0], locals }] });

test.each([
  ['a script and its companion', withCompanion],
  ['a JSON project', asJson],
])('in %s, declarations survive typing, editing, merging and saving', (_, start) => {
  const typed = retyped(start, (text) => text.replace('n = 1', 'n = 2'));
  const changed = edited(start, withLocals([{ key: 'b', value: [1] }]));
  const both = mergeDocuments(start, typed, changed, core);
  for (const document of [both, stored(both), open(save(both)), reload(start, [], save(both))]) {
    expect(document.project).toMatchObject(declared);
    expect(document.project.trees).toHaveLength(1);
    expect(textOf(document)).toContain('tree("Root") @params(int n = 2) @locals(b = [1])\n');
  }
  expect(retyped(start, (text) => text.replace(/ @.*/, '')).project.trees[0]).not.toHaveProperty('locals');
});

test('locals cannot be edited while their script has an error', () => {
  const broken = retyped(withCompanion, (text) => `${text}(`);
  expect(() => edited(broken, withLocals([{ key: 'c', value: 1 }]))).toThrow('The script has an error');
});
