export type Target = { readonly atLeast: number } | { readonly atMost: number };

export interface Figure {
  readonly what: string;
  readonly value: number;
  /** Written straight after the number: "×" or " ms". */
  readonly unit: string;
  /** A figure without one is there for comparison. */
  readonly target?: Target;
}

export function holds({ value, target }: Figure): boolean {
  return !target || ('atLeast' in target ? value >= target.atLeast : value <= target.atMost);
}

export function formatNumber(value: number): string {
  return value.toLocaleString(
    'en',
    value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 },
  );
}

function cellsOf(figure: Figure): string[] {
  const { what, value, unit, target } = figure;
  if (!target) return [what, formatNumber(value) + unit, '', ''];
  const bound = 'atLeast' in target ? `at least ${target.atLeast}` : `at most ${target.atMost}`;
  return [what, formatNumber(value) + unit, bound + unit, holds(figure) ? 'met' : 'MISSED'];
}

/** In Markdown, as docs/performance.md has it. */
export function formatTable(figures: readonly Figure[]): string {
  const head = ['What', 'Figure', 'Target', 'Verdict'];
  const body = figures.map(cellsOf);
  const widths = head.map((_, column) => Math.max(...[head, ...body].map((row) => row[column]!.length)));
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}
