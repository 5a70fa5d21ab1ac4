// Which files belong together, going by what each defines and what it names.
import { groupBy } from '../model/lists.ts';
import { memoByIdentity } from '../model/memo.ts';
import { withoutFolder } from '../model/text-file.ts';

/** One file. All that are grouped together are of one dialect. */
export interface Outline {
  /** Its path in the folder. */
  readonly name: string;
  readonly format: string;
  readonly trees: readonly string[];
  /** The trees that it names. */
  readonly references: readonly string[];
  /** The node types that it has a model of. */
  readonly models: readonly string[];
  /** The user's own node types that its trees use. */
  readonly tasks: readonly string[];
  /** The paths of the files that it includes. */
  readonly includes: readonly string[];
  /** The names, without folders, of the scripts that its companion was saved with. */
  readonly savedWith: readonly string[];
  /** It has the tree that a game starts from, in a dialect where a project has only one such. */
  readonly isEntry: boolean;
  /** It was worked on by itself, so it starts a project even if another takes it in. */
  readonly standsAlone?: boolean;
  /** It joins a project that needs it, but starts none. */
  readonly isIgnored: boolean;
}

function sharedStart(first: ArrayLike<string>, second: ArrayLike<string>): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

const foldersOf = memoByIdentity(({ name }: Outline): string[] => name.split('/').slice(0, -1));

/** More than any path has folders. */
const STEP_UP = 10_000;

/** The steps up to the folder that holds both and, between equals, the steps down from there. */
function distance(from: Outline, to: Outline): number {
  const [start, end] = [foldersOf(from), foldersOf(to)];
  const shared = sharedStart(start, end);
  return (start.length - shared) * STEP_UP + end.length - shared;
}

function isLower(first: readonly number[], second: readonly number[]): boolean {
  const at = first.findIndex((value, position) => value !== second[position]);
  return at >= 0 && first[at]! < second[at]!;
}

type Index = ReadonlyMap<string, readonly Outline[]>;

function indexBy(outlines: readonly Outline[], keysOf: (outline: Outline) => readonly string[]): Index {
  const pairs = outlines.flatMap((outline) => keysOf(outline).map((key) => ({ key, outline })));
  const groups = [...groupBy(pairs, ({ key }) => key)];
  return new Map(groups.map(([key, found]) => [key, found.map(({ outline }) => outline)]));
}

type Indexes = Readonly<Record<'path' | 'fileName' | 'tree' | 'model', Index>>;

/** A file and all that it needs. */
class Group {
  readonly members = new Set<Outline>();
  readonly start: Outline;
  readonly #indexes: Indexes;
  readonly #trees = new Set<string>();
  /** An include leads out of the search, so the trees that are missing may be there. */
  #isOpen = false;

  constructor(start: Outline, indexes: Indexes) {
    this.start = start;
    this.#indexes = indexes;
    this.extend(start);
  }

  admits(outline: Outline): boolean {
    return !(outline.isEntry && this.start.isEntry) && !outline.trees.some((tree) => this.#trees.has(tree));
  }

  extend(outline: Outline): void {
    this.#add(outline);
    const { fileName, tree, model } = this.#indexes;
    for (const member of this.members) {
      for (const name of member.savedWith)
        if (!fileName.get(name)?.some((other) => this.members.has(other)))
          this.#addBest(fileName.get(name), member);
      const missing = new Set(member.references.filter((name) => !this.#trees.has(name)));
      for (const name of missing)
        if (!this.#isOpen && !this.#trees.has(name))
          this.#addBest(
            tree.get(name),
            member,
            ({ trees }) => trees.filter((one) => missing.has(one)).length,
          );
    }
    const modelled = new Set([...this.members].flatMap(({ models }) => models));
    for (const member of this.members) {
      const used = new Set(member.tasks);
      for (const task of used) {
        if (modelled.has(task)) continue;
        const added = this.#addBest(
          model.get(task),
          member,
          ({ models }) => models.filter((one) => used.has(one)).length,
        );
        for (const name of added?.models ?? []) modelled.add(name);
      }
    }
  }

  /** Adds the file and all that it includes, whether or not their trees clash. */
  #add(outline: Outline): void {
    const pending = [outline];
    for (const next of pending) {
      if (this.members.has(next)) continue;
      this.members.add(next);
      for (const tree of next.trees) this.#trees.add(tree);
      for (const path of next.includes) {
        const included = this.#indexes.path.get(path);
        if (included) pending.push(...included);
        else this.#isOpen = true;
      }
    }
  }

  /** Adds the nearest that does not clash. Between equals: the same format, the most of what is needed, the most alike name. */
  #addBest(
    candidates: readonly Outline[] = [],
    user: Outline,
    supplied: (candidate: Outline) => number = () => 0,
  ): Outline | undefined {
    let best: { outline: Outline; rank: number[] } | undefined;
    for (const outline of candidates) {
      const steps = Math.min(distance(user, outline), distance(this.start, outline));
      if ((best && !best.outline.isIgnored && steps > best.rank[1]!) || !this.admits(outline)) continue;
      const rank = [
        Number(outline.isIgnored),
        steps,
        Number(outline.format !== user.format),
        -supplied(outline),
        -sharedStart(outline.name, this.start.name),
      ];
      if (!best || isLower(rank, best.rank)) best = { outline, rank };
    }
    if (best) this.#add(best.outline);
    return best?.outline;
  }
}

const isModelsFile = ({ trees, includes, isEntry }: Outline): boolean =>
  trees.length + includes.length === 0 && !isEntry;

/** The files of each project, the one that it starts from first. No two start from the same. A file may be in several. */
export function groupFiles(outlines: readonly Outline[]): Outline[][] {
  const indexes: Indexes = {
    path: indexBy(outlines, ({ name }) => [name]),
    fileName: indexBy(outlines, ({ name }) => [withoutFolder(name)]),
    tree: indexBy(outlines, ({ trees }) => trees),
    model: indexBy(outlines.filter(isModelsFile), ({ models }) => models),
  };
  const included = new Set(outlines.flatMap(({ includes }) => includes));
  const wanted = new Set(
    outlines.flatMap(({ references, trees }) => references.filter((name) => !trees.includes(name))),
  );
  const turn = memoByIdentity(({ name, trees, isEntry }: Outline): number =>
    isEntry ? 0 : included.has(name) ? 3 : trees.some((tree) => wanted.has(tree)) ? 2 : 1,
  );
  const starts = outlines
    .filter((outline) => !outline.isIgnored && !isModelsFile(outline))
    .toSorted((first, second) => turn(first) - turn(second));
  const groups = new Map<Outline, Group>();
  const placed = new Set<Outline>();
  for (const start of starts) {
    if (placed.has(start) && !start.standsAlone) continue;
    const own = new Group(start, indexes);
    // A script that nothing calls, but that calls into a project, is part of that project.
    const host = [...own.members]
      .map((member) => groups.get(member))
      .find((other) => other?.start.isEntry && other.admits(start));
    host?.extend(start);
    if (!host) {
      for (const member of own.members) if (!member.isEntry && !member.standsAlone) groups.delete(member);
      groups.set(start, own);
    }
    for (const member of (host ?? own).members) if (!member.isEntry) placed.add(member);
  }
  return [...groups.values()].map(({ members }) => [...members]);
}
