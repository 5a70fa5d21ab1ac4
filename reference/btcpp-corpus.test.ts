import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { btcpp } from '../src/dialects/btcpp/dialect.ts';
import { versionOf } from '../src/dialects/btcpp/version.ts';
import { btcppXml } from '../src/dialects/btcpp/format/format.ts';
import { checkRandomEdits, open } from '../src/dialects/btcpp/format/testing/round-trip.ts';
import { DIALECTS } from '../src/dialects/testing/all.ts';
import { decodeFile, encodeFile } from '../src/files/encoding.ts';
import { openFiles } from '../src/files/open.ts';
import { filesToSave, savingFaults } from '../src/files/save.ts';
import { writeProjectJson } from '../src/model/json/write.ts';
import { countNodes } from '../src/model/lookup.ts';
import { validate } from '../src/model/validate.ts';
import { referenceUrl } from './folder.ts';

const CORPUS = referenceUrl('btcpp/corpus/');

const manifest = readFileSync(new URL('manifest.tsv', CORPUS), 'utf8')
  .trim()
  .split('\n')
  .slice(1)
  .map((line) => line.split('\t'))
  .map((cells) => ({
    file: cells[0]!,
    version: cells[5]!,
    trees: Number(cells[6]),
    nodes: Number(cells[7]),
  }));

const bytesOf = (name: string) => readFileSync(new URL(name, CORPUS));
const load = (name: string) => decodeFile(name, bytesOf(name));

test('the manifest lists 40 files', () => expect(manifest).toHaveLength(40));

test.each(manifest)('$file opens, and saves the same bytes', async ({ file, version, trees, nodes }) => {
  const { document, format } = openFiles([await load(file)], DIALECTS);
  const { project } = document;
  expect([format, project.trees.length, countNodes(project)]).toEqual(['btcpp', trees, nodes]);
  if (version !== 'unmarked') expect(String(versionOf(project))).toBe(version);
  expect(validate(project, btcpp).filter(({ severity }) => severity === 'error')).toEqual([]);
  expect(savingFaults(document, btcpp)).toEqual([]);
  const saved = await Promise.all(filesToSave(document, btcpp).map(encodeFile));
  expect(saved.map((bytes) => bytesOf(file).equals(bytes))).toEqual([true]);
});

test.each(manifest)('$file survives the trip through JSON', async ({ file }) => {
  const json = writeProjectJson(open((await load(file)).text).project);
  const { project } = openFiles([{ name: 'a.json', text: json }], DIALECTS).document;
  const back = open(btcppXml.write(project.trees, undefined, project)).project;
  expect([countNodes(back), back.entry, back.settings]).toEqual([
    countNodes(project),
    project.entry,
    project.settings,
  ]);
  expect(back.tasks.map(({ name, kind }) => [name, kind])).toEqual(
    project.tasks.map(({ name, kind }) => [name, kind]),
  );
});

test.each(manifest)(
  '$file holds up under random edits',
  async ({ file }) => checkRandomEdits((await load(file)).text, 25),
  120_000,
);
