import type { Dialect, FileFormat, ParsedFile, Span } from '../model/dialect.ts';
import { withLayout } from '../model/edits/layout.ts';
import { patched } from '../model/edits/update.ts';
import { type Header, hasSameOwnKeys, headerOf, isSameData } from '../model/header.ts';
import { derivedIds } from '../model/ids.ts';
import { LIMITS, formatCount } from '../model/limits.ts';
import { isSameList } from '../model/lists.ts';
import { allNodes, treeById, treeNamed } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import { InputError, type Problem, Refusal } from '../model/problem.ts';
import type { Id, Project, Tree } from '../model/project.ts';
import { absentProblems, withAbsent } from './absent.ts';
import type { Document, Source } from './document.ts';
import { headerFor, withHeaderChange } from './header-changes.ts';
import { idsByPlace, idsInReadingOrder } from './match-ids.ts';
import { currentWarnings } from './merge.ts';
import { withOriginals } from './originals.ts';
import { type Followed, followTrees } from './returning.ts';
import { keepReading, readingOf } from './source-reading.ts';

export { idsInReadingOrder };

/** Some of a project's trees as text. */
export interface Script {
  readonly source: Source;
  readonly format: FileFormat;
  /** The source's text with every edit applied, or its draft. */
  readonly text: string;
  readonly trees: readonly Tree[];
  readonly header: Header;
  /** The project's other files, which inform the reading of this one. */
  readonly others: readonly Source[];
  /** Why the draft cannot be read. */
  readonly error?: InputError;
}

const idSetOf = memoByIdentity((source: Source): ReadonlySet<Id> => new Set(source.ids));

export function formatOf(source: Source, dialect: Pick<Dialect, 'formats'>): FileFormat {
  return dialect.formats.find(({ id }) => id === source.format)!;
}

export function tryReading(
  format: FileFormat,
  name: string,
  text: string,
  others?: readonly Source[],
): ParsedFile | InputError {
  try {
    return format.read({ name, text }, derivedIds(), others);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Why the source's draft cannot be read, if it has one. */
export function draftError(source: Source, dialect: Pick<Dialect, 'formats'>): InputError | undefined {
  const read =
    source.draft === undefined ? undefined : tryReading(formatOf(source, dialect), source.name, source.draft);
  return read instanceof InputError ? read : undefined;
}

/** Warnings about the project's files, which its trees alone do not show. */
export function formProblemsOf(document: Document, dialect: Dialect): Problem[] {
  const [{ project, sources }, files] = [document, filesOf(document)];
  return [
    ...sources.flatMap((source) => [
      ...currentWarnings(source.warnings ?? [], project),
      ...((source.text && formatOf(source, dialect).formProblems?.(source, project, files)) || []),
    ]),
    ...absentProblems(project),
  ];
}

const latestScripts = new WeakMap<Source, Script>();

export function filesOf({ sources }: Document): Source[] {
  return sources.filter(({ scratch }) => !scratch);
}

/** The settings that files give but cannot be saved into. A setting that is cleared returns to its value here. */
export function givenSettings(document: Document, dialect: Dialect): Header['settings'] {
  const givers = filesOf(document).filter((source) => !formatOf(source, dialect).holds?.includes('settings'));
  return givers.find(({ header }) => header?.settings)?.header?.settings;
}

function headerIn(document: Document, source: Source, { holds, heldSettings }: FileFormat): Header {
  const { project } = document;
  const files = filesOf(document);
  if (!holds) return source.header ?? {};
  const scratchHeader: Header = files.length > 0 ? { ...source.header, settings: project.settings } : project;
  const wanted = source.scratch ? scratchHeader : headerFor(source, files, project);
  const header: Header = {
    ...source.header,
    ...Object.fromEntries(holds.map((part) => [part, wanted[part]])),
  };
  const settings = header.settings?.filter(({ name }) => heldSettings?.includes(name) ?? true);
  return headerOf({ ...header, settings: settings?.length ? settings : undefined });
}

function isSameHeader(first: Header, second: Header): boolean {
  return (
    first.entry === second.entry &&
    isSameData(first.settings, second.settings) &&
    isSameList(first.tasks ?? [], second.tasks ?? [])
  );
}

/** `typed` are the trees that the source's text was read as just now. If they and its header stand, it needs no writing. */
function scriptOf(document: Document, source: Source, format: FileFormat, typed?: readonly Tree[]): Script {
  const [trees, header] = [treesOf(document, source), headerIn(document, source, format)];
  const others = filesOf(document).filter((other) => other !== source);
  const latest = latestScripts.get(source);
  if (
    latest &&
    isSameList(latest.trees, trees) &&
    isSameHeader(latest.header, header) &&
    isSameList(latest.others, others)
  )
    return latest;
  const isAsTyped =
    typed && isSameList(typed, trees) && isSameData(headerOf(header), headerOf(source.header ?? {}));
  const text =
    source.draft ??
    (isAsTyped ? source.text : format.write(trees, source.text === '' ? undefined : source, header, others));
  latestScripts.set(source, {
    source,
    format,
    text,
    trees,
    header,
    others,
    error: draftError(source, { formats: [format] }),
  });
  return latestScripts.get(source)!;
}

export const blankScratch = memoByIdentity((format: FileFormat): Source => ({
  name: 'Script',
  format: format.id,
  text: '',
  ids: [],
  scratch: true,
}));

function treesOf(document: Document, source: Source): Tree[] {
  const files = filesOf(document);
  return document.project.trees.filter(({ id }) =>
    source.scratch ? !files.some((file) => idSetOf(file).has(id)) : idSetOf(source).has(id),
  );
}

/** One script for each source file. Trees that belong to no file are in a last, scratch one. */
export function scriptsOf(document: Document, dialect: Dialect): Script[] {
  const files = filesOf(document);
  const scratch =
    document.sources.find((source) => source.scratch) ??
    (dialect.formats[0] && blankScratch(dialect.formats[0]));
  const needsScratch =
    scratch &&
    (files.length === 0 ||
      scratch.text !== '' ||
      scratch.draft !== undefined ||
      treesOf(document, scratch).length > 0);
  return (needsScratch ? [...files, scratch] : files).map((source) =>
    scriptOf(document, source, formatOf(source, dialect)),
  );
}

/** Where each definition and node stands in the script's text. A draft has no spans. */
export const spansOf = memoByIdentity(
  ({ source, format, text, trees, others }: Script): ReadonlyMap<Id, Span> => {
    if (source.draft !== undefined || trees.length === 0) return new Map();
    const ids = idsInReadingOrder(trees);
    const isAsRead = text === source.text && isSameList(ids, source.ids);
    return readingOf(isAsRead ? source : { ...source, text, ids }, format, others).spans;
  },
);

/** Puts other trees where the old ones stood. An entry that was renamed stays the entry. */
function replaceTrees(project: Project, old: readonly Tree[], { trees, layout }: Followed): Project {
  const position = old[0] ? project.trees.indexOf(old[0]) : project.trees.length;
  const [replaced, staying] = [new Set(old), new Set(trees.map(({ id }) => id))];
  const next = {
    ...(layout.length > 0 ? withLayout(project, { nodes: [...project.layout.nodes, ...layout] }) : project),
    trees: project.trees.filter((tree) => !replaced.has(tree)).toSpliced(position, 0, ...trees),
  };
  const entry = treeById(next, treeNamed(project, project.entry)?.id)?.name ?? project.entry;
  const absent = [...old.filter(({ id }) => !staying.has(id)), ...(project.absent ?? [])];
  return withAbsent(patched<Project>(next, { entry }), absent);
}

/** Makes the text the script's own. If it cannot be read it is kept as a draft, and the trees stay as they were. */
export function withScriptText(document: Document, script: Script, text: string): Document {
  const { source, format } = script;
  const withSource = (project: Project, next: Source): Document => ({
    ...document,
    project,
    sources: document.sources.includes(source)
      ? document.sources.map((other) => (other === source ? next : other))
      : [...document.sources, next],
  });
  const read = tryReading(format, source.name, text, script.others);
  const isDraft = read instanceof InputError;
  // The last tree of a file may have been cut, to be pasted into another.
  const isEmptied = text.trim() === '' && script.others.length > 0;
  if (isDraft && !isEmptied) return withSource(document.project, { ...source, draft: text });
  const { trees, header, memo }: Omit<ParsedFile, 'spans'> = isDraft ? { trees: [] } : read;
  // The new text may lack what the loose branches would need to return.
  const before = withOriginals(document, { formats: [format] });
  const ids = new Set(script.trees.map(({ id }) => id));
  const olds = before.trees.filter(({ id }) => ids.has(id));
  const followed = followTrees({ ...document, project: before }, olds, trees);
  const replaced = replaceTrees(before, olds, followed);
  const others = script.others.map((other) => headerFor(other, filesOf(document), document.project));
  // An entry that the text names overrides the project's.
  const { entry } = script.header.entry === undefined ? replaced : document.project;
  const project = header ? withHeaderChange({ ...replaced, entry }, script.header, header, others) : replaced;
  if (allNodes(project).length > LIMITS.nodes)
    throw new Refusal(`The project would pass the limit of ${formatCount(LIMITS.nodes)} nodes.`);
  const next = patched<Source>(source, {
    text: isDraft ? '' : text,
    ids: idsInReadingOrder(followed.trees),
    draft: isDraft ? text : undefined,
    untouched: undefined,
    header,
    memo,
    projectHeader: header && headerOf(project),
  });
  const result = { ...withSource(project, next), removed: followed.removed };
  if (!isDraft) {
    // Showing the script would otherwise read its text twice more: to write it, and to find its spans.
    const followedIds = idsByPlace(trees, followed.trees);
    const spans = new Map([...read.spans].map(([id, span]) => [followedIds.get(id)!, span]));
    keepReading(next, { trees: followed.trees, spans });
    scriptOf(result, next, format, followed.trees);
  }
  return result;
}

/** The script's text with every edit applied, as it was before any draft. */
export function lastGoodText({ source, format, text, trees, header, others }: Script): string {
  return source.draft === undefined
    ? text
    : format.write(trees, source.text === '' ? undefined : source, header, others);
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
 * for a change to trees whose text is a draft, since one of the two would have to be thrown away,
 * and for one that a file could not hold.
 */
export function withProject(document: Document, project: Project, near: Id, dialect: Dialect): Document {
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
  const next = { ...document, project, sources };
  sources.forEach((source, position) => {
    const [old, format] = [document.sources[position]!, formatOf(source, dialect)];
    const [before, after] = [treesOf(document, old), treesOf(next, source)];
    const [was, now] = [headerIn(document, old, format), headerIn(next, source, format)];
    if (
      isSameHeader(was, now) &&
      isSameList(
        before,
        after,
        (one, other) => one.name === other.name && one.root === other.root && hasSameOwnKeys(one, other),
      )
    )
      return;
    if (source.draft !== undefined)
      throw new Refusal(
        'The script has an error. Mend it, or go back to the last good text, before you edit its trees here.',
      );
    if (source.scratch || !format.unwritable) return;
    const base = source.text === '' ? undefined : old;
    const others = filesOf(document).filter((other) => other !== old);
    const known = new Set(format.unwritable(before, was, base, others));
    const reason = format.unwritable(after, now, base, others).find((found) => !known.has(found));
    if (reason) throw new Refusal(reason);
  });
  return next;
}
