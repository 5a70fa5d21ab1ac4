import type { Dialect } from '../model/dialect.ts';
import { freshId } from '../model/ids.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { allNodes } from '../model/lookup.ts';
import type { Id, Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import type { Document } from './document.ts';
import { changedFiles, fileNamed } from './file-list.ts';
import { openFiles } from './open.ts';
import { reloadDocument, scriptsOf } from './scripts.ts';
import { withIds } from './stored-ids.ts';

/** Opens the files. A script that has broken keeps the trees that it has in `document`, under its new text as a draft. */
function openKeepingTrees(
  document: Document,
  files: readonly TextFile[],
  dialects: readonly Dialect[],
): Document {
  const next = openFiles(files, dialects, { mend: true }).document;
  const drafts = new Map(
    next.sources.flatMap(({ name, draft }) => (draft === undefined ? [] : [[name, draft]])),
  );
  const dialect = dialects.find(({ id }) => id === document.project.dialect);
  if (drafts.size === 0 || !dialect) return next;
  const sources = document.sources.map(({ draft: _draft, ...source }) => source);
  const lastGood = scriptsOf({ ...document, sources }, dialect)
    .filter(({ source, trees }) => drafts.has(source.name) && trees.length > 0)
    .map(({ source, text }) => ({ name: source.name, text }));
  const standIns = files.map((file) => ({ ...file, ...fileNamed(lastGood, file.name) }));
  const good = openFiles(standIns, dialects, { mend: true }).document;
  return {
    ...good,
    sources: good.sources.map((source) =>
      drafts.has(source.name) ? { ...source, draft: drafts.get(source.name)! } : source,
    ),
  };
}

function idsWhere(project: Project, loose: boolean): Set<Id> {
  return new Set(allNodes(project).flatMap((located) => (located.loose === loose ? [located.node.id] : [])));
}

/** What `files` hold, with the ids that matching nodes have in `document`, whose own files would be `before`. */
export function reloadFiles(
  document: Document,
  before: readonly TextFile[],
  files: readonly TextFile[],
  dialects: readonly Dialect[],
): Document {
  const read = openKeepingTrees(document, files, dialects);
  // Such a file names every id itself, and other ids would show in its next diff.
  if (files.length === 1 && files[0]!.text === writeProjectJson(read.project)) return read;
  // Loose branches are not matched, so their ids must not be ones that matching hands out.
  const freshIds = new Map([...idsWhere(read.project, true)].map((id) => [id, freshId()]));
  const next = reloadDocument(document, { ...read, project: withIds(read.project, freshIds) });
  if (changedFiles(files, before).some(({ name }) => !fileNamed(next.sources, name))) return next;
  // Only scripts changed, so the companion still counts nodes as they stood. The document knows better.
  const [placed, loose] = [idsWhere(next.project, false), idsWhere(next.project, true)];
  const nodes = [
    ...document.project.layout.nodes.filter(({ id }) => placed.has(id)),
    ...next.project.layout.nodes.filter(({ id }) => loose.has(id)),
  ];
  return { ...next, project: { ...next.project, layout: { ...next.project.layout, nodes } } };
}
