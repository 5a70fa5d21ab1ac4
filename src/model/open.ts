import type { Dialect, FileFormat } from './dialect.ts';
import type { Document, Source } from './document.ts';
import { derivedIds } from './ids.ts';
import { JSON_FORMAT } from './json/header.ts';
import { baseName, looksLikeJson, readJsonFile } from './json/read.ts';
import { LIMITS, formatCount } from './limits.ts';
import { allNodes } from './lookup.ts';
import { type Part, mergeParts } from './merge.ts';
import { InputError, type Place } from './problem.ts';
import { type Id, createProject } from './project.ts';
import type { TextFile } from './text-file.ts';

export interface OpenedFiles {
  readonly document: Document;
  /** The format of the first file from another engine, or `tickwood` if all are JSON. */
  readonly format: string;
  /** Where a node or a tree stood when the files were read. */
  readonly placeOf: (id: Id) => Place | undefined;
}

interface ReadFile extends Part {
  readonly named: boolean;
  readonly lines: ReadonlyMap<Id, number>;
  readonly source?: Source;
}

export type Recognised =
  | { readonly id: string; readonly dialect: Dialect; readonly format: FileFormat }
  | { readonly id: typeof JSON_FORMAT; readonly format?: undefined };

/** Goes by content. The name counts only where the text is blank or no format knows it. */
export function recognise({ name, text }: TextFile, dialects: readonly Dialect[]): Recognised | undefined {
  const namedJson = name.toLowerCase().endsWith('.json');
  if (looksLikeJson(text) || (namedJson && text.trim() === '')) return { id: JSON_FORMAT };
  for (const dialect of dialects) {
    const format = dialect.formats.find((candidate) => candidate.recognises(text));
    if (format) return { id: format.id, dialect, format };
  }
  return namedJson ? { id: JSON_FORMAT } : undefined;
}

function readSource(file: TextFile, dialect: Dialect, format: FileFormat, taken: Set<string>): ReadFile {
  const nextId = derivedIds(taken);
  const ids: Id[] = [];
  const { trees, spans } = format.read(file, (treeName, position) => {
    ids.push(nextId(treeName, position));
    return ids.at(-1)!;
  });
  return {
    file: file.name,
    project: createProject(baseName(file.name, format.extensions), dialect.id, trees),
    named: false,
    lines: new Map([...spans].map(([id, { line }]) => [id, line])),
    source: { ...file, format: format.id, ids },
  };
}

function readFile(file: TextFile, dialects: readonly Dialect[], taken: Set<string>): ReadFile {
  const found = recognise(file, dialects);
  if (!found) {
    const titles = ['Tickwood JSON', ...dialects.flatMap(({ formats }) => formats.map(({ title }) => title))];
    const message = `This is not a kind of file that Tickwood reads (${titles.join(', ')}).`;
    throw new InputError('unknown-format', message, { file: file.name, line: 1 });
  }
  if (found.format) return readSource(file, found.dialect, found.format, taken);
  return { file: file.name, ...readJsonFile(file, dialects, taken) };
}

/** Makes one project of the files, or throws an `InputError`. What a tree can hold is left to `validate`. */
export function openFiles(files: readonly TextFile[], dialects: readonly Dialect[]): OpenedFiles {
  const taken = new Set<string>();
  let nodeCount = 0;
  const parts = files.map((file) => {
    const part = readFile(file, dialects, taken);
    nodeCount += allNodes(part.project).length;
    if (nodeCount <= LIMITS.nodes) return part;
    const message = `With this file, the project passes the limit of ${formatCount(LIMITS.nodes)} nodes.`;
    throw new InputError('too-large', message, { file: file.name });
  });
  const namer = parts.find(({ named }) => named) ?? parts[0];
  if (!namer) throw new InputError('no-files', 'There is no file to open.');
  const sources = parts.flatMap(({ source }) => source ?? []);
  return {
    document: { project: mergeParts(namer.project.name, parts), sources },
    format: sources[0]?.format ?? JSON_FORMAT,
    placeOf(id) {
      const part = parts.find(({ lines }) => lines.has(id));
      return part && { file: part.file, line: part.lines.get(id) };
    },
  };
}
