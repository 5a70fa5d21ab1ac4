// How the changes name nodes, places and values.
import { type Argument, formatArgument, kindOf, valueOf } from '../../model/argument.ts';
import { describeArguments } from '../../model/mention.ts';
import { type NodeSet, nameOf, parameterAt } from '../../model/node-type.ts';
import { type Entry, ownArguments, ownPorts } from './entries.ts';

const MOST_LISTED = 4;

/** On one line, and short enough for a sentence. */
export function brief(text: string, length = 60): string {
  const line = text.replaceAll(/\s*[\r\n]\s*/g, ' ');
  return line.length > length ? `${line.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…` : line;
}

export function listed(items: readonly string[], most = MOST_LISTED): string {
  const shown =
    items.length > most ? [...items.slice(0, most - 1), `${items.length - most + 1} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** "from 1 to 2". Long values are cut to where they begin to differ. */
export function fromTo(old: string, next: string): string {
  let same = 0;
  while (same < old.length && old[same] === next[same]) same++;
  const start = Math.max(old.length, next.length) > 60 && same > 30 ? same - 20 : 0;
  const show = (text: string): string => (text === '' ? '""' : brief((start ? '…' : '') + text.slice(start)));
  return `from ${show(old)} to ${show(next)}`;
}

/** "speed changed from 1 to 2", "speed was set to 2" or "speed is no longer set". */
export function valueChange(name: string, old: string | undefined, next: string | undefined): string {
  if (next === undefined) return `${name} is no longer set (it was ${brief(old!) || '""'})`;
  return old === undefined
    ? `${name} was set to ${brief(next) || '""'}`
    : `${name} changed ${fromTo(old, next)}`;
}

/** Its label, or else its name. */
export function title({ label, node }: Entry, dialect: NodeSet): string {
  return brief(label ?? nameOf(node, dialect));
}

/** Its label, or else its name and values: "Cooldown 5". */
export function mention(entry: Entry, dialect: NodeSet): string {
  const { node, label, children } = entry;
  const type = dialect.nodeTypes.get(node.type);
  if (label) return title(entry, dialect);
  const args = ownArguments(node, type);
  const ports = type?.role === 'reference' ? [] : ownPorts(node, dialect);
  const shown = ports.filter(({ name }) => !name.startsWith('_'));
  let values = '';
  if (args.length > 0)
    values =
      type?.role === 'decorator' && !type.phrase
        ? args.map((one) => (kindOf(one) === 'key' ? formatArgument(one) : String(valueOf(one)))).join(', ')
        : describeArguments({ ...node, args }, type);
  else if (
    shown.length === 1 &&
    (type?.isStatement || (children.length === 1 && /^[\w.{}-]+$/.test(shown[0]!.value)))
  )
    values = shown[0]!.value;
  return `${title(entry, dialect)} ${brief(values, 40)}`.trim();
}

/** As `mention`, but a branch without a label is told from its like by its first leaf: "Sequence [HasTarget, …]". */
export function branchName(entry: Entry, dialect: NodeSet): string {
  const isEnd = ({ label, holds, children }: Entry): boolean => !!label || !!holds || children.length === 0;
  let [first, hasMore] = [entry, false];
  for (; !isEnd(first); first = first.children[0]!) hasMore ||= first.children.length > 1;
  const own = mention(entry, dialect);
  return first === entry ? own : `${own} [${title(first, dialect)}${hasMore ? ', …' : ''}]`;
}

export function argumentText({ node }: Entry, position: number, dialect: NodeSet): string | undefined {
  const type = dialect.nodeTypes.get(node.type);
  const argument: Argument | undefined = ownArguments(node, type)[position];
  if (argument === undefined) return undefined;
  return type && parameterAt(type, position)?.holds ? String(valueOf(argument)) : formatArgument(argument);
}

/** What the children of this node are counted in. */
export function rankWord({ node }: Entry, dialect: NodeSet): string {
  const logic = dialect.nodeTypes.get(node.type)?.logic;
  return logic === 'or' ? 'priority' : logic === 'and' ? 'step' : 'position';
}

/** A parent's name, with the nearest label above it if it has none: "Sequence in Attack". */
export function parentName(parent: Entry, dialect: NodeSet): string {
  let above: Entry | undefined = parent;
  while (above && !above.label) above = above.parent?.holds ? undefined : above.parent;
  if (above === parent || isRoot(parent)) return mention(parent, dialect);
  return above ? `${mention(parent, dialect)} in ${title(above, dialect)}` : branchName(parent, dialect);
}

export function isRoot({ node, tree }: Entry): boolean {
  return node === tree.root;
}

/** Where the node stands: "step 2 of Attack", or "under Repeat". */
export function placeOf(entry: Entry, dialect: NodeSet): string {
  const parent = entry.parent!;
  if (isRoot(entry)) return 'the root';
  const type = dialect.nodeTypes.get(parent.node.type);
  const role = type?.childRoles?.[entry.position];
  const rank = role ? `the ${role} branch` : `${rankWord(parent, dialect)} ${entry.position + 1}`;
  return `${type?.children.max === 1 ? 'under' : `${rank} of`} ${parentName(parent, dialect)}`;
}
