import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { coreProjects } from '../dialects/core/testing/arbitraries.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { idOf } from '../model/testing/shape.ts';
import { toJson } from './convert.ts';
import { edited, json, open, reload, retyped, save, stored, textOf } from './testing/documents.ts';

const task = (name: string) => ({ type: 'task', name });
const FILES = [
  json('a.tickwood.json', {
    $schema: './tickwood.schema.json',
    trees: [
      { name: 'Root', root: { type: 'sequence', children: [task('Aim'), task('Fire')] } },
      { name: 'Flee', root: task('Run') },
    ],
  }),
];
const XML = [
  json('b.json', { dialect: 'btcpp', trees: [{ name: 'Main', root: { type: 'AlwaysSuccess' } }] }),
];
const commented = retyped(open(FILES), (text) => text.replace(/\t+Fire/, '\t\t// Only once.\n$&'));

test.each([
  ['above a node', FILES, () => textOf(commented)],
  ['above all', FILES, (text: string) => `// Guards\n${text}`],
  ['between trees', FILES, (text: string) => text.replace('tree("Flee")', '/* a\nb */\n\n$&')],
  ['on a definition', FILES, (text: string) => text.replace('tree("Flee")', '$& // away')],
  ['at the end', FILES, (text: string) => `${text}// The end\n`],
  ['around a tree', FILES, (text: string) => text.replace(/tree\("Flee"\)\n/, '// $&//')],
  ['around every tree', FILES, (text: string) => text.replaceAll(/^(?=.)/gm, '// ')],
  ['in XML', XML, (text: string) => text.replace('<AlwaysSuccess', '<!-- For now -->\n$&')],
])('a comment %s is saved, and comes back', (_, files, change) => {
  const typed = retyped(open(files), change);
  const saved = save(typed, files);
  expect(JSON.parse(saved[0]!.text)).toMatchObject({ version: 2 });
  for (const document of [typed, stored(typed), open(saved), reload(open(files), files, saved)]) {
    expect(textOf(document)).toBe(textOf(typed));
    expect(save(document, saved)).toEqual(saved);
  }
});

test('spacing is no change, and a node’s own comment keeps the file at version 1', () => {
  expect(
    save(
      retyped(open(FILES), (text) => `\n${text}\n`),
      FILES,
    ),
  ).toEqual(FILES);
  const [file] = save(
    retyped(open(FILES), (text) => text.replace('Aim', 'Aim //high')),
    FILES,
  );
  expect(file!.text).toMatch(/"version": 1,[^]*"comment": "high"/);
  const saved = save(commented, FILES);
  expect(
    save(
      retyped(open(saved), (text) => text.replace(/.*once.\n/, '')),
      saved,
    )[0]!.text,
  ).toContain('"version": 1');
});

test('comments outlive edits on the canvas and by hand, and a later error', () => {
  const fewer = edited(commented, (project) => removeBranches(project, core, [idOf(project, 'Aim')]));
  expect(save(fewer, FILES)[0]!.text).not.toContain('Aim');
  const [file] = save(
    retyped(commented, (text) => `${text}Say(`),
    FILES,
  );
  const byHand = open([{ ...file!, text: file!.text.replace('"name": "Aim"', '"name": "Look"') }]);
  expect(textOf(byHand)).toBe(textOf(commented).replace('Aim', 'Look'));
});

test('text with an error outlives a change on disk', () => {
  const broken = retyped(open(FILES), (text) => `${text}Say(`);
  const reloaded = reload(broken, FILES, [{ ...FILES[0]!, text: FILES[0]!.text.replace('Aim', 'Look') }]);
  expect(textOf(reloaded)).toBe(textOf(broken));
  expect(idOf(reloaded.project, 'Look')).toBe(idOf(broken.project, 'Aim'));
});

test('saving and exporting keep the schema and the comments', () => {
  for (const text of [save(stored(commented), FILES)[0]!.text, toJson(commented, core)])
    expect(text).toMatch(/^\{\n {2}"\$schema": ".\/tickwood.schema.json",[^]*Only once/);
});

test('a comment on any line of any project reads back as it was typed', () => {
  const law = fc.property(coreProjects, fc.nat(), (project, line) => {
    const files = [{ name: 'a.json', text: writeProjectJson(project) }];
    const typed = retyped(open(files), (text) => {
      const lines = text.split('\n');
      return lines.toSpliced(line % lines.length, 0, '// 巡回 "x"').join('\n');
    });
    const reopened = open(save(typed, files));
    expect([textOf(reopened), reopened.project]).toEqual([textOf(typed), typed.project]);
  });
  fc.assert(law, { seed: 6 });
});
