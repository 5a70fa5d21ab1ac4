const NARROW = /[ iljI.,:;'!|]/u;
const SLIM = /[ftr()[\]"\-/1]/u;
const BROAD = /[mwMW@%…]/u;
const CAPITAL = /[\p{Lu}\d&<>=+$#]/u;
const FULL_WIDTH_FROM = 0x1100;

function widthInEms(character: string): number {
  if (BROAD.test(character)) return 0.91;
  if (character.codePointAt(0)! >= FULL_WIDTH_FROM) return 1.03;
  if (NARROW.test(character)) return 0.28;
  if (SLIM.test(character)) return 0.4;
  return CAPITAL.test(character) ? 0.7 : 0.595;
}

const widths = new Map<string, number>();

/** A slightly generous estimate for the page's font. It needs no DOM, so layout is the same everywhere. */
export function textWidth(text: string, fontSize: number): number {
  let ems = 0;
  for (const character of text) {
    if (!widths.has(character)) widths.set(character, widthInEms(character));
    ems += widths.get(character)!;
  }
  return Math.ceil(ems * fontSize);
}

const graphemes = new Intl.Segmenter();

/** Breaks text into lines that fit, at a space or a capital where it can. What does not fit ends in an ellipsis. */
export function wrapText(text: string, fontSize: number, width: number, mostLines: number): string[] {
  if (!text.includes('\n') && textWidth(text, fontSize) <= width) return [text];
  const lines: string[] = [];
  let line = '';
  for (const { segment } of graphemes.segment(text)) {
    const isBreak = segment.includes('\n');
    if (!isBreak && textWidth(line + segment, fontSize) <= width) {
      line += segment;
      continue;
    }
    if (lines.length === mostLines - 1) return [...lines, `${line.replace(/.$/u, '')}…`];
    const lastWord = isBreak || segment === ' ' ? -1 : line.search(/(?<=\s)\S*$|(?<=\p{Ll})\p{Lu}\p{Ll}*$/u);
    const cut = lastWord > line.length / 3 ? lastWord : line.length;
    lines.push(line.slice(0, cut).trimEnd());
    line = (line.slice(cut) + segment).trimStart();
  }
  return [...lines, line];
}
