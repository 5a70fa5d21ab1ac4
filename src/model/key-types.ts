// What is known of a key's values before a run.
import type { ArgumentKind } from './argument.ts';
import { headOf, pathOf } from './field-path.ts';
import { memoByIdentity } from './memo.ts';
import type { KeyDeclaration, KeyType, Project, TaskParameter, Tree } from './project.ts';

export const TYPE_NOUNS: Readonly<Record<KeyType, string>> = {
  number: 'a number',
  bool: 'true or false',
  text: 'text',
  vector: 'a vector',
  list: 'a list',
};

export const TYPE_OF_KIND: Readonly<Record<ArgumentKind, KeyType | undefined>> = {
  int: 'number',
  float: 'number',
  bool: 'bool',
  string: 'text',
  enum: 'text',
  key: undefined,
};

/** A value of any type may also be null. */
export type ValueType = Pick<KeyDeclaration, 'type' | 'oneOf'>;

export interface VisibleKey extends ValueType, Pick<KeyDeclaration, 'key' | 'description'> {
  /** Absent for a key of the agent's. */
  readonly own?: 'parameter' | 'local';
}

/** The keys that are declared for a tree's nodes, by name. */
export interface VisibleKeys {
  get(name: string): VisibleKey | undefined;
  has(name: string): boolean;
}

const NONE: readonly never[] = [];

const ownByName = memoByIdentity((parameters: readonly TaskParameter[]) =>
  memoByIdentity(
    (locals: NonNullable<Tree['locals']>): ReadonlyMap<string, VisibleKey> =>
      new Map<string, VisibleKey>([
        ...parameters.map(
          ({ name, kind }) => [name, { key: name, type: TYPE_OF_KIND[kind], own: 'parameter' }] as const,
        ),
        ...locals.map(({ key }) => [key, { key, own: 'local' }] as const),
      ]),
  ),
);

/** The tree's parameters and locals. An edit of its nodes gives the same map. */
export function treeKeys(tree: Tree | undefined): ReadonlyMap<string, VisibleKey> {
  return ownByName(tree?.parameters ?? NONE)(tree?.locals ?? NONE);
}

/** Whether, in this tree, the name or path leads to a parameter or a local and not to the agent's key. */
export function isTreeKey(tree: Tree, name: string): boolean {
  return !!(tree.parameters ?? tree.locals) && treeKeys(tree).has(headOf(name));
}

const visible = memoByIdentity((blackboard: readonly KeyDeclaration[]) => {
  const declared = new Map(
    blackboard.map((entry) => [entry.key, entry.oneOf ? { ...entry, type: 'text' as const } : entry]),
  );
  return memoByIdentity((own: ReadonlyMap<string, VisibleKey>): VisibleKeys => {
    const get = (name: string): VisibleKey | undefined => (own.has(headOf(name)) ? own : declared).get(name);
    return { get, has: (name) => !!get(name) };
  });
});

/** Without a tree, only the agent's keys. It is the same object until a declaration changes. */
export function visibleKeys({ blackboard }: Project, tree?: Tree): VisibleKeys {
  return visible(blackboard)(treeKeys(tree));
}

export function typeOfField({ type }: ValueType, field: string): ValueType {
  const isNumber =
    type === 'vector' ? /^[xyz]$/.test(field) : field === 'length' && /list|text/.test(type ?? '');
  return isNumber ? { type: 'number' } : {};
}

/** For the name in a Set or a `$key` argument. */
export function typeOfPath(keys: VisibleKeys, name: string): ValueType {
  const [key, ...fields] = pathOf(name, keys);
  return fields.reduce<ValueType>(typeOfField, keys.get(key) ?? {});
}
