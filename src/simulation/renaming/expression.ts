import { SCOPE_SEPARATOR } from '../../engine/tree-scope.ts';
import { compileExpression, expressionFault } from '../../engine/expression.ts';
import { type Rename, renamed, requoted, unwritableName } from '../../model/rename.ts';

/** A text, a number, or a name with the dot that makes it a field. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\d[\w.]*|(?:\.\s*)?[\w$\P{ASCII}]+/gu;

const isKey = (name: string): boolean => !expressionFault(name) && compileExpression(name).keys.has(name);

/** One of Tickwood's own expressions, with nothing changed but the uses of the name. */
export function renameInExpression(source: string, rename: Rename): string {
  return source.replaceAll(TOKEN, (token, at: number) => {
    if (rename.kind === 'thing') {
      const isField = /\[\s*$/.test(source.slice(0, at));
      return /^["']/.test(token) && !isField && token === requoted(rename.from, token)
        ? requoted(rename.to, token)
        : token;
    }
    if (token !== rename.from || !isKey(token) || /^\s*\(/.test(source.slice(at + token.length)))
      return token;
    if (!isKey(rename.to)) throw unwritableName(rename, source);
    return rename.to;
  });
}

/** A key of an agent's blackboard, which may be in a subtree's scope. */
export function renameScopedKey(key: string, rename: Rename): string {
  const parts = key.split(SCOPE_SEPARATOR);
  if (parts.length > 1 && rename.isHidden) return key;
  return parts.with(-1, renamed('key', parts.at(-1)!, rename)).join(SCOPE_SEPARATOR);
}
