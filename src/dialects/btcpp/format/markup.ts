// XML as it was typed. Every character of a file is in some field here, so that printing gives it back.

export interface Attribute {
  readonly name: string;
  /** Decoded. */
  readonly value: string;
  /** The blanks before its name. */
  readonly lead: string;
  /** From the end of its name up to and with its opening quote. */
  readonly opener: string;
  readonly raw: string;
}

export interface Element {
  readonly tag: string;
  readonly attributes: Attribute[];
  /** The blanks before the start tag's `>` or `/>`. */
  padding: string;
  readonly children: Element[];
  /** What stands before each child and after the last: blanks, comments and text. None for `<a/>`. */
  readonly gaps: string[];
  endTag: string;
  /** Its own text and CDATA, decoded. */
  text: string;
  /** For a branch inside a comment that disables it: that comment's two ends. */
  off?: readonly [opening: string, closing: string];
  readonly from: number;
  to: number;
  readonly line: number;
}

export interface Markup {
  readonly before: string;
  readonly root: Element;
  readonly after: string;
}

export const XML_NAME = /^[\p{L}_:][\p{L}\p{M}\p{N}_:.\-・]*$/u;

export const OFF_MARKS = ['<!--disabled ', ' -->'] as const;

/** A comment cannot hold `--`, so a disabled branch has a backslash between any two hyphens. */
export function hideHyphens(text: string): string {
  return text.replaceAll(/-(?=\\*-)/g, '-\\');
}

export function restoreHyphens(text: string): string {
  return text.replaceAll(/-\\(?=\\*-)/g, '-');
}

export function attributeOf(element: Element | undefined, name: string): string | undefined {
  return element?.attributes.find((attribute) => attribute.name === name)?.value;
}

export function childrenTagged(element: Element, tag: string): Element[] {
  return element.children.filter((child) => child.tag === tag);
}

/** Everything below the element, in reading order. */
export function descendants(element: Element, into: Element[] = []): Element[] {
  for (const child of element.children) {
    into.push(child);
    descendants(child, into);
  }
  return into;
}
