// Paths with `/` between their parts.

export function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && segment !== '.');
}

/** Each ".." cancels the name before it. Those that climb past the root stay. */
export function joinPath(...paths: readonly string[]): string {
  const segments: string[] = [];
  for (const segment of segmentsOf(paths.join('/'))) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else segments.push(segment);
  }
  return segments.join('/') || '.';
}
