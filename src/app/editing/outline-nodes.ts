import { dialectOf } from '../../dialects/loader.ts';
import { createNode } from '../../model/edits/structure.ts';
import { withChildren } from '../../model/edits/weights.ts';
import { sequenceOf } from '../../model/fixes.ts';
import type { NodeSet } from '../../model/node-type.ts';
import type { Project, TreeNode } from '../../model/project.ts';
import { entryFor } from './catalogue.ts';
import type { OutlineItem } from './outline-text.ts';

export function inSequence(children: readonly TreeNode[], dialect: NodeSet): TreeNode {
  return { ...createNode(sequenceOf(dialect)!), children };
}

/** "Sequence: Attack", "Sequence (Attack)" or "Attack [Sequence]". */
const TWO_PARTS = /^([^:：([（]+)(?:[:：](.+)|[([（](.+)[)\]）])$/;

/** The ways to read a line that has children. Tutorials often write a type and a label, in either order. */
function readingsOf(text: string): [type: string, label?: string][] {
  const [, before, ...after] = TWO_PARTS.exec(text) ?? [];
  const [first, second] = [before?.trim(), after.join('').trim()];
  return first && second ? [[text], [first, second], [second, first]] : [[text]];
}

function parentOf(project: Project, line: string, children: readonly TreeNode[]): TreeNode {
  const dialect = dialectOf(project);
  const text = line.replace(/(?<=.)[:：]$/, '');
  for (const [name, label] of readingsOf(text)) {
    const { type, create } = entryFor(project, name);
    if (type.children.max === 0) continue;
    const isCrowded = type.children.max === 1 && children.length > 1;
    const parent = { ...create(), ...(label && { label }) };
    const below = isCrowded ? [inSequence(children, dialect)] : children;
    return withChildren(parent, below, dialect, undefined, project.blackboard);
  }
  return { ...inSequence(children, dialect), label: text };
}

/** Each line is read as the add search reads it. One that has children, but names no node that takes any, labels a sequence. */
export function branchesOfOutline(project: Project, items: readonly OutlineItem[]): TreeNode[] {
  return items.map(({ text, children }) =>
    children.length === 0
      ? entryFor(project, text).create()
      : parentOf(project, text, branchesOfOutline(project, children)),
  );
}
