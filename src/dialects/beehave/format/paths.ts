// Paths of files, and of nodes from their scene's root, which is ".".
import { joinPath, segmentsOf } from '../../../model/paths.ts';
import { withoutFolder } from '../../../model/text-file.ts';

export { joinPath, segmentsOf };

export function stemOf(path: string): string {
  return withoutFolder(path).replace(/\.[^.]*$/, '');
}

export function relativePath(from: string, to: string): string {
  const [start, end] = [segmentsOf(from), segmentsOf(to)];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/') || '.';
}

/** The path, then each one above it, up to the root. */
export function pathsUpFrom(path: string): string[] {
  const [whole, paths] = [segmentsOf(path).join('/'), [] as string[]];
  for (let end = whole.length; end > 0; end = whole.lastIndexOf('/', end - 1))
    paths.push(whole.slice(0, end));
  return [...paths, '.'];
}

/** What a `NodePath` names: a node, then any `:property`. */
export function splitNodePath(text: string): [node: string, property: string] {
  const colon = text.indexOf(':');
  return colon < 0 ? [text, ''] : [text.slice(0, colon), text.slice(colon)];
}
