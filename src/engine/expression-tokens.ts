// Places in an expression's text, which the parser does not keep.

export interface Span {
  readonly from: number;
  readonly to: number;
}

export interface Token extends Span {
  readonly kind: 'text' | 'number' | 'name';
  readonly written: string;
}

const TOKEN =
  /("(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)|((?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)|[\w$\P{ASCII}]+/gsu;

/** The names and literals, in order. A text may lack its closing quote. */
export function tokensOf(source: string): Token[] {
  return [...source.matchAll(TOKEN)].map(({ 0: written, 1: text, 2: number, index }) => ({
    kind: text ? 'text' : number ? 'number' : 'name',
    written,
    from: index,
    to: index + written.length,
  }));
}

/** The span, widened until each bracket in it has its partner. */
export function balanced(source: string, { from, to }: Span): Span {
  const signs = source.replaceAll(TOKEN, (token) => ' '.repeat(token.length));
  const step = (at: number): number => Number('(['.includes(signs[at]!)) - Number(')]'.includes(signs[at]!));
  let [depth, lowest] = [0, 0];
  for (let at = from; at < to; at++) lowest = Math.min(lowest, (depth += step(at)));
  for (let open = depth - lowest; open > 0 && to < source.length;) open += step(to++);
  for (let closed = lowest; closed < 0 && from > 0;) closed += step(--from);
  return { from, to };
}
