// What the editor shows for a file that has no tree yet.
import type { Dialect } from '../model/dialect.ts';
import { freshId } from '../model/ids.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { memoByIdentity } from '../model/memo.ts';
import { type Id, type Tree, createProject } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { commentsIn } from './comments.ts';
import type { Source } from './document.ts';
import { fileNamed } from './file-list.ts';
import { isSupportFile } from './recognise.ts';
import { formatOf } from './scripts.ts';

function emptyTree({ defaultEntry: name }: Dialect): Tree {
  return { id: `${name}.0` as Id, name, root: null, loose: [] };
}

/** Whether only the file's own engine can change which trees it has: its format refuses to write a new one there. */
export const hasFixedTrees = memoByIdentity((dialect: Dialect) =>
  memoByIdentity((source: Source): boolean => {
    const [format, { name, text, scratch }] = [formatOf(source, dialect), source];
    if (scratch || text === '' || isSupportFile(name, format)) return false;
    return !!format.unwritable?.([{ ...emptyTree(dialect), id: freshId() }], {}, source).length;
  }),
);

export function firstTreeJson(dialect: Dialect): string {
  return writeProjectJson(createProject('', dialect.id, [emptyTree(dialect)]), { named: false });
}

/** The source's text with an empty tree, unless its trees may be elsewhere: in a draft, a comment or an included file. */
export function firstTreeText(source: Source, dialect: Dialect): string | undefined {
  const [format, trees] = [formatOf(source, dialect), [emptyTree(dialect)]];
  const { name, text, draft, header, scratch } = source;
  if (scratch || isSupportFile(name, format)) return undefined;
  if ((draft ?? text).trim() === '') return format.write(trees);
  const isCommentedOut = !header?.tasks?.length && commentsIn(text, format).length > 0;
  if (
    draft !== undefined ||
    hasFixedTrees(dialect)(source) ||
    isCommentedOut ||
    format.namedFiles?.(source).length
  )
    return undefined;
  return format.write(trees, source);
}

/** The project's files, with its first tree in the one that was opened empty and still is. */
export function withFirstTree(
  files: readonly TextFile[],
  sources: readonly Source[],
  dialect: Dialect,
): TextFile[] {
  return files.map((file) => {
    if (file.text.trim() !== '') return file;
    const source = fileNamed(sources, file.name);
    if (source) return source.untouched === file.text ? { ...file, text: source.text } : file;
    return files.length === 1 ? { ...file, text: firstTreeJson(dialect) } : file;
  });
}
