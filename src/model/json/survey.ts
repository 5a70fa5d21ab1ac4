import { findNodeAtLocation, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { LIMITS, formatCount } from '../limits.ts';
import { InputError } from '../problem.ts';
import { type TextFile, lineAt } from '../text-file.ts';

/** The lines of a tree's definition and of its nodes, each list in reading order. */
export interface TreeLines {
  readonly line: number;
  /** It is only the loose branches of a script's tree. */
  readonly parked: boolean;
  readonly root: number[];
  readonly loose: number[];
}

/** An object or a list that the pass is inside. */
interface Container {
  /** What it is, or what its items are. */
  readonly holds: 'project' | 'tree' | 'node' | 'other';
  /** An object's keys so far. */
  readonly keys: Set<string> | undefined;
  key: string;
  nodeDepth: number;
}

/** A level of nodes takes an object and a list. */
const DEEPEST_JSON = 2 * LIMITS.nesting + LIMITS.valueNesting;

const SYNTAX_CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidCommentToken: 'JSON has no comments. A node can have a "comment"',
  PropertyNameExpected: 'a key in double quotes is missing, or a comma is left over',
  ValueExpected: 'a value is missing, or a comma is left over',
  ColonExpected: 'a colon is missing after the key',
  CommaExpected: 'a comma or a closing bracket is missing',
  EndOfFileExpected: 'there is more text after the last bracket',
  UnexpectedEndOfString: 'a closing quote is missing',
  InvalidEscapeCharacter: 'a backslash in text must be written \\\\',
  InvalidUnicode: '\\u needs four hexadecimal digits',
  InvalidCharacter: 'a tab or control character in text must be escaped, as in \\t',
};

function describeSyntax(code: ReturnType<typeof printParseErrorCode>, found: string): string {
  if (found === '') return 'the file ends too early';
  const shown = found.slice(0, 40).replaceAll(/[^\S ]|\p{C}/gu, (unseen) => {
    return `<U+${unseen.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}>`;
  });
  return SYNTAX_CAUSES[code] ?? `${shown} is not a value. Text and keys take plain double quotes`;
}

function holdingOf(parent: Container | undefined): Container['holds'] {
  if (!parent) return 'project';
  if (!parent.keys) return parent.holds;
  if (parent.holds === 'project' && (parent.key === 'trees' || parent.key === 'parked')) return 'tree';
  if (parent.holds === 'tree' && (parent.key === 'root' || parent.key === 'loose')) return 'node';
  return parent.holds === 'node' && parent.key === 'children' ? 'node' : 'other';
}

/**
 * One pass over the text, before anything is built from it. Refuses what `JSON.parse` would refuse
 * without a line or take without a word (a repeated key, an infinite number), and input past a limit.
 * Gives the lines of `trees`, then of `parked`.
 */
export function surveyJson({ name, text }: TextFile): TreeLines[] {
  const trees: TreeLines[] = [];
  const open: Container[] = [];
  let branch: number[] = [];
  let count = 0;
  const refuse = (code: string, message: string, row: number): never => {
    throw new InputError(code, message, { file: name, line: row + 1 });
  };
  const begin = (keys: Set<string> | undefined, row: number): void => {
    const parent = open.at(-1);
    const holds = holdingOf(parent);
    const nodeDepth = (parent?.nodeDepth ?? 0) + (keys && holds === 'node' ? 1 : 0);
    open.push({ holds, keys, key: '', nodeDepth });
    if (nodeDepth > LIMITS.nesting || open.length > DEEPEST_JSON) {
      refuse('too-large', `The file is nested deeper than the limit of ${LIMITS.nesting} levels.`, row);
    }
    if (!keys) return;
    if (holds === 'tree')
      trees.push({ line: row + 1, parked: open[0]!.key === 'parked', root: [], loose: [] });
    if (holds === 'node') branch.push(row + 1);
    if ((holds === 'node' && ++count > LIMITS.nodes) || trees.length > LIMITS.nodes) {
      refuse('too-large', `The file has more than the limit of ${formatCount(LIMITS.nodes)} ${holds}s.`, row);
    }
  };
  if (text.trim() === '') refuse('empty-file', 'The file is empty.', 0);
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, row) => begin(new Set(), row),
      onArrayBegin: (_offset, _length, row) => begin(undefined, row),
      onObjectEnd: () => void open.pop(),
      onArrayEnd: () => void open.pop(),
      onObjectProperty(key, _offset, _length, row) {
        const object = open.at(-1)!;
        if (object.keys!.has(key)) refuse('malformed', `The key "${key}" is given twice.`, row);
        object.keys!.add(key);
        object.key = key;
        if (object.holds === 'tree' && (key === 'root' || key === 'loose')) branch = trees.at(-1)![key];
      },
      onLiteralValue(value, _offset, _length, row) {
        if (value === Infinity || value === -Infinity) refuse('malformed', 'The number is too large.', row);
      },
      onError(code, offset, length, row) {
        const cause = describeSyntax(printParseErrorCode(code), text.slice(offset, offset + length));
        refuse('syntax', `This is not valid JSON: ${cause}.`, row);
      },
    },
    { disallowComments: true },
  );
  return trees.toSorted((one, other) => Number(one.parked) - Number(other.parked));
}

/** The line of the value at the path or, if there is none, of the nearest one around it. */
export function lineOfPath(text: string, path: readonly PropertyKey[]): number {
  let value = parseTree(text)!;
  for (const step of path) {
    const inner = findNodeAtLocation(value, [step as string | number]);
    if (!inner) break;
    value = inner;
  }
  return lineAt(text, value.offset);
}
