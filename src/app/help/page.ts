import { Marked, Renderer, type Token } from 'marked';
import type { Place } from './topic.ts';

/** A heading with the text under it, or one row of a table. */
export interface Entry extends Required<Place> {
  readonly title: string;
  /** The headings above it, from the page's title down. */
  readonly trail: readonly string[];
  text: string;
  /** For a row: each cell's words in code type. */
  readonly codes?: readonly (readonly string[])[];
}

export interface Page {
  readonly name: string;
  readonly title: string;
  readonly html: string;
  readonly entries: readonly Entry[];
}

/** What a page's links and pictures can lead to. */
export interface Targets {
  readonly pages: ReadonlySet<string>;
  /** Addresses, by the path that a page gives. */
  readonly images: ReadonlyMap<string, string>;
}

/** Between the words of a name such as PipelineSequence, outside any tag. A narrow column may break it there. */
const INSIDE_NAME = /(?<=[a-z]{3})(?=[A-Z][a-z]{2})(?![^<]*>)/g;

function textOf(tokens: readonly Token[]): string {
  return tokens
    .map((token) =>
      'tokens' in token && token.tokens
        ? textOf(token.tokens)
        : 'text' in token
          ? (token.text as string)
          : '',
    )
    .join('');
}

/** As GitHub makes them, so that one link serves both there and here. */
function anchorOf(heading: string): string {
  return heading
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');
}

/** Where a link that `readPage` wrote leads, if that is inside the manual. */
export function placeOfLink(href: string): Place | undefined {
  const [, page, anchor] = /^#([\w-]+)\/(.*)$/.exec(href) ?? [];
  return page === undefined ? undefined : { page, anchor: anchor || undefined };
}

/** Renders Markdown, and lists its headings and rows. Any HTML in it is shown as text. */
export function readPage(name: string, markdown: string, { pages, images }: Targets): Page {
  const entries: Entry[] = [];
  let trail: string[] = [];
  let section: Entry | undefined;
  const marked = new Marked({
    tokenizer: { html: () => undefined, tag: () => undefined },
    renderer: {
      heading({ depth, tokens }) {
        const title = textOf(tokens);
        const taken = entries.filter((entry) => !entry.codes && entry.title === title).length;
        const anchor = anchorOf(title) + (taken ? `-${taken}` : '');
        entries.push((section = { page: name, anchor, title, trail: trail.slice(0, depth - 1), text: '' }));
        trail = [...section.trail, title];
        // The dialog's own title is of level 2.
        return `<h${depth + 2} data-anchor="${anchor}">${this.parser.parseInline(tokens)}</h${depth + 2}>`;
      },
      table({ header, rows }) {
        const body = rows.map((cells) => {
          const anchor = `row-${entries.length}`;
          const texts = cells.map(({ tokens }) => textOf(tokens));
          const codes = cells.map(({ tokens }) =>
            tokens.filter(({ type }) => type === 'codespan').map((code) => textOf([code])),
          );
          entries.push({
            page: name,
            anchor,
            title: texts[0]!,
            trail,
            text: texts.slice(1).join(' · '),
            codes,
          });
          const html = cells.map((cell) => this.tablecell(cell)).join('');
          return `<tr data-anchor="${anchor}">${html.replaceAll(INSIDE_NAME, '<wbr>')}</tr>`;
        });
        return `<table><thead><tr>${header.map((cell) => this.tablecell(cell)).join('')}</tr></thead><tbody>${body.join('')}</tbody></table>`;
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const inside = /^(?:([\w-]+)\.md|(?=#))#?(.*)$/.exec(href);
        const page = inside?.[1] ?? name;
        if (inside && pages.has(page)) return `<a href="#${page}/${encodeURI(inside[2]!)}">${text}</a>`;
        // The files of public/ are served beside the page. The rest of the repository is not.
        const outside = /^(?:\.\.\/public\/|(?=https:))(.+)/.exec(href)?.[1];
        return outside
          ? `<a href="${encodeURI(outside)}" target="_blank" rel="noreferrer">${text}</a>`
          : text;
      },
      image(token) {
        return Renderer.prototype.image.call(this, { ...token, href: images.get(token.href) ?? '' });
      },
    },
  });
  const blocks = marked.lexer(markdown).map((token) => {
    if (section && token.type !== 'heading' && token.type !== 'table') section.text += token.raw;
    return marked.parser([token]);
  });
  return { name, title: entries[0]!.title, html: blocks.join(''), entries };
}
