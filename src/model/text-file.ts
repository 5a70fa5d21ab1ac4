export interface TextFile {
  readonly name: string;
  /** Without its byte-order mark. */
  readonly text: string;
  /** The encoding that its byte-order mark named, if it had one. */
  readonly bom?: 'utf-8' | 'utf-16le' | 'utf-16be';
  /** The user named it, while other files came from a folder or were named by files. */
  readonly chosen?: true;
}

/** The line, counted from 1, that holds the offset. */
export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split(/\r\n?|\n/).length;
}

export function withoutFolder(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
