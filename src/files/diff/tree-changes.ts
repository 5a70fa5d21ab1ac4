// Tells what became of the nodes and trees of two versions that have been matched.
import type { Dialect } from '../../model/dialect.ts';
import { plural } from '../../model/limits.ts';

import { nameOf } from '../../model/node-type.ts';
import type { Tree } from '../../model/project.ts';

import type { Change } from './change.ts';
import { type Entry, type Spelling, type Version, isFree } from './entries.ts';
import { type Move, findMoves, staysPut } from './moves.ts';
import { editsOf, wrappersOf } from './node-edits.ts';
import { branchName, isRoot, listed, mention, parentName, placeOf, rankWord, title } from './wording.ts';

/** Nodes that only one version has, joined to each other, and the nodes below them that both have. */
interface Region {
  readonly own: Entry[];
  readonly kept: Entry[];
}

function regionOf(entry: Entry, region: Region = { own: [], kept: [] }): Region {
  if (!isFree(entry)) region.kept.push(entry);
  else {
    region.own.push(entry);
    for (const child of entry.children) regionOf(child, region);
  }
  return region;
}

/** New wrappers around one node that also moved are told with that move. */
function holdOneNode(wrappers: readonly Entry[]): boolean {
  return wrappers.every(({ holds, children }) => !holds && children.length === 1);
}

/** "Flee was disabled", or "Wait: seconds changed from 1 to 2". */
function sentence(subject: string, clauses: readonly string[]): string {
  const isPredicate = (clause: string): boolean =>
    /^it (was|changed|replaced|moved|is|swapped) /.test(clause);
  const predicates = clauses.filter(isPredicate).map((clause) => clause.slice(3));
  const others = clauses.filter((clause) => !isPredicate(clause));
  const rest = others.length > 6 ? [...others.slice(0, 5), `and ${others.length - 5} more`] : others;
  return (
    [subject, predicates.join(', and ')].filter(Boolean).join(' ') +
    (rest.length > 0 ? `${predicates.length > 0 ? ';' : ':'} ${rest.join('; ')}` : '')
  );
}

export function treeChanges(
  before: Version,
  after: Version,
  trees: ReadonlyMap<Tree, Tree>,
  dialect: Dialect,
  spelling: Spelling,
): Change[] {
  const moves = findMoves(before, after);
  const successors = new Map([...trees].map(([next, old]) => [old, next]));
  const named = (entry: Entry): string => mention(entry, dialect);
  const branch = (entry: Entry): string => branchName(entry, dialect);
  const nameNow = (tree: Tree): string => (successors.get(tree) ?? tree).name;

  function moveClauses(old: Entry, next: Entry, move: Move | undefined): string[] {
    if (!move) return [];
    const wrappers = wrappersOf(next);
    const outer = wrappers.at(-1);
    const isWrapped = outer && outer.parent!.partner && holdOneNode(wrappers);
    const wrapping = isWrapped ? [`it is now inside ${listed(wrappers.map(named))}`] : [];
    const shown = isWrapped ? outer : next;
    if (move.how === 'swap') return [`it swapped places with ${branch(move.with)}`, ...wrapping];
    const word = rankWord(shown.parent!, dialect);
    if (old.parent!.partner === shown.parent && old.position !== shown.position)
      return [`it moved from ${word} ${old.position + 1} to ${shown.position + 1}`, ...wrapping];
    if (old.parent!.partner === shown.parent) {
      const neighbour = shown.parent!.children[shown.position - 1];
      return [`it is now ${neighbour ? `after ${branch(neighbour)}` : 'first'}`, ...wrapping];
    }
    const place = (entry: Entry): string =>
      placeOf(entry, dialect) + (successors.get(old.tree) === next.tree ? '' : ` in tree ${entry.tree.name}`);
    return [`it moved from ${place(old)} to ${place(shown)}`, ...wrapping];
  }

  function ofPair(old: Entry, next: Entry): Change[] {
    const move = moves.get(next);
    const { node } = next;
    const edits = old.key === next.key ? [] : editsOf(old, next, after.project, dialect, spelling);
    if (next.isCopy) edits.push(`it was inlined from tree ${old.node.name}`);
    if (old.isCopy) edits.push(`it replaced a copy of its nodes`);
    if (!move && edits.length === 0) return [];
    const isRevalued = old.kind === next.kind && old.meaning !== next.meaning;
    const shown = old.label === next.label ? next : { ...next, label: undefined };
    const subject = isRevalued ? title(shown, dialect) : move ? branch(shown) : named(shown);
    const isPlaced =
      isRoot(next) || (move && move.how === 'away') || shown.label || (move && !next.parent!.label);
    const where = isPlaced
      ? ''
      : ` (${move ? `in ${parentName(next.parent!, dialect)}` : placeOf(next, dialect)})`;
    const message = sentence(subject + where, [...moveClauses(old, next, move), ...edits]);
    return [
      {
        kind: move ? 'moved' : 'changed',
        tree: next.tree.name,
        message,
        before: old.node.id,
        after: node.id,
      },
    ];
  }

  function ofTree(tree: Tree, size: number, kind: 'added' | 'removed'): Change {
    const message = `Tree ${tree.name} was ${kind}${size > 0 ? `, with ${plural(size, 'node')}` : ''}`;
    return { kind, tree: tree.name, message, [kind === 'added' ? 'after' : 'before']: tree.id };
  }

  function ofRegion(top: Entry, kind: 'added' | 'removed'): Change[] {
    const isNew = kind === 'added';
    const region = regionOf(top);
    if (isNew && holdOneNode(region.own) && moves.has(region.kept[0]!)) return [];
    const stayed = region.kept.filter(staysPut);
    const change = (message: string): Change => ({
      kind,
      tree: nameNow(top.tree),
      message,
      [isNew ? 'after' : 'before']: top.node.id,
    });
    const holders = region.own.filter(({ holds }) => holds);
    const moved = holders.find((holder) => regionOf(holder).kept.some(staysPut));
    const others = holders
      .filter((holder) => holder !== moved)
      .map(({ holds, size }) => ofTree(holds!, size - 1, kind));
    const labelled = top.label ? `${named(top)} (${nameOf(top.node, dialect)})` : named(top);
    if (stayed.length === 0) {
      const below = region.own.slice(1).filter(({ tree }) => tree === top.tree);
      const leaves = below.filter(({ children }) => children.length === 0).map(named);
      const content =
        below.length === 0
          ? ''
          : `, with ${leaves.length === below.length && below.length <= 4 ? listed(leaves) : `${plural(below.length, 'node')} below it`}`;
      const place = placeOf(top, dialect);
      const where = isNew
        ? place.replace(/^(?!under )/, 'as ')
        : isRoot(top)
          ? `as ${place}`
          : `from ${place}`;
      return [change(`${labelled} was ${kind} ${where}${content}`), ...others];
    }
    const [names, were, are] = [
      listed(stayed.map(branch)),
      ...(stayed.length > 1 ? ['were', 'are'] : ['was', 'is']),
    ];
    const leaves = region.own.filter(({ children }) => children.length === 0).map(named);
    const beside =
      leaves.length === 0
        ? ''
        : isNew
          ? `, with the new ${listed(leaves)}`
          : `, and ${listed(leaves)} ${leaves.length > 1 ? 'are' : 'is'} gone`;
    if (moved) {
      const did = isNew ? 'extracted into' : 'inlined from';
      return [change(`${names} ${were} ${did} tree ${moved.holds!.name}${beside}`), ...others];
    }
    const wrappers = listed(wrappersOf(stayed[0]!).map(named));
    return [change(`${names} ${are} ${isNew ? 'now' : 'no longer'} inside ${wrappers}${beside}`), ...others];
  }

  const onlyIn = (entry: Entry, kind: 'added' | 'removed'): Change[] => {
    if (!isFree(entry) || !entry.parent!.partner) return [];
    return entry.parent!.holds && !entry.parent!.partner.holds
      ? [ofTree(entry.tree, entry.size, kind)]
      : ofRegion(entry, kind);
  };
  const treesOnlyIn = ({ tops }: Version, kind: 'added' | 'removed'): Change[] =>
    tops.filter(isFree).map((top) => ofTree(top.tree, top.size - 1, kind));
  return [
    ...treesOnlyIn(before, 'removed'),
    ...treesOnlyIn(after, 'added'),
    ...before.all.flatMap((old) => onlyIn(old, 'removed')),
    ...after.all.flatMap((next) => (next.partner ? ofPair(next.partner, next) : onlyIn(next, 'added'))),
  ];
}
