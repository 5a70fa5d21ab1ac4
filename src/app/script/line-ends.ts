const LINE_END = /\r\n?|\n/g;

/** A text with its own line ends, seen as the editor sees it, with each of them one "\n". */
export class RawText {
  readonly raw: string;
  readonly shown: string;
  /** Where each two-character line end begins, in the raw text. */
  readonly #pairs: readonly number[];

  constructor(raw: string) {
    this.raw = raw;
    this.shown = raw.replace(LINE_END, '\n');
    this.#pairs = [...raw.matchAll(/\r\n/g)].map(({ index }) => index);
  }

  toShown(offset: number): number {
    return offset - this.#countWhile((start) => start < offset);
  }

  toRaw(position: number): number {
    return position + this.#countWhile((start, earlier) => start - earlier < position);
  }

  /** The raw text after edits to the shown one, given in order. New lines end as the first does; others keep their ends. */
  edited(changes: readonly { from: number; to: number; insert: string }[]): string {
    const lineEnd = this.raw.match(LINE_END)?.[0] ?? '\n';
    return changes.reduceRight(
      (text, { from, to, insert }) =>
        text.slice(0, this.toRaw(from)) + insert.replaceAll('\n', lineEnd) + text.slice(this.toRaw(to)),
      this.raw,
    );
  }

  #countWhile(holds: (start: number, earlier: number) => boolean): number {
    let [low, high] = [0, this.#pairs.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (holds(this.#pairs[middle]!, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
