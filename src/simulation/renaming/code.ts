import { type AnyNode, parse } from 'acorn';
import { Refusal } from '../../model/problem.ts';
import { type Rename, requoted } from '../../model/rename.ts';

function syntaxNodes(node: unknown): AnyNode[] {
  if (typeof node !== 'object' || node === null) return [];
  const inner = Object.values(node).flatMap(syntaxNodes);
  return 'type' in node ? [node as AnyNode, ...inner] : inner;
}

/** `c` of `a.b.c`, or a plain name. */
function lastName(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === 'MemberExpression') return node.computed ? undefined : lastName(node.property);
  return node?.type === 'Identifier' ? node.name : undefined;
}

function textOf(node: AnyNode): unknown {
  if (node.type === 'TemplateLiteral') return node.expressions.length === 0 && node.quasis[0]!.value.cooked;
  return node.type === 'Literal' && node.value;
}

/** The first arguments of calls on the objects with these names, or on variables that stand for them. */
function argumentsTo(owners: readonly string[], nodes: readonly AnyNode[]): AnyNode[] {
  const aliases = nodes.flatMap((node) => {
    const [from, to] =
      node.type === 'VariableDeclarator'
        ? [node.init, node.id]
        : node.type === 'Property'
          ? [node.key, node.value]
          : [];
    return owners.includes(lastName(from) ?? '') && to?.type === 'Identifier' ? [to.name] : [];
  });
  const isOwner = (node: AnyNode): boolean => [...owners, ...aliases].includes(lastName(node) ?? '');
  return nodes.flatMap((node) =>
    node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && isOwner(node.callee.object)
      ? node.arguments.slice(0, 1)
      : [],
  );
}

/** With the values of the variables among them. */
function withConstants(used: readonly AnyNode[], nodes: readonly AnyNode[]): AnyNode[] {
  const names = new Set(used.flatMap((node) => (node.type === 'Identifier' ? node.name : [])));
  const values = nodes.flatMap((node) =>
    node.type === 'VariableDeclarator' && node.init && names.has(lastName(node.id) ?? '') ? node.init : [],
  );
  return [...used, ...values];
}

/** Field names, and what is logged, said or used as a colour. */
function otherTexts(node: AnyNode): readonly AnyNode[] {
  if (node.type === 'Property') return [node.key];
  if (node.type === 'MemberExpression') return [node.property];
  const isText =
    node.type === 'CallExpression' && /^(log|Say|SetColour|HasColour)$/.test(lastName(node.callee) ?? '');
  return isText ? node.arguments : [];
}

/**
 * Task code with the literals that spell the name changed. A key's are those given to the blackboard,
 * directly or through a constant. A thing's are all but those that plainly mean something else.
 */
export function renameInCode(task: string, code: string, rename: Rename): string {
  if (!code.includes(rename.from)) return code;
  let nodes: AnyNode[];
  try {
    nodes = syntaxNodes(parse(code, { ecmaVersion: 'latest' }));
  } catch {
    throw new Refusal(`The code of ${task} has a syntax error, so its names cannot follow. Mend it first.`);
  }
  const keys = withConstants(argumentsTo(['blackboard'], nodes), nodes);
  const controls = withConstants(argumentsTo(['held', 'down', 'up'], nodes), nodes);
  const others = new Set([...keys, ...controls, ...nodes.flatMap(otherTexts)]);
  return [...new Set(rename.kind === 'key' ? keys : nodes.filter((node) => !others.has(node)))]
    .filter((node) => textOf(node) === rename.from)
    .toSorted((first, second) => second.start - first.start)
    .reduce(
      (text, { start, end }) => text.slice(0, start) + requoted(rename.to, text[start]!) + text.slice(end),
      code,
    );
}
