import { liveEntries } from './properties.ts';
import { type Field, type Section, fieldNamed, parseSections } from '../../shared/godot-syntax.ts';
import { keyText } from '../../shared/godot-values.ts';

/** As Godot writes a node's header. */
const ATTRIBUTE_ORDER = ['name', 'type', 'parent', 'index', 'unique_id', 'node_paths', 'groups', 'instance'];

type Change = Pick<Field, 'key' | 'value'> | undefined;

/** Changes to one section. Whatever is not changed keeps its text, as do the comments above it. */
export class SectionEdit {
  readonly section: Section;
  readonly #text: string;
  readonly #changes = new Map<Field, Change>();
  readonly #newAttributes = new Map<string, string>();
  readonly #first = new Map<string, string>();
  readonly #last = new Map<string, string>();
  /** The old entry that each of some new ones must precede. */
  readonly #successors = new Map<string, Field | undefined>();

  constructor(text: string, section: Section) {
    this.#text = text;
    this.section = section;
  }

  /** A section that is not in the file yet, with what goes before it. */
  static of(text: string): SectionEdit {
    return new SectionEdit(text, parseSections({ name: '', text })[0]!);
  }

  /** No value removes it. */
  setAttribute(key: string, value: string | undefined): void {
    const field = fieldNamed(this.section.attributes, key);
    if (field) this.change(field, value);
    else if (value !== undefined) this.#newAttributes.set(key, value);
  }

  /** No value removes it. A new entry goes last or, with `first`, before the old ones. With `before`, any entry comes before that one. */
  setEntry(
    key: string,
    value: string | undefined,
    { first = false, before }: { first?: boolean; before?: Field } = {},
  ): void {
    const field = fieldNamed(liveEntries(this.section), key);
    if (field && value !== undefined && field.from < (before?.from ?? Infinity))
      return this.change(field, value);
    this.#successors.set(key, before);
    for (const entry of this.section.entries) if (entry.key === key) this.change(entry, undefined);
    if (value !== undefined) this.addEntry(key, value, first);
  }

  addEntry(key: string, value: string, first = false): void {
    (first ? this.#first : this.#last).set(key, value);
  }

  change(field: Field, value: string | undefined, key = field.key): void {
    this.#changes.set(field, value === undefined ? undefined : { key, value });
  }

  print(lineEnd: string): string {
    const { lead, from, attributes, entries, headerEnd } = this.section;
    const lines = (added: Iterable<[string, string]>): string =>
      [...added].map(([key, value]) => `${lineEnd}${keyText(key)} = ${value}`).join('');
    const rank = (key: string): number => ATTRIBUTE_ORDER.indexOf(key);
    const pending = [...this.#newAttributes].toSorted(([one], [other]) => rank(one) - rank(other));
    const addedBefore = (limit: number): string =>
      pending
        .splice(0, pending.filter(([key]) => rank(key) < limit).length)
        .map(([key, value]) => ` ${key}=${value}`)
        .join('');
    let at = attributes[0]?.from ?? from;
    let text = this.#text.slice(lead, at);
    const copyField = (field: Field): void => {
      const gap = this.#text.slice(at, field.from);
      const change = this.#changes.has(field) ? this.#changes.get(field) : field;
      const name =
        change && change.key !== field.key
          ? `${keyText(change.key)} = `
          : this.#text.slice(field.from, field.valueFrom);
      text += change ? gap + name + change.value + this.#text.slice(field.to, field.end) : gap.trimEnd();
      at = field.end;
    };
    for (const attribute of attributes) {
      text += addedBefore(rank(attribute.key));
      copyField(attribute);
    }
    text += addedBefore(Infinity) + this.#text.slice(at, headerEnd) + lines(this.#first);
    at = headerEnd;
    const linesBefore = (entry?: Field): string =>
      lines([...this.#last].filter(([key]) => this.#successors.get(key) === entry));
    for (const entry of entries) {
      text += linesBefore(entry);
      copyField(entry);
    }
    return text + linesBefore();
  }
}
