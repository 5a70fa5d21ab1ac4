import { type AnyNode, parse } from 'acorn';

/** Labels stay with their loops, so they are wrapped too. */
const LOOP = /^(While|DoWhile|For|ForIn|ForOf|Labeled)Statement$/;

function loopsIn(node: unknown, isLabelled = false): AnyNode[] {
  if (typeof node !== 'object' || node === null) return [];
  const { type = '' } = node as Partial<AnyNode>;
  const inner = Object.values(node).flatMap((child) => loopsIn(child, type === 'LabeledStatement'));
  return LOOP.test(type) && !isLabelled ? [node as AnyNode, ...inner] : inner;
}

/**
 * QuickJS blames a stopped loop on the last expression before it, which may be many lines up.
 * This puts one that does nothing in front of each loop, on the loop's own line.
 */
export function markLoops(code: string): string {
  let loops: AnyNode[];
  try {
    loops = loopsIn(parse(code, { ecmaVersion: 'latest', strict: true }));
  } catch {
    // QuickJS will report the syntax error.
    return code;
  }
  const marks = [
    ...loops.map(({ end }) => ({ at: end, text: '}' })),
    ...loops.map(({ start }) => ({ at: start, text: '{NaN;' })),
  ].toSorted((first, second) => first.at - second.at);
  const pieces = marks.map(({ at, text }, index) => code.slice(marks[index - 1]?.at ?? 0, at) + text);
  return pieces.join('') + code.slice(marks.at(-1)?.at ?? 0);
}
