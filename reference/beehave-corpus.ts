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

export const load = (name: string) => decodeFile(name, readFileSync(new URL(name, CORPUS)));

export const loadNamed = (scene: string) =>
  load(MANIFEST.find(({ file }) => file.endsWith(`__${scene}.tscn`))!.file);
