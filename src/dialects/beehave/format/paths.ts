// Paths of files, and of nodes from their scene's root, which is ".".
import { withoutFolder } from '../../../model/text-file.ts';

export function stemOf(path: string): string {
  return withoutFolder(path).replace(/\.[^.]*$/, '');
}

export function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && segment !== '.');
}

/** Each ".." cancels the name before it. Those that climb past the root stay. */
export function joinPath(...paths: readonly string[]): string {
  const segments: string[] = [];
  for (const segment of paths.flatMap(segmentsOf)) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else segments.push(segment);
  }
  return segments.join('/') || '.';
}

export function relativePath(from: string, to: string): string {
  const [start, end] = [segmentsOf(from), segmentsOf(to)];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/') || '.';
}

/** The path, then each one above it, up to the root. */
export function pathsUpFrom(path: string): string[] {
  const segments = segmentsOf(path);
  return [...segments.map((_, cut) => segments.slice(0, segments.length - cut).join('/')), '.'];
}

/** What a `NodePath` names: a node, then any `:property`. */
export function splitNodePath(text: string): [node: string, property: string] {
  const colon = text.indexOf(':');
  return colon < 0 ? [text, ''] : [text.slice(0, colon), text.slice(colon)];
}
