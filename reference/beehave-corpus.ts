import { readFileSync } from 'node:fs';
import { decodeFile } from '../src/files/encoding.ts';
import { referenceUrl } from './folder.ts';

export const CORPUS = referenceUrl('beehave/corpus/');

type Row = Record<'file' | 'path' | 'bt_nodes' | 'of_which_instances' | 'bt_nodes_expanded', string>;

const [header, ...lines] = readFileSync(new URL('manifest.tsv', CORPUS), 'utf8')
  .split('\n')
  .filter(Boolean)
  .map((line) => line.split('\t'));

export const MANIFEST = lines.map(
  (cells) => Object.fromEntries(header!.map((column, at) => [column, cells[at]])) as Row,
);

const texts = new Map();
for (const { file } of MANIFEST) texts.set(file, await decodeFile(file, readFileSync(new URL(file, CORPUS))));
export const load = (name: string) => texts.get(name);

export const loadNamed = (scene: string) =>
  load(MANIFEST.find(({ file }) => file.endsWith(`__${scene}.tscn`))!.file);
