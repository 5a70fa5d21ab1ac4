import type { Dialect } from '../model/dialect.ts';
import { pruneLayout, withLayout } from '../model/edits/layout.ts';
import { firstOfEach } from '../model/header.ts';
import { freshId } from '../model/ids.ts';
import { knownTrees, nodesOf } from '../model/lookup.ts';
import type { Id, Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { toJson } from './convert.ts';
import type { Document } from './document.ts';
import { changedFiles, fileNamed } from './file-list.ts';
import { idsByPlace } from './match-ids.ts';
import { openFiles } from './open.ts';
import { followTrees } from './returning.ts';
import { blankScratch, scriptsOf } from './scripts.ts';
import { withIds } from './stored-ids.ts';

/** Opens the files. A script that has broken keeps the trees that it has in `document`, under its new text as a draft. */
function openKeepingTrees(
  document: Document,
  files: readonly TextFile[],
  dialects: readonly Dialect[],
  start: boolean,
): Document {
  const next = openFiles(files, dialects, { mend: true, start }).document;
  const drafts = new Map(
    next.sources.flatMap(({ name, draft, scratch }) =>
      draft === undefined || scratch ? [] : [[name, draft]],
    ),
  );
  const dialect = dialects.find(({ id }) => id === document.project.dialect);
  if (drafts.size === 0 || !dialect) return next;
  const sources = document.sources.map(({ draft: _draft, ...source }) => source);
  const lastGood = scriptsOf({ ...document, sources }, dialect)
    .filter(({ source, trees }) => drafts.has(source.name) && trees.length > 0)
    .map(({ source, text }) => ({ name: source.name, text }));
  const standIns = files.map((file) => ({ ...file, ...fileNamed(lastGood, file.name) }));
  const good = openFiles(standIns, dialects, { mend: true, start: false }).document;
  return {
    ...good,
    sources: good.sources.map((source) =>
      drafts.has(source.name) ? { ...source, draft: drafts.get(source.name)! } : source,
    ),
  };
}

function looseIds(project: Project): Id[] {
  return knownTrees(project).flatMap((tree) =>
    [...nodesOf(tree).values()].flatMap(({ node, loose }) => (loose ? node.id : [])),
  );
}

/** `read`, with the ids that its nodes have or once had in `document`. With `keepsLayout`, they keep their layout too. */
function withKnownIds(document: Document, read: Document, keepsLayout: boolean): Document {
  const nexts = knownTrees(read.project);
  const { trees: matched, layout, removed } = followTrees(document, knownTrees(document.project), nexts);
  const ids = idsByPlace(nexts, matched);
  // Loose branches are not matched, so their ids must not be ones that matching hands out.
  const taken = new Set([...ids.values(), ...removed.nodes.map(({ node }) => node.id)]);
  for (const id of looseIds(read.project)) if (taken.has(id)) ids.set(id, freshId());
  const renamed = withIds(read.project, ids);
  // The matched roots share unchanged branches with the document.
  const project = {
    ...renamed,
    trees: renamed.trees.map((tree, index) => ({ ...tree, root: matched[index]!.root })),
  };
  const loose = new Set(looseIds(project));
  const own = [...document.project.layout.nodes, ...layout].filter(({ id }) => !loose.has(id));
  const nodes = keepsLayout
    ? [...own, ...project.layout.nodes.filter(({ id }) => loose.has(id))]
    : [...project.layout.nodes, ...layout];
  return {
    project: pruneLayout(withLayout(project, { nodes: firstOfEach(nodes, ({ id }) => id) })),
    sources: read.sources.map((source) => ({ ...source, ids: source.ids.map((id) => ids.get(id) ?? id) })),
    removed,
  };
}

/** Text with an error in a JSON project's script view is in no file, so nothing that the files hold replaces it. */
function withDraftOf(document: Document, next: Document, dialect: Dialect): Document {
  const draft = document.sources.find(({ scratch }) => scratch)?.draft;
  if (draft === undefined) return next;
  const scratch = next.sources.find((source) => source.scratch) ?? blankScratch(dialect.formats[0]!);
  return {
    ...next,
    sources: [...next.sources.filter((source) => source !== scratch), { ...scratch, draft }],
  };
}

/** What `files` hold, with the ids that matching nodes have in `document`, whose own files would be `before`. */
export function reloadFiles(
  document: Document,
  before: readonly TextFile[],
  files: readonly TextFile[],
  dialects: readonly Dialect[],
): Document {
  // A file that has become empty is more likely half written than new.
  const start =
    document.sources.some(({ untouched }) => untouched !== undefined) ||
    before.some(({ text }) => text.trim() === '');
  const read = openKeepingTrees(document, files, dialects, start);
  const dialect = dialects.find(({ id }) => id === read.project.dialect)!;
  // Such a file names every id itself, and other ids would show in its next diff.
  const namesIds = files.length === 1 && files[0]!.text === toJson(read, dialect);
  // If only scripts changed, the companion's positional ids are out of date, so the document's layout is kept.
  const keepsLayout = changedFiles(files, before).every(({ name }) => fileNamed(read.sources, name));
  return withDraftOf(document, namesIds ? read : withKnownIds(document, read, keepsLayout), dialect);
}
