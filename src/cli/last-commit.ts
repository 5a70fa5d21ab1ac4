import { dirname, posix, relative, resolve, sep } from 'node:path';
import { isCompanion } from '../files/companion.ts';
import { fileNamed, listNames } from '../files/file-list.ts';
import type { ServedFiles } from '../files/served.ts';
import { InputError } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import type { FileSet } from './file-set.ts';
import { openRevision, readAtRevision } from './git.ts';
import { HttpError } from './http-error.ts';
import { readNamedFiles } from './named-files.ts';

const PLAINER = [
  ['no revision', 'The git repository has no commit yet.'],
  ['not a git repository', 'The files are not in a git repository.'],
] as const;

function refuse(error: unknown): never {
  if (!(error instanceof InputError)) throw error;
  const [, plainer] = PLAINER.find(([words]) => error.message.includes(words)) ?? [];
  throw new HttpError(404, plainer ?? error.message);
}

/** The served files as the last commit has them, under the same names, and the others that they named then. */
export async function readLastCommit(set: FileSet): Promise<Pick<ServedFiles, 'paths' | 'files'>> {
  const [{ paths, files: present }, pathOf] = await Promise.all([set.read(), set.pathsByName()]);
  const [first] = pathOf.values();
  if (first === undefined) throw new HttpError(404, 'The tickwood command was given no files.');
  const head = await openRevision('HEAD', dirname(first), first).catch(refuse);
  const files: TextFile[] = [];
  for (const [name, path] of pathOf) {
    const own = fileNamed(present, name);
    // Any other file is new, or in another repository, or in none and so changed by no commit.
    const file = (await head.isFile(path))
      ? await head.read(path).catch(refuse)
      : await readAtRevision('HEAD', path).catch(() => own);
    if (file) files.push({ ...file, name, chosen: own?.chosen });
  }
  const isNew = ({ name, text }: TextFile): boolean => !isCompanion(text) && !fileNamed(files, name);
  if (present.every((file) => isNew(file) || isCompanion(file.text)))
    throw new HttpError(404, `That commit does not have ${listNames(present.filter(isNew).slice(0, 3))}.`);
  const byPath = files.map((file) => ({ ...file, name: pathOf.get(file.name)! }));
  const { named } = await readNamedFiles(byPath, [], head).catch(refuse);
  for (const file of named) {
    const way = relative(dirname(byPath[0]!.name), file.name).replaceAll(sep, '/');
    const name = posix.join(posix.dirname(files[0]!.name), way);
    files.push({ ...file, name: pathOf.has(name) ? resolve(file.name) : name });
  }
  return { paths, files };
}
