import type { TextFile } from '../model/text-file.ts';

/** The start of a path that leads away from the project: a root, a home or a way up, and the first folder there. */
const ORIGIN = /^(?:[A-Za-z]:)?\/+(?:(?:home|Users)\/)?[^/]+\/|^(?:\.\.\/){2,}|^(?:[A-Za-z]:)?\/+/;

function sharedFolders([first = [], ...others]: readonly (readonly string[])[]): readonly string[] {
  const isShared = (folder: string, at: number): boolean =>
    at < first.length - 1 && others.every((path) => at < path.length - 1 && path[at] === folder);
  return first.slice(
    0,
    first.findIndex((folder, at) => !isShared(folder, at)),
  );
}

/**
 * The files, named from the deepest folder that holds them all. Folders above that stay only if the files' own
 * text names them, as a Godot scene does. Files from far apart are named from a folder each.
 */
export function withoutSendersFolders(files: readonly TextFile[]): TextFile[] {
  const places = files.map(({ name }) => {
    const path = name.replaceAll('\\', '/');
    const origin = ORIGIN.exec(path)?.[0] ?? '';
    return {
      origin,
      path: path
        .slice(origin.length)
        .split('/')
        .filter((part) => !/^\.{0,2}$/.test(part)),
    };
  });
  const depths = new Map<string, number>();
  for (const origin of new Set(places.map((place) => place.origin))) {
    const shared = sharedFolders(places.flatMap((place) => (place.origin === origin ? [place.path] : [])));
    const named = shared.findIndex((_, at) => {
      const mention = `://${shared.slice(at).join('/')}/`;
      return files.some(({ text }) => text.includes(mention));
    });
    depths.set(origin, named < 0 ? shared.length : named);
  }
  const taken = new Set<string>();
  return files.map((file, position) => {
    const { origin, path } = places[position]!;
    const short = path.slice(depths.get(origin)).join('/');
    const name = taken.has(short) ? `${position + 1}/${short}` : short;
    taken.add(name);
    return { ...file, name };
  });
}
