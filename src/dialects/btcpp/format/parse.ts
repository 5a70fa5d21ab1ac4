// The tokenizer takes raw `&&` and `<` in values, as BehaviorTree.CPP does. What else it forgives is refused here.
import { decodeXML } from 'entities/decode';
import { QuoteType, Tokenizer } from 'htmlparser2';
import { LIMITS, formatCount } from '../../../model/limits.ts';
import { InputError } from '../../../model/problem.ts';
import type { TextFile } from '../../../model/text-file.ts';
import { type Element, type Markup, XML_NAME, restoreHyphens } from './markup.ts';

/** `<root>` and `<BehaviorTree>` stand above a tree's nodes. */
const MAX_DEPTH = LIMITS.nesting + 2;
/** Leaves room for a node model beside the nodes. */
const MAX_ELEMENTS = LIMITS.nodes * 3;
const OFF_OPENING = /^<!--\s*disabled\s+(?=<)/;

/** Where a text stands in its file: at the top, or inside a comment that disables a branch. */
interface Origin {
  readonly file: string;
  readonly offset: number;
  readonly line: number;
  readonly depth: number;
  readonly seen: { elements: number };
}

function decode(raw: string): string {
  return decodeXML(raw.replaceAll(/\r\n?/g, '\n'));
}

function shorten(text: string): string {
  return text.length > 40 ? `${text.slice(0, 40)}…` : text;
}

function blankElement(tag: string, from: number, line: number): Element {
  return {
    tag,
    attributes: [],
    padding: '',
    children: [],
    gaps: [],
    endTag: '',
    text: '',
    from,
    to: from,
    line,
  };
}

class Builder {
  readonly #text: string;
  readonly #origin: Origin;
  readonly #top = blankElement('', 0, 1);
  readonly #open = [this.#top];
  /** The end of the last tag or attribute. */
  #cursor = 0;
  /** The end of the last thing that was understood, comments and text included. */
  #understood = 0;
  #counted = 0;
  #line: number;
  #name = { from: 0, to: 0 };
  #valueLength = 0;
  #inTag = false;
  readonly #names = new Set<string>();

  constructor(text: string, origin: Origin) {
    this.#text = text;
    this.#origin = origin;
    this.#line = origin.line;
  }

  get #current(): Element {
    return this.#open.at(-1)!;
  }

  /** Offsets must not decrease from one call to the next. */
  #lineAt(offset: number): number {
    for (; this.#counted < offset; this.#counted++) {
      const character = this.#text[this.#counted];
      if (character === '\n' || (character === '\r' && this.#text[this.#counted + 1] !== '\n')) this.#line++;
    }
    return this.#line;
  }

  #fail(message: string, line: number, code = 'syntax'): never {
    throw new InputError(code, message, { file: this.#origin.file, line });
  }

  #failAt(message: string, offset: number): never {
    this.#fail(message, this.#lineAt(offset));
  }

  #advance(from: number, to: number): void {
    if (from !== this.#understood)
      this.#failAt('This "<" does not begin a whole tag. In text, write &lt;.', this.#understood);
    this.#understood = to;
  }

  #count(line: number): void {
    if (++this.#origin.seen.elements > MAX_ELEMENTS)
      this.#fail(`The file passes the limit of ${formatCount(LIMITS.nodes)} nodes.`, line, 'too-large');
  }

  #adopt(element: Element, from: number): void {
    this.#current.gaps.push(this.#text.slice(this.#cursor, from));
    this.#current.children.push(element);
  }

  onopentagname(start: number, end: number): void {
    this.#advance(start - 1, end);
    const [tag, line] = [this.#text.slice(start, end), this.#lineAt(start)];
    if (!XML_NAME.test(tag)) this.#fail(`"${shorten(tag)}" cannot be the name of an element.`, line);
    if (this.#current === this.#top && this.#top.children[0])
      this.#fail(`<${shorten(tag)}> stands after the end of <${this.#top.children[0].tag}>.`, line);
    if (this.#origin.depth + this.#open.length > MAX_DEPTH)
      this.#fail(`The nodes are nested past the limit of ${LIMITS.nesting} levels.`, line, 'too-large');
    this.#count(line);
    const element = blankElement(tag, this.#origin.offset + start - 1, line);
    this.#adopt(element, start - 1);
    this.#open.push(element);
    this.#cursor = end;
    this.#inTag = true;
    this.#names.clear();
  }

  onattribname(from: number, to: number): void {
    this.#name = { from, to };
    this.#valueLength = 0;
  }

  onattribdata(start: number, end: number): void {
    this.#valueLength += end - start;
  }

  onattribend(quote: QuoteType, end: number): void {
    const { from, to } = this.#name;
    const [name, lead] = [this.#text.slice(from, to), this.#text.slice(this.#cursor, from)];
    const { tag, attributes, line } = this.#current;
    if (!XML_NAME.test(name) || lead.trim() !== '')
      this.#fail(`<${tag}> breaks off at ${shorten(lead.trim() + name)}. Is a quote or a ">" missing?`, line);
    if (quote !== QuoteType.Double && quote !== QuoteType.Single)
      this.#failAt(`"${name}" needs a value in straight quotes, as in ${name}="1".`, from);
    if (this.#names.has(name)) this.#failAt(`<${tag}> has "${name}" more than once.`, from);
    this.#names.add(name);
    const start = end - 1 - this.#valueLength;
    const raw = this.#text.slice(start, end - 1);
    attributes.push({ name, value: decode(raw), lead, opener: this.#text.slice(to, start), raw });
    this.#cursor = end;
  }

  onopentagend(end: number): void {
    this.#endStartTag(end, '>');
  }

  onselfclosingtag(end: number): void {
    this.#endStartTag(end, '/>');
    this.#open.pop()!.to = this.#origin.offset + end + 1;
  }

  #endStartTag(end: number, ending: string): void {
    const padding = this.#text.slice(this.#cursor, end + 1 - ending.length);
    if (padding.trim() !== '') this.#failAt(`<${this.#current.tag}> has a stray "/".`, end);
    this.#current.padding = padding;
    this.#cursor = this.#understood = end + 1;
    this.#inTag = false;
  }

  onclosetag(start: number, end: number): void {
    if (this.#inTag) return;
    const [tag, to, element] = [
      this.#text.slice(start, end),
      this.#text.indexOf('>', end) + 1,
      this.#current,
    ];
    if (to === 0 || this.#text.slice(end, to - 1).trim() !== '')
      this.#failAt(`</${shorten(tag)} needs its ">".`, start);
    this.#advance(start - 2, to);
    if (element === this.#top) this.#failAt(`</${shorten(tag)}> closes nothing.`, start);
    if (tag !== element.tag)
      this.#failAt(
        `Found </${shorten(tag)}>, but <${element.tag}> from line ${element.line} is still open.`,
        start,
      );
    element.gaps.push(this.#text.slice(this.#cursor, start - 2));
    element.endTag = this.#text.slice(start - 2, to);
    element.to = this.#origin.offset + to;
    this.#open.pop();
    this.#cursor = to;
  }

  ontext(start: number, end: number): void {
    if (this.#inTag || start < 0) return;
    this.#advance(start, end);
    const text = this.#text.slice(start, end);
    if (text.includes('<'))
      this.#failAt('This "<" does not begin a whole tag. In text, write &lt;.', start + text.indexOf('<'));
    if (this.#current === this.#top && text.trim() !== '')
      this.#failAt('There is text outside <root>.', start + text.search(/\S/));
    this.#current.text += decode(text);
  }

  oncdata(start: number, end: number, ending: number): void {
    if (ending === 0) this.#failAt('This CDATA section is never closed with ]]>.', start);
    this.#advance(start - '<![CDATA['.length, end + 1);
    this.#current.text += this.#text.slice(start, end - ending);
  }

  oncomment(start: number, end: number, ending: number): void {
    if (ending === 0) this.#failAt('This comment is never closed with -->.', start);
    const from = start - '<!--'.length;
    this.#advance(from, end + 1);
    const isInTree = this.#origin.depth > 0 ? this.#open.length > 1 : this.#open[2]?.tag === 'BehaviorTree';
    const element = isInTree ? this.#disabledBranch(from, end + 1) : undefined;
    if (!element) return;
    this.#adopt(element, from);
    this.#cursor = end + 1;
  }

  /** Reads a comment as a disabled branch. One that does not parse stays a comment. */
  #disabledBranch(from: number, to: number): Element | undefined {
    const comment = this.#text.slice(from, to);
    const opening = OFF_OPENING.exec(comment)?.[0];
    if (!opening) return undefined;
    this.#count(this.#lineAt(from));
    const hidden = comment.slice(opening.length, -'-->'.length).trimEnd();
    const body = restoreHyphens(hidden);
    const { offset, depth } = this.#origin;
    const start = from + opening.length;
    const origin = {
      ...this.#origin,
      offset: offset + start,
      line: this.#lineAt(start),
      depth: depth + this.#open.length - 1,
    };
    try {
      const { before, root, after } = parseAt(body, origin);
      if (before !== '' || after !== '') return undefined;
      return {
        ...root,
        off: [opening, comment.slice(opening.length + hidden.length)],
        from: offset + from,
        to: offset + to,
      };
    } catch (error) {
      if (error instanceof InputError && error.code !== 'too-large') return undefined;
      throw error;
    }
  }

  ondeclaration(start: number, end: number): void {
    if (this.#text.slice(start, end).includes('['))
      this.#failAt('BehaviorTree.CPP does not read definitions in a DOCTYPE. Write the values out.', start);
    this.#advance(start - 2, end + 1);
  }

  onprocessinginstruction(start: number, end: number): void {
    if (/^xml\s/.test(this.#text.slice(start, end)) && this.#text.slice(0, start - 2).trim() !== '')
      this.#failAt('<?xml ?> must come first in the file, even before comments.', start);
    this.#advance(start - 2, end + 1);
  }

  onattribentity(): void {}

  ontextentity(): void {}

  onend(): void {
    const { tag, line } = this.#current;
    if (this.#inTag) this.#fail(`<${tag}> never ends. Is a quote or a ">" missing?`, line);
    this.#advance(this.#text.length, this.#text.length);
    if (this.#current !== this.#top) this.#fail(`<${tag}> is never closed with </${tag}>.`, line);
  }

  get markup(): Markup {
    const root = this.#top.children[0] ?? this.#fail('There is no <root> element.', 1);
    return { before: this.#top.gaps[0]!, root, after: this.#text.slice(this.#cursor) };
  }
}

function parseAt(text: string, origin: Origin): Markup {
  const builder = new Builder(text, origin);
  const tokenizer = new Tokenizer({ xmlMode: true, decodeEntities: false }, builder);
  tokenizer.write(text);
  tokenizer.end();
  return builder.markup;
}

/** Throws an `InputError`. Only XML's own entities are decoded. */
export function parseMarkup({ name, text }: TextFile): Markup {
  return parseAt(text, { file: name, offset: 0, line: 1, depth: 0, seen: { elements: 0 } });
}
