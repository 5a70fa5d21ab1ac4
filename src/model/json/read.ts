import { createScanner } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { patched } from '../edits/update.ts';
import { derivedIds } from '../ids.ts';
import { nodesOf } from '../lookup.ts';
import type { NodeSet } from '../node-type.ts';
import { InputError, type Place } from '../problem.ts';
import type { Id, Layout, Project, Tree } from '../project.ts';
import { withNodesFollowed } from '../scenario.ts';
import { type TextFile, withoutFolder } from '../text-file.ts';
import { untilFirstFault } from './first-fault.ts';
import { JSON_EXTENSION, checkHeader, quotedChoices } from './header.ts';
import { NAMED_LISTS, NAMED_LIST_NAMES, nameOfEntry } from './named-lists.ts';
import { type ProjectJson, projectSchema } from './schema.ts';
import { lineOfPath, surveyJson } from './survey.ts';
import { treesFromJson } from './trees.ts';
import type { JsonExtras } from './write.ts';

export interface JsonFile extends JsonExtras {
  /** Its `absent` are all the trees that the file remembers, or holds loose branches for. */
  readonly project: Project;
  /** The line of each tree and node. */
  readonly lines: ReadonlyMap<Id, number>;
}

type PathPlaces = (...path: PropertyKey[]) => Place;

/** Whether the text begins as a JSON object does, comments aside. */
export function looksLikeJson(text: string): boolean {
  const scanner = createScanner(text, true);
  scanner.scan();
  return text[scanner.getTokenOffset()] === '{';
}

/** A file's name without its folder and its extension, which may be one of those given that has several dots. */
export function baseName(path: string, extensions: readonly string[] = [JSON_EXTENSION]): string {
  const name = withoutFolder(path);
  const known = extensions.filter((extension) => name.toLowerCase().endsWith(extension.toLowerCase()));
  const cut = Math.max(/\.[^.]*$/.exec(name)?.[0].length ?? 0, ...known.map(({ length }) => length));
  return name.slice(0, name.length - cut) || name;
}

const EXPECTED: Partial<Record<string, string>> = {
  string: 'text in double quotes',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

function describeIssue(issue: z.core.$ZodRawIssue): string | undefined {
  const [owner, step] = [issue.path?.at(-2), issue.path?.at(-1)];
  const subject = typeof step === 'number' ? `Each item of "${String(owner)}"` : `"${String(step)}"`;
  if (issue.code === 'unrecognized_keys') {
    const known = Object.keys((issue.inst as z.ZodMiniObject).shape);
    return `There is no key "${issue.keys[0]}" here: it must be ${quotedChoices(known)}.`;
  }
  if (issue.input === undefined) return `${subject} is missing.`;
  if (issue.code === 'invalid_value') return `${subject} must be ${quotedChoices(issue.values)}.`;
  return `${subject} must be ${(issue.code === 'invalid_type' && EXPECTED[issue.expected]) || 'of another type'}.`;
}

/** In a longer file the check stops at the first fault. */
const LONGEST_CHECKED_WHOLE = 200_000;
const longProjectSchema = untilFirstFault(projectSchema);

function checkShape(json: unknown, length: number, placeOf: PathPlaces): ProjectJson {
  const schema = length > LONGEST_CHECKED_WHOLE ? longProjectSchema : projectSchema;
  const { data, error } = schema.safeParse(json, { error: describeIssue });
  if (data) return data;
  // A misspelt key also shows as a missing one; the spelling is the cause.
  const issue = error.issues.find(({ code }) => code === 'unrecognized_keys') ?? error.issues[0]!;
  const key = issue.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  throw new InputError('malformed', issue.message, placeOf(...issue.path, ...key));
}

function checkNames(json: ProjectJson, placeOf: PathPlaces): void {
  for (const list of NAMED_LIST_NAMES) {
    const seen = new Set<string>();
    json[list].forEach((entry, index) => {
      const name = nameOfEntry(list, entry);
      if (seen.has(name)) {
        const message = `The ${NAMED_LISTS[list].noun} "${name}" is given more than once.`;
        throw new InputError('duplicate-name', message, placeOf(list, index));
      }
      seen.add(name);
    });
  }
}

function toLayout(json: ProjectJson['layout'], renamed: ReadonlyMap<string, Id>, taken: Set<string>): Layout {
  const nextId = derivedIds(taken);
  const claim = (id: Id): Id => {
    if (taken.has(id)) return nextId(id, 0);
    taken.add(id);
    return id;
  };
  const current = (id: Id): Id => renamed.get(id) ?? id;
  return {
    ...json,
    nodes: json.nodes.map(({ id, folded, expanded, ...rest }) => ({
      id: current(id),
      ...rest,
      ...(folded && { folded }),
      ...(expanded && { expanded }),
    })),
    notes: json.notes.map((note) => ({ ...note, id: claim(note.id), tree: current(note.tree) })),
  };
}

/** Gives each remembered tree the loose branches that are parked under its name. Others get a tree without a root. */
function withParked(remembered: readonly Tree[], parked: readonly Tree[]): Tree[] {
  const trees = [...remembered];
  const free = new Map(trees.map(({ name }, position) => [name, position] as const).toReversed());
  for (const tree of parked) {
    const position = free.get(tree.name) ?? trees.length;
    trees[position] = { ...(trees[position] ?? tree), loose: tree.loose };
    free.delete(tree.name);
  }
  return trees;
}

/** Reads one file of a project. No id is one of `taken`, and all are added to it. */
export function readJsonFile(file: TextFile, dialects: readonly NodeSet[], taken: Set<string>): JsonFile {
  const treeLines = surveyJson(file).map(({ line, root, loose }) => [line, ...root, ...loose]);
  const placeOf: PathPlaces = (...path) => ({ file: file.name, line: lineOfPath(file.text, path) });
  const raw: unknown = JSON.parse(file.text);
  const dialectIds = dialects.map(({ id }) => id);
  const dialect = checkHeader(raw, dialectIds, placeOf);
  const json = checkShape(raw, file.text.length, placeOf);
  checkNames(json, placeOf);
  // A name of their own keeps these from taking the ids that the scripts' trees derive.
  const parkedJson = json.parked.map(({ name, loose }) => ({ name: `${name}.parked`, loose }));
  const { trees, renamed } = treesFromJson([...json.trees, ...parkedJson], taken, (tree, position) => ({
    file: file.name,
    line: treeLines[tree]![position],
  }));
  const lines = new Map<Id, number>();
  trees.forEach((tree, index) => {
    [tree.id, ...nodesOf(tree).keys()].forEach((id, position) => lines.set(id, treeLines[index]![position]!));
  });
  const {
    $schema: schema,
    format: _format,
    version: _version,
    scripts,
    parked,
    remembered,
    text,
    name = baseName(file.name),
    ...sections
  } = json;
  const absent = withParked(
    treesFromJson(remembered, new Set(), (tree) => placeOf('remembered', tree)).trees,
    parked.map((entry, index) => ({ ...trees[json.trees.length + index]!, name: entry.name })),
  );
  const project = patched<Project>(
    {
      ...sections,
      name,
      dialect,
      trees: trees.slice(0, json.trees.length),
      ...withNodesFollowed(json, (id) => renamed.get(id) ?? id),
      layout: toLayout(json.layout, renamed, taken),
    },
    { schema, absent: absent.length > 0 ? absent : undefined },
  );
  return { project, named: json.name !== undefined, lines, scripts, text: text?.join('\n') };
}

/** Throws an `InputError` for a malformed file. Faults that a tree can hold are left to `validate`. */
export function readProjectJson(file: TextFile, dialects: readonly NodeSet[]): Project {
  return readJsonFile(file, dialects, new Set()).project;
}
