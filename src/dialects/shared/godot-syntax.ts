// Godot's text resources: `[tag name=value …]` headers, each followed by `key = value` entries.
import { InputError } from '../../model/problem.ts';
import { type TextFile, lineAt } from '../../model/text-file.ts';
import { STRING, unquote } from './godot-values.ts';

/** An entry, or an attribute of a header. Offsets index the file's text. */
export interface Field {
  readonly key: string;
  /** As written. */
  readonly value: string;
  readonly from: number;
  readonly valueFrom: number;
  readonly to: number;
  /** The end of its last line, past any comment. */
  readonly end: number;
}

export interface Section {
  readonly tag: string;
  readonly attributes: readonly Field[];
  readonly entries: readonly Field[];
  readonly line: number;
  /** Where the section before it ends, so that it owns the comments above it. */
  readonly lead: number;
  readonly from: number;
  /** The end of its header's line. */
  readonly headerEnd: number;
  readonly end: number;
}

const GAP = /(?:\s+|;[^\r\n]*)*/y;
const REST_OF_LINE = /[ \t]*(?:;[^\r\n]*)?(?=[\r\n]|$)/y;
const WORD = /\w+/y;
const QUOTED = new RegExp(`[&^]?${STRING}`, 'y');
const BARE_KEY = /[^\s="[;][^\s=]*/y;
const EQUALS = /[ \t]*=\s*/y;
const ATOM = /[\w.+#-]+/y;
const CALL = /[ \t]*(?=\()/y;
const PLAIN = /[^"()[\]{};]*/y;
const CLOSERS = new Map(['()', '[]', '{}'].map((pair) => [pair[0], pair[1]]));

class Scanner {
  readonly #file: TextFile;
  readonly #text: string;
  #at = 0;

  constructor(file: TextFile) {
    this.#file = file;
    this.#text = file.text;
  }

  sections(): Section[] {
    const sections: Section[] = [];
    let line = 1;
    for (this.#consume(GAP); this.#at < this.#text.length; this.#consume(GAP)) {
      const [from, last] = [this.#at, sections.at(-1)];
      line += lineAt(this.#text.slice(last?.from ?? 0, from), Infinity) - 1;
      const { tag, attributes } = this.#header();
      const headerEnd = this.#lineEnd();
      const entries: Field[] = [];
      for (this.#consume(GAP); this.#next && this.#next !== '['; this.#consume(GAP)) {
        const entry = this.#field(
          this.#next === '"' ? QUOTED : BARE_KEY,
          'a property, as in wait_time = 1.0',
        );
        entries.push(Object.assign(entry, { end: this.#lineEnd() }));
      }
      const end = entries.at(-1)?.end ?? headerEnd;
      sections.push({ tag, attributes, entries, line, lead: last?.end ?? 0, from, headerEnd, end });
    }
    return sections;
  }

  get #next(): string | undefined {
    return this.#text[this.#at];
  }

  #fail(message: string, at = this.#at): never {
    const isConflict = /^(<{7}|={7}|>{7})/.test(this.#text.slice(at, at + 7));
    const cause = isConflict ? 'This is a merge conflict’s marker. Resolve the conflict first.' : message;
    throw new InputError('malformed', cause, { file: this.#file.name, line: lineAt(this.#text, at) });
  }

  #consume(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const consumed = pattern.exec(this.#text)?.[0];
    this.#at += consumed?.length ?? 0;
    return consumed;
  }

  #lineEnd(): number {
    this.#consume(REST_OF_LINE);
    return this.#at;
  }

  #header(): Pick<Section, 'tag' | 'attributes'> {
    const from = this.#at;
    const tag = this.#consume(/\[[ \t]*/y) && this.#consume(WORD);
    if (!tag) this.#fail('Expected a section, as in [node name="Chase" …].', from);
    const attributes: Field[] = [];
    for (this.#consume(GAP); this.#next !== ']'; this.#consume(GAP)) {
      if (!this.#next || this.#next === '[') this.#fail(`This [${tag}] header has no closing ].`, from);
      attributes.push(this.#field(WORD, `name="value" or the ] that closes [${tag}`, from));
    }
    this.#at++;
    return { tag, attributes };
  }

  #field(keyPattern: RegExp, expected: string, place = this.#at): Field {
    const from = this.#at;
    const key = this.#consume(keyPattern);
    if (!key || !this.#consume(EQUALS)) this.#fail(`Expected ${expected}.`, place);
    const valueFrom = this.#at;
    if (!this.#skipValue()) this.#fail(`${key} needs a value that Godot can read.`, from);
    const [value, to] = [this.#text.slice(valueFrom, this.#at), this.#at];
    return { key: unquote(key) ?? key, value, from, valueFrom, to, end: to };
  }

  #skipValue(): boolean {
    if (this.#consume(QUOTED)) return true;
    if (this.#next === '"') this.#fail('This string has no closing quote.');
    const atom = this.#consume(ATOM);
    if (!atom && !CLOSERS.has(this.#next)) return false;
    if (!atom || this.#next === '[') this.#skipBrackets();
    if (atom && this.#consume(CALL) !== undefined) this.#skipBrackets();
    return true;
  }

  #skipBrackets(): void {
    const open: number[] = [];
    const unclosed = (): never => {
      const opener = this.#text[open.at(-1)!];
      return this.#fail(`This ${opener} has no closing ${CLOSERS.get(opener)}.`, open.at(-1));
    };
    do {
      this.#consume(PLAIN);
      if (this.#next === ';') this.#consume(GAP);
      else if (this.#next === '"') this.#skipValue();
      else if (CLOSERS.has(this.#next)) open.push(this.#at++);
      else if (this.#next !== CLOSERS.get(this.#text[open.at(-1)!])) unclosed();
      else {
        open.pop();
        this.#at++;
      }
    } while (open.length > 0);
  }
}

/** Throws an `InputError`. */
export function parseSections(file: TextFile): Section[] {
  return new Scanner(file).sections();
}

/** If a key is given twice the last one wins, as in Godot. */
export function fieldNamed(fields: readonly Field[] | undefined, key: string): Field | undefined {
  return fields?.findLast((field) => field.key === key);
}

/** Without its quotes, if it has any. */
export function attributeOf(section: Section | undefined, key: string): string | undefined {
  const value = fieldNamed(section?.attributes, key)?.value;
  return unquote(value) ?? value;
}

export function entryOf(section: Section | undefined, key: string): string | undefined {
  return fieldNamed(section?.entries, key)?.value;
}
