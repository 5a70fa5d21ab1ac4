// Prints elements, reusing the text of those that they stand for.
import { type Attribute, type Element, OFF_MARKS, descendants, hideHyphens } from './markup.ts';

/** An element as it should be. */
export interface Wanted {
  /** The old element whose text it reuses. */
  readonly was?: Element;
  readonly tag: string;
  /** Those that `was` has keep their places. */
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly Wanted[];
  /** Replaces the content of an element without children. */
  readonly text?: string;
  readonly disabled?: boolean;
}

/** The whitespace and comments around an element. */
interface Surroundings {
  readonly parent: Element;
  readonly indent: string;
  /** From the end of the previous line up to the element, with any comments above it. */
  readonly lead: string;
  /** The rest of its last line. */
  readonly rest: string;
}

export function attributesOf(element: Element | undefined): Map<string, string> {
  return new Map(element?.attributes.map(({ name, value }) => [name, value]));
}

export function unchanged(was: Element): Wanted {
  return {
    was,
    tag: was.tag,
    attributes: attributesOf(was),
    children: was.children.map(unchanged),
    disabled: !!was.off,
  };
}

const ENTITIES: Partial<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
};

export function escape(text: string, quote = ''): string {
  return text.replaceAll(/[&<>"'\p{Cc}\uFFFD]/gu, (character) =>
    `"'`.includes(character) && character !== quote
      ? character
      : (ENTITIES[character] ?? `&#${character.codePointAt(0)};`),
  );
}

/** Splits a gap at its first line break outside a comment. */
function splitGap(gap: string): [rest: string, lead: string] {
  for (const { 0: found, index } of gap.matchAll(/<!--[^]*?(?:-->|$)|[\r\n]/g))
    if (found.length === 1) return [gap.slice(0, index), gap.slice(index)];
  return ['', gap];
}

function lastBreak(text: string): number {
  return Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
}

/** Splits off the line break and the indentation that a lead ends with. */
function splitLead(lead: string): [above: string, opening: string] {
  const end = lead.trimEnd().length;
  const cut = lastBreak(lead);
  const at = cut < end ? end : cut - Number(lead.startsWith('\r\n', cut - 1));
  return [lead.slice(0, at), lead.slice(at)];
}

function surroundingsUnder(
  parent: Element,
  outer: string,
  seats: Map<Element, Surroundings>,
): Map<Element, Surroundings> {
  const gaps = parent.gaps.map(splitGap);
  parent.children.forEach((child, position) => {
    const lead = gaps[position]![1];
    const cut = lastBreak(lead);
    const indent = cut < 0 ? outer : /^[ \t]*/.exec(lead.slice(cut + 1))![0];
    seats.set(child, { parent, indent, lead, rest: gaps[position + 1]![0] });
    surroundingsUnder(child, indent, seats);
  });
  return seats;
}

function shifted(text: string, from: string, to: string): string {
  if (from === to) return text;
  return text.replaceAll(/([\r\n])([ \t]*)(?![ \t\r\n])/g, (whole, lineEnd: string, indent: string) =>
    indent.startsWith(from) ? lineEnd + to + indent.slice(from.length) : whole,
  );
}

export class Printer {
  readonly #root: Wanted;
  readonly #lineEnd: string;
  readonly #seats: ReadonlyMap<Element, Surroundings>;
  readonly #surviving = new Set<Element | undefined>();
  readonly #step: string;
  readonly #padding: string;
  readonly #quote: string;

  /** New lines are written in the manner of the old ones. */
  constructor(root: Wanted & { readonly was: Element }, lineEnd: string) {
    this.#root = root;
    this.#lineEnd = lineEnd;
    this.#seats = surroundingsUnder(root.was, '', new Map());
    const survive = ({ was, children }: Wanted): void => {
      this.#surviving.add(was);
      children.forEach(survive);
    };
    survive(root);
    const elements = descendants(root.was);
    const steps = elements.map((element) => {
      const { parent, indent } = this.#seats.get(element)!;
      return parent === root.was ? '' : indent.slice(this.#seats.get(parent)!.indent.length);
    });
    this.#step = steps.find(Boolean) ?? '  ';
    this.#padding = elements.find(({ endTag }) => endTag === '')?.padding === ' ' ? ' ' : '';
    this.#quote = elements.find(({ attributes }) => attributes[0])?.attributes[0]!.opener.at(-1) ?? '"';
  }

  print(): string {
    return this.#element(this.#root, '');
  }

  #element(wanted: Wanted, indent: string): string {
    const { was, tag, disabled } = wanted;
    const shift = (text: string): string =>
      shifted(text, (was && this.#seats.get(was)?.indent) ?? '', indent);
    const content = wanted.text === undefined ? this.#content(wanted, indent, shift) : escape(wanted.text);
    const isEmpty = content === '' && !was?.endTag;
    const keepsForm = was && isEmpty === (was.endTag === '');
    const padding = keepsForm ? shift(was.padding) : isEmpty ? this.#padding : '';
    const start = `<${tag}${this.#attributes(wanted, shift)}${padding}`;
    const text = isEmpty
      ? `${start}/>`
      : `${start}>${content}${(was?.tag === tag && was.endTag) || `</${tag}>`}`;
    if (!disabled) return text;
    const [opening, closing] = was?.off ?? OFF_MARKS;
    return opening + hideHyphens(text) + closing;
  }

  #attributes({ was, attributes }: Wanted, shift: (text: string) => string): string {
    const old = was?.attributes ?? [];
    const known = attributesOf(was);
    const print = ({ name, value, lead, opener, raw }: Attribute): string => {
      const [now, quote] = [attributes.get(name), opener.at(-1)];
      return now === undefined
        ? ''
        : `${shift(lead)}${name}${opener}${now === value ? raw : escape(now, quote)}${quote}`;
    };
    const added = (name: string, lead: string): string =>
      `${lead}${name}=${this.#quote}${escape(attributes.get(name)!, this.#quote)}${this.#quote}`;
    const names = [...attributes.keys()].filter((name) => !known.has(name));
    const lead = shift(old.at(-1)?.lead ?? '') || ' ';
    return [
      ...names.filter((name) => name === 'ID').map((name) => added(name, ' ')),
      ...old.map((attribute, position) =>
        print(
          position === 0 || attribute.lead || attributes.has(old[position - 1]!.name)
            ? attribute
            : { ...attribute, lead: ' ' },
        ),
      ),
      ...names.filter((name) => name !== 'ID').map((name) => added(name, lead)),
    ].join('');
  }

  /** The comments and blank lines around deleted children, by the child that they now stand above. */
  #leftBehind({ was, children }: Wanted): Map<Element | undefined, string> {
    const staying = new Set(children.map((child) => child.was));
    const left = new Map<Element | undefined, string>();
    let pending = '';
    for (const child of was?.children ?? []) {
      if (staying.has(child)) {
        left.set(child, pending);
        pending = '';
      } else if (!this.#surviving.has(child)) {
        const { lead, rest } = this.#seats.get(child)!;
        const [above, opening] = splitLead(lead);
        pending += above + (rest.trim() && opening + rest.trim());
      }
    }
    return left.set(undefined, pending);
  }

  #content(wanted: Wanted, indent: string, shift: (text: string) => string): string {
    const { was, children } = wanted;
    const gaps = was?.gaps ?? [];
    if (children.length === 0 && gaps.length <= 1) return gaps[0] ?? '';
    const left = this.#leftBehind(wanted);
    const sibling = was?.children[0] && this.#seats.get(was.children[0])!;
    const indentOf = (seat: Surroundings): string => shift(`\n${seat.indent}`).slice(1);
    const isOneLine = sibling && gaps.every((gap) => lastBreak(gap) < 0);
    const inner = sibling && lastBreak(sibling.lead) >= 0 ? indentOf(sibling) : indent + this.#step;
    const opening = isOneLine ? '' : this.#lineEnd + inner;
    const lines = children.map((child) => {
      const seat = child.was && this.#seats.get(child.was);
      if (!seat) return opening + this.#element(child, inner);
      if (seat.parent === was)
        return shift(left.get(child.was)! + seat.lead) + this.#element(child, indentOf(seat)) + seat.rest;
      return (
        shifted(splitLead(seat.lead)[0], seat.indent, inner) +
        opening +
        this.#element(child, inner) +
        seat.rest
      );
    });
    const head = splitGap(gaps[0] ?? '')[0];
    const tail = splitGap(gaps.at(-1) ?? '')[1];
    const closing = sibling || lastBreak(tail) >= 0 ? '' : this.#lineEnd + indent;
    return head + lines.join('') + shift(left.get(undefined) + tail) + closing;
  }
}
