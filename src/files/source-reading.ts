// What a source's text says, kept from when it was opened or typed, since reading a long script again is slow.
import type { FileFormat, ParsedFile } from '../model/dialect.ts';
import { freshId } from '../model/ids.ts';
import type { Id } from '../model/project.ts';
import type { Source } from './document.ts';

type Reading = Pick<ParsedFile, 'trees' | 'spans'>;

/** By the list of ids, which copies of a source share. */
const readings = new WeakMap<readonly Id[], Reading & { readonly text: string }>();

export function keepReading({ ids, text }: Pick<Source, 'ids' | 'text'>, { trees, spans }: Reading): void {
  readings.set(ids, { text, trees, spans });
}

/** The trees in the source's own text and their spans, under the source's ids. */
export function readingOf(source: Source, format: FileFormat, others: readonly Source[]): Reading {
  if (readings.get(source.ids)?.text !== source.text) {
    const ids = source.ids.values();
    keepReading(
      source,
      format.read(source, () => ids.next().value ?? freshId(), others),
    );
  }
  return readings.get(source.ids)!;
}
