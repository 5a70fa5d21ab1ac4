/** A fault's text, ending with its line in the task's code if that is known. */
export function withLine(message: string, line: number | undefined): string {
  return line ? `${message} (line ${line})` : message;
}

/** The reverse of `withLine`. Undefined if the text names no line. */
export function splitLine(text: string): { message: string; line: number } | undefined {
  const found = / \(line (\d+)\)$/.exec(text);
  return found ? { message: text.slice(0, found.index), line: Number(found[1]) } : undefined;
}
