import { type AnyNode, type Program, parse } from 'acorn';

/** Labels stay with their loops, so they are wrapped too. */
const LOOP = /^(While|DoWhile|For|ForIn|ForOf|Labeled)Statement$/;

interface Insertion {
  readonly at: number;
  readonly text: string;
}

/** The `return` statements of a function's body, without those of the functions inside it. */
function returnsIn(value: unknown): AnyNode[] {
  if (typeof value !== 'object' || value === null) return [];
  const node = value as AnyNode;
  if (node.type === 'ReturnStatement') return [node];
  return 'params' in node ? [] : Object.values(node).flatMap(returnsIn);
}

function returnsOfTick({ body }: Program): AnyNode[] {
  const declarations = body.flatMap((node): AnyNode[] =>
    node.type === 'VariableDeclaration' ? node.declarations : [node],
  );
  const tick = declarations.findLast(
    (node) => 'id' in node && node.id?.type === 'Identifier' && node.id.name === 'tick',
  );
  const value = tick?.type === 'VariableDeclarator' ? tick.init : tick;
  return value && 'params' in value ? returnsIn(value.body) : [];
}

/** Inner ones lie between those of the node around them. */
function insertionsIn(value: unknown, returns: ReadonlySet<AnyNode>, isLabelled = false): Insertion[] {
  if (typeof value !== 'object' || value === null) return [];
  const node = value as AnyNode;
  const inner = Object.values(node).flatMap((child) =>
    insertionsIn(child, returns, node.type === 'LabeledStatement'),
  );
  const around = ({ start, end }: AnyNode, before: string, after: string): Insertion[] => [
    { at: start, text: before },
    ...inner,
    { at: end, text: after },
  ];
  if (returns.has(node)) return around(node, `{globalThis.returnLine=${node.loc!.start.line};`, '}');
  if (node.type === 'ThrowStatement')
    return around(node.argument, `(globalThis.lastThrow={line:${node.loc!.start.line},value:(`, ')}).value');
  return LOOP.test(node.type) && !isLabelled ? around(node, '{NaN;', '}') : inner;
}

/**
 * The code, changed so that faults name the right line. No line moves.
 *
 * QuickJS blames a stopped loop on the last expression before it, which may be many lines up, so each loop gets
 * one that does nothing in front of it. Only an `Error` knows its line, so each `throw` notes its own,
 * as does each `return` of `tick`, in case its value is wrong.
 */
export function markLines(code: string): string {
  let marks: Insertion[];
  try {
    const program = parse(code, { ecmaVersion: 'latest', strict: true, locations: true });
    marks = insertionsIn(program, new Set(returnsOfTick(program)));
  } catch {
    // QuickJS will report the syntax error.
    return code;
  }
  marks.sort((first, second) => first.at - second.at);
  const pieces = marks.map(({ at, text }, index) => code.slice(marks[index - 1]?.at ?? 0, at) + text);
  return pieces.join('') + code.slice(marks.at(-1)?.at ?? 0);
}
