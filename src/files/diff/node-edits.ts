// What differs in a node itself, wherever it stands.
import type { Dialect } from '../../model/dialect.ts';
import { treeNamed } from '../../model/lookup.ts';
import { roleOf } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';
import { declarationsByName } from '../../model/tasks.ts';
import { type Entry, type Spelling, commentOf, ownPorts } from './entries.ts';
import { argumentText, fromTo, mention, valueChange } from './wording.ts';

const quoted = (text: string | undefined): string | undefined => (text ? `"${text}"` : undefined);

function valueChanges(
  old: Entry,
  next: Entry,
  project: Project,
  dialect: Dialect,
  spelling: Spelling,
): string[] {
  const changed = (
    name: string,
    was: string | undefined,
    now: string | undefined,
    isPort = false,
  ): string[] => {
    const spelt = (text: string | undefined, { tree }: Entry): unknown =>
      text && spelling.text(JSON.stringify(text), tree);
    if (spelt(was, old) === spelt(now, next)) return [];
    const ports = isPort ? dialect.portsOf?.(project, next.node) : undefined;
    const notation = ports?.find((port) => port.name === name)?.notation;
    const [from, to] = [was, now].map((text) => text && (notation?.show(text) ?? text));
    return [from === to ? valueChange(name, was, now) : valueChange(name, from, to)];
  };
  const type = dialect.nodeTypes.get(next.node.type);
  const callee =
    type?.role === 'reference'
      ? treeNamed(project, next.node.name)
      : declarationsByName(project.tasks).get(next.node.name ?? '');
  const args = Array.from({ length: Math.max(old.node.args.length, next.node.args.length) }, (_, at) =>
    changed(
      callee?.parameters?.[at]?.name ?? type?.parameters[at]?.name ?? `argument ${at + 1}`,
      argumentText(old, at, dialect),
      argumentText(next, at, dialect),
    ),
  );
  const [was, now] = [old, next].map(
    ({ node }) => new Map(ownPorts(node, dialect).map(({ name, value }) => [name, value])),
  );
  const ports = [...new Set([...was!.keys(), ...now!.keys()])].map((name) =>
    changed(name, was!.get(name), now!.get(name), true),
  );
  return [...args, ...ports].flat();
}

/** The wrappers that only this version has, from the entry's parent up. */
export function wrappersOf(entry: Entry): Entry[] {
  const found: Entry[] = [];
  for (let above = entry.parent; above?.parent && !above.partner; above = above.parent) found.push(above);
  return found;
}

/** What differs in the node itself, each as a clause. `project` is the new version. */
export function editsOf(
  old: Entry,
  next: Entry,
  project: Project,
  dialect: Dialect,
  spelling: Spelling,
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
      edits.push(...valueChanges(old, next, project, dialect, spelling));
  } else if (old.meaning !== next.meaning) {
    const values = valueChanges(old, next, project, dialect, spelling);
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
