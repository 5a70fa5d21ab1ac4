import type { TextFile } from '../model/text-file.ts';

type Path = readonly string[];

/** The number of folders at the start of all the paths. */
function sharedDepth(paths: readonly Path[]): number {
  const [first = []] = paths;
  const isShared = (folder: string, at: number): boolean =>
    paths.every((path) => at < path.length - 1 && path[at] === folder);
  return Math.max(
    0,
    first.findIndex((folder, at) => !isShared(folder, at)),
  );
}

/** What a path says of the machine and not of the project: its drive, its root and a user's home. */
const MACHINE = /^(?:[A-Za-z]:)?(?:\/(?:home|Users)\/[^/]+(?=\/))?\/+|^(?:\.\.?\/)+/;

/**
 * The files, named from the deepest folder that holds them all. Folders above that stay only if the files' own
 * text names them, as a Godot scene does.
 */
export function withoutSendersFolders(files: readonly TextFile[]): TextFile[] {
  const names = files.map(({ name }) => name.replaceAll('\\', '/'));
  const paths = names.map((name) => name.replace(MACHINE, '').split('/'));
  const shared = paths[0]?.slice(0, sharedDepth(paths)) ?? [];
  const named = shared.findIndex((_, at) =>
    files.some(({ text }) => text.includes(`//${shared.slice(at).join('/')}/`)),
  );
  const taken = new Set<string>();
  return files.map((file, position) => {
    const short = paths[position]!.slice(named < 0 ? shared.length : named).join('/');
    const name = taken.has(short) ? `${position + 1}/${short}` : short;
    taken.add(name);
    return { ...file, name };
  });
}
