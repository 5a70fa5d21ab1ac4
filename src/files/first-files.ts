// A project without files, whose games read only their own format, is saved in that format.
import type { Dialect } from '../model/dialect.ts';
import { patched } from '../model/edits/update.ts';
import { headerOf, mergeHeaders } from '../model/header.ts';
import { freshId } from '../model/ids.ts';
import { InputError } from '../model/problem.ts';
import type { Id, Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import type { Document } from './document.ts';
import { fileNamed } from './file-list.ts';
import { withHeader } from './header-changes.ts';
import { idsInReadingOrder } from './match-ids.ts';
import { openFiles } from './open.ts';
import { isSupportFile, recognise } from './recognise.ts';
import { filesOf, lastGoodText, scriptsOf } from './scripts.ts';
import { withIds } from './stored-ids.ts';

/** `document` with the sources of `read`, which is the same trees read from files. Nothing if those lack any node. */
function withSourcesOf(document: Document, read: Document): Document | undefined {
  const { trees, entry } = document.project;
  const [owns, reads] = [trees, read.project.trees].map((list) =>
    list.map((tree) => idsInReadingOrder([tree])),
  );
  // A format may give an empty tree a top node.
  const isWhole = (own: readonly Id[], index: number): boolean =>
    own.length === 1 || own.length === reads![index]!.length;
  if (owns!.length !== reads!.length || !owns!.every(isWhole)) return undefined;
  const ids = new Map(
    reads!.flatMap((list, index) => list.map((id, at) => [id, owns![index]![at] ?? freshId()])),
  );
  const renamed = withIds(read.project, ids).trees.map((tree, index) => ({
    ...tree,
    loose: trees[index]!.loose,
  }));
  const project = withHeader(
    patched<Project>(document.project, {
      trees: renamed,
      entry: renamed[trees.findIndex(({ name }) => name === entry)]?.name ?? entry,
    }),
    mergeHeaders(read.sources.map(({ header = {} }) => header)),
  );
  const projectHeader = headerOf(project);
  const sources = read.sources.map((source) => ({
    ...source,
    ids: source.ids.map((id) => ids.get(id)!),
    projectHeader,
  }));
  return { ...document, project, sources };
}

/**
 * Ties a document that has no script files to those that it is first saved as, or was saved as in `saved`.
 * Ids stay. Any other document is given back as it is, and so is one that the format could not hold whole.
 */
export function withFirstFiles(
  document: Document,
  dialect: Dialect,
  saved: readonly TextFile[] = [],
): Document {
  const { project } = document;
  const [format] = dialect.formats;
  if (dialect.runsJson || !format || filesOf(document).length > 0) return document;
  const own = saved.filter((file) => recognise(file, [dialect])?.format);
  const main = own.find(({ name }) => !isSupportFile(name, format));
  if ((saved.length > 0 && !main) || format.unwritable?.(project.trees, project).length) return document;
  const script = scriptsOf(document, dialect)[0]!;
  const file = { name: project.name + format.extensions[0], ...main, text: lastGoodText(script) };
  // A side file that has been saved is the user's own from then on.
  const kept = own.filter(({ name }) => isSupportFile(name, format));
  const added = (format.sideFiles?.(project, []) ?? []).filter(({ name }) => !fileNamed(kept, name));
  try {
    const read = openFiles([file, ...kept, ...added], [dialect]).document;
    const { draft } = script.source;
    const sources = read.sources.map((source, index) =>
      index === 0 && draft !== undefined ? { ...source, draft } : source,
    );
    return withSourcesOf(document, { ...read, sources }) ?? document;
  } catch (error) {
    if (error instanceof InputError) return document;
    throw error;
  }
}
