// The files that are open together, and what each `res://` path means among them.
import { groupBy } from '../../../model/lists.ts';
import { memoByIdentity } from '../../../model/memo.ts';
import type { PortDeclaration } from '../../../model/ports.ts';
import { InputError } from '../../../model/problem.ts';
import { type TextFile, withoutFolder } from '../../../model/text-file.ts';
import { beehaveNodes } from '../node-set.ts';
import { type GdScriptFacts, type GdScriptKind, gdScriptFacts } from './gdscript.ts';
import { type GodotScene, type Resource, sceneOf } from './godot-scene.ts';
import { joinPath, segmentsOf } from './paths.ts';

/** `builtIn` is one of beehave's own scripts; `other` is certainly no part of a tree. */
export type Meaning =
  | { readonly kind: 'builtIn'; readonly type: string }
  | { readonly kind: 'blackboard' | 'other' | 'unknown' }
  | {
      readonly kind: GdScriptKind;
      readonly description?: string;
      readonly exports: readonly PortDeclaration[];
    };

const OTHER: Meaning = { kind: 'other' };
const UNKNOWN: Meaning = { kind: 'unknown' };
const ADDON_PATH = /^(.*(?:^|\/)beehave\/)((?:nodes\/(?:\w+\/)?\w+|blackboard)\.gd)$/;
const BASES = /(^blackboard|\/(beehave_node|composite|randomized_composite|decorator|leaf))\.gd$/;
const PLUGIN = /(?:^|\/)addons\/beehave\/plugin\.cfg$/;

const TYPE_BY_SCRIPT = new Map(
  [...beehaveNodes.nodeTypes.values()].map(({ script, type }) => [script, type]),
);

/** What a script is if it extends one of beehave's, by that one's class name or by its path in the add-on. */
const FAMILIES: readonly (readonly [RegExp, Meaning])[] = [
  [/^(BeehaveTree|nodes\/beehave_tree\.gd)$/, { kind: 'builtIn', type: 'beehave_tree' }],
  [/^(Blackboard|blackboard\.gd)$/, { kind: 'blackboard' }],
  [
    /^(ConditionLeaf|Blackboard(Has|Compare)Condition)$|leaves\/(condition|blackboard_(has|compare))\.gd$/,
    { kind: 'condition', exports: [] },
  ],
  [
    /^(ActionLeaf|Leaf|Blackboard(Set|Erase)Action)$|leaves\/(action|leaf|blackboard_(set|erase))\.gd$/,
    { kind: 'action', exports: [] },
  ],
  [
    /^(Sequence|Selector|Randomized|SimpleParallel)?(Star|Reactive|Random)?Composite$|^nodes\/composites\//,
    { kind: 'composite', exports: [] },
  ],
  [
    /^(Inverter|AlwaysSucceed|AlwaysFail|UntilFail|Repeater|(Time)?Limiter|Delay|Cooldown)?Decorator$|^nodes\/decorators\//,
    { kind: 'decorator', exports: [] },
  ],
  [/^(Node|Node[23]D|Timer|Resource|RefCounted|Object|Control)$/, OTHER],
];

const familyOf = (name: string): Meaning | undefined => FAMILIES.find(([pattern]) => pattern.test(name))?.[1];

export const isGdScriptFile = ({ name }: TextFile): boolean => /\.gd$/i.test(name);
export const isPluginFile = ({ name }: TextFile): boolean => /\.cfg$/i.test(name);

/** The node type of one of beehave's own scripts. */
export function builtInType(path: string): string | undefined {
  return TYPE_BY_SCRIPT.get(ADDON_PATH.exec(path)?.[2] ?? '');
}

/** Whether the script at a path, or the class of a name, is known without its file. */
export function isKnownScript(name: string): boolean {
  const inAddon = ADDON_PATH.exec(name)?.[2];
  return inAddon
    ? TYPE_BY_SCRIPT.has(inAddon) || BASES.test(inAddon)
    : !name.includes('.') && !!familyOf(name);
}

export const factsOf = memoByIdentity(({ text }: TextFile): GdScriptFacts => gdScriptFacts(text));
const pathOf = ({ name }: TextFile): string => name.replaceAll('\\', '/');

function sharedEnding(first: string, second: string): number {
  const [one, other] = [segmentsOf(first).toReversed(), segmentsOf(second).toReversed()];
  const differing = one.findIndex((segment, at) => segment !== other[at]);
  return differing < 0 ? one.length : differing;
}

export class Library {
  readonly files: readonly TextFile[];
  readonly scenes: readonly GodotScene[];
  readonly #byName: ReadonlyMap<string, TextFile[]>;
  readonly #byUid: ReadonlyMap<string | undefined, GodotScene>;
  readonly #byClass: ReadonlyMap<string | undefined, TextFile>;
  readonly #meanings = new Map<TextFile | Resource, Meaning>();
  /** What the files' names have in place of `res://`, if that can be told. */
  readonly #root: string | undefined;

  constructor(files: readonly TextFile[]) {
    this.files = files;
    this.scenes = files
      .filter((file) => !isGdScriptFile(file) && !isPluginFile(file))
      .map(sceneOf)
      .filter((scene): scene is GodotScene => !(scene instanceof InputError));
    this.#byName = groupBy(files, ({ name }) => withoutFolder(name));
    this.#byUid = new Map(this.scenes.map((scene) => [scene.uid, scene]));
    this.#byClass = new Map(files.filter(isGdScriptFile).map((file) => [factsOf(file).className, file]));
    this.#root = this.#findRoot();
  }

  get resources(): Resource[] {
    return this.scenes.flatMap(({ resources }) => [...resources.values()]);
  }

  /** With a slash at its end. */
  get addonFolder(): string {
    const paths = this.resources.map(({ path }) => ADDON_PATH.exec(path));
    const found = paths.find((match) => match?.[1]!.startsWith('res://') && TYPE_BY_SCRIPT.has(match[2]));
    return found?.[1] ?? 'res://addons/beehave/';
  }

  /** Where Godot would find the file. */
  resourcePath(file: TextFile): string | undefined {
    if (this.#root !== undefined && pathOf(file).startsWith(this.#root))
      return `res://${pathOf(file).slice(this.#root.length)}`;
    return this.resources.find(({ path }) => path.startsWith('res://') && this.#fileAt(path, file) === file)
      ?.path;
  }

  sceneAt({ path, uid }: Resource, from: TextFile): GodotScene | undefined {
    const file = (uid && this.#byUid.get(uid)?.file) || this.#fileAt(path, from);
    return file === from ? undefined : this.scenes.find((scene) => scene.file === file);
  }

  meaningOf(script: Resource, from: TextFile): Meaning {
    if (script.source !== undefined) return this.#follow(script, () => gdScriptFacts(script.source!), from);
    const type = builtInType(script.path);
    if (type) return { kind: 'builtIn', type };
    if (ADDON_PATH.exec(script.path)?.[2] === 'blackboard.gd') return { kind: 'blackboard' };
    const file = this.#fileAt(script.path, from);
    return file ? this.meaningOfFile(file) : UNKNOWN;
  }

  isBuiltIn(file: TextFile): boolean {
    return !!builtInType(pathOf(file));
  }

  meaningOfFile(file: TextFile): Meaning {
    return this.#follow(file, () => factsOf(file), file);
  }

  /** The script that it extends, if that is one of the files. */
  baseOf(file: TextFile, { base } = factsOf(file)): TextFile | undefined {
    return base && (base.isPath ? this.#fileAt(base.name, file) : this.#byClass.get(base.name));
  }

  #follow(script: TextFile | Resource, read: () => GdScriptFacts, from: TextFile): Meaning {
    if (this.#meanings.has(script)) return this.#meanings.get(script)!;
    // A placeholder, so that a cycle of `extends` ends.
    this.#meanings.set(script, UNKNOWN);
    const facts = read();
    const { base, description, exports } = facts;
    const file = this.baseOf(from, facts);
    const family = base && familyOf(base.isPath ? (ADDON_PATH.exec(base.name)?.[2] ?? '') : base.name);
    const inherited =
      (base?.isPath && file && this.meaningOfFile(file)) ||
      family ||
      (file ? this.meaningOfFile(file) : UNKNOWN);
    const known = inherited.kind === 'unknown' ? (family ?? inherited) : inherited;
    const meaning =
      'exports' in known ? { ...known, description, exports: [...known.exports, ...exports] } : known;
    this.#meanings.set(script, meaning);
    return meaning;
  }

  /** Files may be named by any part of their path, so the longest shared ending wins. */
  #fileAt(path: string, from: TextFile): TextFile | undefined {
    const isRelative = !path.includes('://');
    const wanted = isRelative ? joinPath(pathOf(from), '..', path) : path;
    const namesakes = this.#byName.get(withoutFolder(path)) ?? [];
    const shared = (file: TextFile): number => sharedEnding(pathOf(file), wanted);
    const [best] = namesakes.toSorted(
      (first, second) => shared(second) - shared(first) || first.name.length - second.name.length,
    );
    if (!best || isRelative || this.#root === undefined || !pathOf(best).startsWith(this.#root)) return best;
    const own = pathOf(best).slice(this.#root.length);
    return `res://${own}` === path || !own.includes('/') ? best : undefined;
  }

  #findRoot(): string | undefined {
    const plugin = this.files.map(pathOf).find((path) => PLUGIN.test(path));
    if (plugin !== undefined) return plugin.slice(0, -'addons/beehave/plugin.cfg'.length);
    for (const { path } of this.resources) {
      const inner = path.slice('res://'.length);
      const namesakes =
        path.startsWith('res://') && inner.includes('/') ? this.#byName.get(withoutFolder(path)) : [];
      const match = namesakes?.map(pathOf).find((name) => `/${name}`.endsWith(`/${inner}`));
      if (match !== undefined) return match.slice(0, -inner.length);
    }
    return undefined;
  }
}

let latest: Library | undefined;

/** Each of a project's files is read with all the others, so they share one library. */
export function libraryOf(files: readonly TextFile[]): Library {
  const given = new Set(files);
  if (latest?.files.length !== given.size || !latest.files.every((file) => given.has(file)))
    latest = new Library([...given].toSorted((first, second) => (first.name < second.name ? -1 : 1)));
  return latest;
}

/** As `libraryOf`, but its files may be copies of these, whose scenes were read already. */
export const libraryLike = memoByIdentity((files: readonly TextFile[]): Library => {
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  const isAlike =
    latest?.files.length === files.length && latest.files.every(({ name, text }) => texts.get(name) === text);
  return isAlike ? latest! : libraryOf(files);
});
