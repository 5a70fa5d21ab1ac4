import { beforeEach, expect, test, vi } from 'vitest';
import { toJson } from '../files/convert.ts';
import { openFiles } from '../files/open.ts';
import { recognise } from '../files/recognise.ts';
import { filesToSave } from '../files/save.ts';
import { validate } from '../model/validate.ts';
import { MANIFESTS } from './index.ts';

// The one line that adds a dialect to the list.
vi.mock('./index.ts', async (original) => ({
  MANIFESTS: [...(await original()).MANIFESTS, (await import('./testing/toy/manifest.ts')).toyManifest],
}));

let loader;
beforeEach(async () => {
  vi.resetModules();
  loader = await import('./loader.ts');
});

const fetchedFor = async (name, text) =>
  (await loader.loadDialectsFor([{ name, text }])).slice(1).map(({ id }) => id);
const json = (dialect) => JSON.stringify({ format: 'tickwood', version: 1, dialect, trees: [] });

test('a new dialect’s file fetches only that dialect, and opens, validates, saves and converts', async () => {
  const file = { name: 'a.txt', text: 'toy Aim Fire' };
  expect(await fetchedFor(file.name, file.text)).toEqual(['toy']);
  const { document, format } = openFiles([file], loader.loadedDialects());
  const toy = loader.dialectOf(document.project);
  expect([format, toy.id]).toEqual(['toy', 'toy']);
  expect(validate(document.project, toy).filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(filesToSave(document, toy, [file])).toEqual([file]);
  const converted = openFiles([{ name: 'a.json', text: toJson(document, toy) }], loader.loadedDialects());
  expect(converted.document.project.trees).toEqual(document.project.trees);
});

test.each([
  ['a.txt', 'tree("Root")', []],
  ['a.json', json(), []],
  ['a.json', json('beehave'), ['beehave']],
  ['a.xml', '<root/>', ['btcpp']],
  ['a.json', json('other'), ['btcpp', 'beehave', 'toy']],
  ['README.md', '# Hello', ['btcpp', 'beehave', 'toy']],
])('%s holding %s fetches %j', async (name, text, ids) => {
  expect(await fetchedFor(name, text)).toEqual(ids);
});

test.each(MANIFESTS)('the manifest of $id agrees with what it loads', async ({ load, ...manifest }) => {
  const { id, title, formats } = await load();
  const ids = (list) => list.map((format) => format.id);
  expect({ id, title, formats: ids(formats) }).toEqual({ ...manifest, formats: ids(manifest.formats) });
});

test.each([
  ['a.txt', json(), 'tickwood'],
  ['a.txt', '{\n"format": "tickwood",', 'tickwood'],
  ['package.json', '{"name": "x"}', 'tickwood'],
  ['a.json', '', 'tickwood'],
  ['a.rtf', '{\\rtf1 Hello}', undefined],
  ['a.json', 'tree("Root")\n\tA', 'panda', 'sure'],
  ['a', '// c\n  Tree "Root', 'panda', 'sure'],
  ['a', '/* c */ tree("Root")', 'panda', 'sure'],
  ['a', '// Nothing yet\n', 'panda', 'maybe'],
  ['a.txt', 'A tree (an oak) grew here.\ntrees', 'panda', 'maybe'],
  ['README.md', '# Trees\nA tree (an oak) grew here.', undefined],
  ['a.txt', '\n<root>\n<!--\ntree("x")-->', 'btcpp', 'sure'],
  ['a.xml', '\n', 'btcpp', 'sure'],
  ['package.xml', '<package/>', 'btcpp', 'maybe'],
  ['a.xml', 'x<root/>', 'btcpp', 'maybe'],
  ['a.txt', '<<<<<<< HEAD\ntree("Root")', 'panda', 'maybe'],
  ['a.tscn', '<<<<<<< HEAD\n[gd_scene format=3]\n', 'beehave', 'sure'],
  ['a.html', '<html/>', undefined],
  ['a.txt', '; c\n[gd_scene format=3]\n', 'beehave', 'sure'],
  ['a.tscn', '[gd_scene format=2]\n', 'beehave', 'maybe'],
  ['a.gd', 'func f():\n\ttree("x")', 'beehave', 'sure'],
  ['a.tres', '[gd_resource format=3]\n', undefined],
])('%s holding %j is of format %s, whatever its line ends and its name’s case', (name, text, id, claim) => {
  for (const file of [
    { name, text },
    { name: name.toUpperCase(), text: text.replaceAll('\n', '\r\n') },
  ]) {
    const found = recognise(file, MANIFESTS);
    expect([found?.id, found?.format?.claim(file)]).toEqual([id, claim]);
  }
});
