import type { Dialect, FileFormat, Span } from './dialect.ts';
import type { Document, Source } from './document.ts';
import { pruneLayout } from './edits/layout.ts';
import { patched } from './edits/update.ts';
import { derivedIds, freshId } from './ids.ts';
import { LIMITS, formatCount } from './limits.ts';
import { allNodes, branchNodes, treeById, treeNamed } from './lookup.ts';
import { matchIds } from './match-ids.ts';
import { memoByIdentity } from './memo.ts';
import { InputError, Refusal } from './problem.ts';
import type { Id, Project, Tree } from './project.ts';
import { followIds } from './scenario.ts';

/** Some of a project's trees as text. */
export interface Script {
  readonly source: Source;
  readonly format: FileFormat;
  /** The source's text with every edit applied, or its draft. */
  readonly text: string;
  readonly trees: readonly Tree[];
  /** Why the draft cannot be read. */
  readonly error?: InputError;
}

const idSetOf = memoByIdentity((source: Source): ReadonlySet<Id> => new Set(source.ids));

export function idsInReadingOrder(trees: readonly Tree[]): Id[] {
  return trees.flatMap(({ id, root }) => [id, ...(root ? branchNodes(root).map((node) => node.id) : [])]);
}

function formatOf(source: Source, dialect: Dialect): FileFormat {
  return dialect.formats.find(({ id }) => id === source.format)!;
}

function tryReading(format: FileFormat, name: string, text: string): readonly Tree[] | InputError {
  try {
    return format.read({ name, text }, derivedIds()).trees;
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Why the source's draft cannot be read, if it has one. */
export function draftError(source: Source, dialect: Dialect): InputError | undefined {
  const read =
    source.draft === undefined ? undefined : tryReading(formatOf(source, dialect), source.name, source.draft);
  return read instanceof InputError ? read : undefined;
}

const latestScripts = new WeakMap<Source, Script>();

function scriptOf(source: Source, trees: readonly Tree[], dialect: Dialect): Script {
  const latest = latestScripts.get(source);
  if (
    latest?.trees.length === trees.length &&
    trees.every((tree, position) => tree === latest.trees[position])
  )
    return latest;
  const format = formatOf(source, dialect);
  const text = source.draft ?? format.write(trees, source.text === '' ? undefined : source);
  latestScripts.set(source, { source, format, text, trees, error: draftError(source, dialect) });
  return latestScripts.get(source)!;
}

const blankScratch = memoByIdentity((format: FileFormat): Source => ({
  name: 'Script',
  format: format.id,
  text: '',
  ids: [],
  scratch: true,
}));

function treesOf({ project, sources }: Document, source: Source): Tree[] {
  const files = sources.filter(({ scratch }) => !scratch);
  return project.trees.filter(({ id }) =>
    source.scratch ? !files.some((file) => idSetOf(file).has(id)) : idSetOf(source).has(id),
  );
}

/** One script for each source file. Trees that belong to no file are in a last, scratch one. */
export function scriptsOf(document: Document, dialect: Dialect): Script[] {
  const files = document.sources.filter(({ scratch }) => !scratch);
  const scratch =
    document.sources.find((source) => source.scratch) ??
    (dialect.formats[0] && blankScratch(dialect.formats[0]));
  const needsScratch = scratch && (files.length === 0 || treesOf(document, scratch).length > 0);
  return (needsScratch ? [...files, scratch] : files).map((source) =>
    scriptOf(source, treesOf(document, source), dialect),
  );
}

/** Where each definition and node stands in the script's text. A draft has no spans. */
export const spansOf = memoByIdentity(({ source, format, text, trees }: Script): ReadonlyMap<Id, Span> => {
  if (source.draft !== undefined || trees.length === 0) return new Map();
  const ids = idsInReadingOrder(trees).values();
  return format.read({ name: source.name, text }, () => ids.next().value ?? freshId()).spans;
});

/** Puts other trees where the old ones stood. An entry that was renamed stays the entry. */
function replaceTrees(project: Project, old: readonly Tree[], trees: readonly Tree[]): Project {
  const position = old[0] ? project.trees.indexOf(old[0]) : project.trees.length;
  const replaced = new Set(old);
  const next = {
    ...project,
    trees: project.trees.filter((tree) => !replaced.has(tree)).toSpliced(position, 0, ...trees),
  };
  const entry = treeById(next, treeNamed(project, project.entry)?.id)?.name ?? project.entry;
  return pruneLayout(patched<Project>(next, { entry }));
}

/** Makes the text the script's own. If it cannot be read it is kept as a draft, and the trees stay as they were. */
export function withScriptText(document: Document, script: Script, text: string): Document {
  const { source, format } = script;
  const withSource = (project: Project, next: Source): Document => ({
    project,
    sources: document.sources.includes(source)
      ? document.sources.map((other) => (other === source ? next : other))
      : [...document.sources, next],
  });
  const read = tryReading(format, source.name, text);
  if (read instanceof InputError) return withSource(document.project, { ...source, draft: text });
  const trees = matchIds(script.trees, read);
  const project = replaceTrees(document.project, script.trees, trees);
  if (allNodes(project).length > LIMITS.nodes)
    throw new Refusal(`That would pass the limit of ${formatCount(LIMITS.nodes)} nodes.`);
  return withSource(
    project,
    patched<Source>(source, { text, ids: idsInReadingOrder(trees), draft: undefined }),
  );
}

export function withoutDraft(document: Document, source: Source): Document {
  return {
    ...document,
    sources: document.sources.map((other) =>
      other === source ? patched<Source>(source, { draft: undefined }) : other,
    ),
  };
}

/**
 * The document with an edited project. New trees join the file of the tree `near`. Throws a `Refusal`
 * for a change to trees whose text is a draft, since one of the two would have to be thrown away.
 */
export function withProject(document: Document, project: Project, near: Id): Document {
  const added = project.trees.filter(({ id }) => !treeById(document.project, id)).map(({ id }) => id);
  const home = document.sources.find(
    (source) => !source.scratch && (idSetOf(source).has(near) || !treeById(document.project, near)),
  );
  const sources =
    home && added.length > 0
      ? document.sources.map((source) =>
          source === home ? { ...home, ids: [...home.ids, ...added] } : source,
        )
      : document.sources;
  const next = { project, sources };
  sources.forEach((source, position) => {
    if (source.draft === undefined) return;
    const [before, after] = [treesOf(document, document.sources[position]!), treesOf(next, source)];
    if (
      before.length === after.length &&
      before.every(({ name, root }, at) => name === after[at]!.name && root === after[at]!.root)
    )
      return;
    throw new Refusal(
      'The script has an error. Mend it, or go back to the last good text, before you edit its trees here.',
    );
  });
  return next;
}

/** `next`, read afresh from the same files, with the ids that its nodes have in `document`. */
export function reloadDocument(document: Document, next: Document): Document {
  const matched = matchIds(document.project.trees, next.project.trees);
  const kept = idsInReadingOrder(matched);
  const renamed = new Map(idsInReadingOrder(next.project.trees).map((id, position) => [id, kept[position]!]));
  const rename = (id: Id): Id => renamed.get(id) ?? id;
  const { nodes, notes } = next.project.layout;
  const layout = {
    ...next.project.layout,
    nodes: nodes.map((entry) => ({ ...entry, id: rename(entry.id) })),
    notes: notes.map((note) => ({ ...note, tree: rename(note.tree) })),
  };
  const trees = matched.map((tree, position) => ({ ...tree, loose: next.project.trees[position]!.loose }));
  return {
    project: pruneLayout({
      ...next.project,
      trees,
      layout,
      scenarios: followIds(next.project.scenarios, renamed),
    }),
    sources: next.sources.map((source) => ({ ...source, ids: source.ids.map(rename) })),
  };
}
