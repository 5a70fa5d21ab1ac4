// What differs in a node itself, wherever it stands.
import { type NodeSet, roleOf } from '../../model/node-type.ts';
import { type Entry, type Spelling, commentOf } from './entries.ts';
import { argumentText, fromTo, mention, valueChange } from './wording.ts';

const quoted = (text: string | undefined): string | undefined => (text ? `"${text}"` : undefined);

function valueChanges(
  old: Entry,
  next: Entry,
  dialect: NodeSet,
  spelling: Spelling,
  names: readonly string[],
): string[] {
  const changed = (name: string, was: string | undefined, now: string | undefined): string[] => {
    const spelt = (text: string | undefined, { tree }: Entry): unknown =>
      text && spelling.text(JSON.stringify(text), tree);
    return spelt(was, old) === spelt(now, next) ? [] : [valueChange(name, was, now)];
  };
  const type = dialect.nodeTypes.get(next.node.type);
  const args = Array.from({ length: Math.max(old.node.args.length, next.node.args.length) }, (_, at) =>
    changed(
      names[at] ?? type?.parameters[at]?.name ?? `argument ${at + 1}`,
      argumentText(old, at, dialect),
      argumentText(next, at, dialect),
    ),
  );
  const [was, now] = [old, next].map(
    ({ node }) => new Map(node.ports?.map(({ name, value }) => [name, value])),
  );
  const ports = [...new Set([...was!.keys(), ...now!.keys()])]
    .filter((name) => name !== dialect.weightPort)
    .map((name) => changed(name, was!.get(name), now!.get(name)));
  return [...args, ...ports].flat();
}

/** The wrappers that only this version has, from the entry's parent up. */
export function wrappersOf(entry: Entry): Entry[] {
  const found: Entry[] = [];
  for (let above = entry.parent; above?.parent && !above.partner; above = above.parent) found.push(above);
  return found;
}

/** What differs in the node itself, each as a clause. `names` are those of its task's or tree's parameters. */
export function editsOf(
  old: Entry,
  next: Entry,
  dialect: NodeSet,
  spelling: Spelling,
  names: readonly string[],
): string[] {
  const edits: string[] = [];
  const [oldWrappers, nextWrappers] = [wrappersOf(old), wrappersOf(next)];
  if (old.isCopy || next.isCopy) return [];
  if (old.kind !== next.kind) {
    const [was, now] = [old, next].map((one) => mention({ ...one, label: undefined }, dialect));
    const kinds = [old, next].map(({ node }) => dialect.nodeTypes.get(node.type)?.title ?? node.type);
    edits.push(
      was === now
        ? `its type changed ${fromTo(kinds[0]!, kinds[1]!)}`
        : next.label
          ? `it changed ${fromTo(was!, now!)}`
          : `it replaced ${was}`,
    );
    if (old.node.ports && next.node.ports && roleOf(old.node, dialect) === roleOf(next.node, dialect))
      edits.push(...valueChanges(old, next, dialect, spelling, names));
  } else if (old.meaning !== next.meaning) {
    const values = valueChanges(old, next, dialect, spelling, names);
    edits.push(...(values.length > 0 ? values : ['the kind of a value changed']));
  }
  // Inlining and unwrapping hand the label, the comment and the disabled state down.
  const reference = oldWrappers.find(({ holds }) => holds);
  if (old.label !== next.label && (old.label ?? reference?.label) !== next.label)
    edits.push(valueChange('its label', quoted(old.label), quoted(next.label)));
  if (commentOf(old.node) !== commentOf(next.node) && !reference?.node.comment)
    edits.push(valueChange('its comment', quoted(commentOf(old.node)), quoted(commentOf(next.node))));
  const isOff = (entries: readonly Entry[]): boolean => entries.some(({ node }) => node.disabled);
  if (
    old.node.disabled !== next.node.disabled &&
    isOff([old, ...oldWrappers]) !== isOff([next, ...nextWrappers])
  )
    edits.push(next.node.disabled ? 'it was disabled' : 'it was enabled');
  const isSameParent = old.parent!.partner === next.parent && old.parent!.kind === next.parent!.kind;
  const spelt = ({ weight, tree }: Entry): unknown => weight && spelling.text(weight, tree);
  if (isSameParent && spelt(old) !== spelt(next)) {
    const word = dialect.nodeTypes.get(next.parent!.node.type)?.rest?.name ?? 'weight';
    edits.push(valueChange(`its ${word}`, old.weight, next.weight));
  }
  return edits;
}
