import type { TreeNode } from '../../../model/project.ts';
import { endOfQuoted, isHarmless, quote, unquote } from './quoting.ts';

/** What a line's trailing comment, `// [label] comment`, says of the line's first node. */
export type Remark = Pick<TreeNode, 'label' | 'comment'>;

/** Takes text of the form `@"…"` for what it quotes, and any other as it is. */
function plainOrQuoted(text: string): string {
  return (text.startsWith('@"') ? unquote(text.slice(1)) : undefined) ?? text;
}

/** Any `//` comment reads without error. */
export function readRemark(lineComment: string): Remark {
  const text = lineComment.slice(2).trim();
  const close = text.indexOf(']', text.startsWith('[@"') ? endOfQuoted(text, 2).end : 0);
  const labelled = text.startsWith('[') && close > 1 && /^\s?$/.test(text.charAt(close + 1));
  const comment = labelled ? text.slice(close + 1).trim() : text;
  return {
    ...(labelled && { label: plainOrQuoted(text.slice(1, close)) }),
    ...(comment !== '' && { comment: plainOrQuoted(comment) }),
  };
}

function spelled(text: string, ambiguous: boolean): string {
  const plain =
    !ambiguous && text !== '' && text === text.trim() && !text.startsWith('@"') && isHarmless(text);
  return plain ? text : `@${quote(text)}`;
}

/** The comment that reads as this label and comment. Without either, it is empty. */
export function writeRemark({ label, comment }: Remark): string {
  const parts: string[] = [];
  if (label !== undefined) parts.push(`[${spelled(label, label.includes(']'))}]`);
  if (comment !== undefined) {
    const likeLabel = label === undefined && readRemark(`//${comment}`).label !== undefined;
    parts.push(spelled(comment, likeLabel));
  }
  return parts.length > 0 ? `// ${parts.join(' ')}` : '';
}
