// One version of a tree, in terms that can be compared with another's: no ids, labels or names of subtrees.
import { type Formula, type RunPort, partsOf } from '../../engine/node-facts.ts';
import type { Instance } from '../../engine/outline.ts';
import { SCOPE_SEPARATOR, storedName } from '../../engine/tree-scope.ts';
import { keyOf, valueOf } from '../../model/argument.ts';
import { groupBy } from '../../model/lists.ts';
import { parameterAt } from '../../model/node-type.ts';
import { portValue } from '../../model/ports.ts';
import type { Json, Project } from '../../model/project.ts';
import { standInOf } from '../../model/stand-ins.ts';
import type { CompiledTree } from '../compiled-tree.ts';

/** What a task is given: a value, or a key of the agent's blackboard. */
export type Given = Omit<RunPort, 'value'> & { readonly value?: Json };

/** Whether the key belongs to one use of a subtree. */
export function isScoped(key: string): boolean {
  return key.includes(SCOPE_SEPARATOR);
}

const scopeOf = (key: string): string => key.slice(0, key.lastIndexOf(SCOPE_SEPARATOR));

function argumentsOf({ project }: CompiledTree, { node, type, args, scope }: Instance): Given[] {
  const declared = type.role === 'task' ? project.tasks.find(({ name }) => name === node.name) : undefined;
  const defaults = declared?.parameters.slice(args.length).flatMap((parameter) => parameter.default ?? []);
  return [...args, ...(defaults ?? [])].flatMap((argument, position): Given[] => {
    const [name, key, parameter] = ['', keyOf(argument), parameterAt(type, position)];
    if (key !== undefined || parameter?.holds === 'writtenKey')
      return [{ name, key: storedName(scope, key ?? (argument as string)) }];
    const read = [...(parameter?.keysRead?.(argument) ?? [])];
    // Only a built-in node can tell 1 from 1.0.
    const value = type.role === 'task' ? valueOf(argument) : (argument as Json);
    return [{ name, value }, ...read.map((each) => ({ name, key: storedName(scope, each) }))];
  });
}

/** A model describes code that both versions run, so the default of a port that only `other` declares holds here too. */
function withPortsOf(project: Project, other: Project): Project {
  const tasks = new Map(project.tasks.map((task) => [task.name, task]));
  for (const theirs of other.tasks) {
    const own = tasks.get(theirs.name) ?? theirs;
    const more = theirs.ports?.filter(({ name }) => !own.ports?.some((port) => port.name === name)) ?? [];
    // The model of a subtree is no code: its defaults act only while it is there.
    if (own.kind !== 'tree') tasks.set(own.name, { ...own, ports: [...(own.ports ?? []), ...more] });
  }
  return { ...project, tasks: [...tasks.values()] };
}

export class Version {
  readonly tree: CompiledTree;
  /** By node index: its arguments in order, then its ports by name. */
  readonly values: readonly (readonly Given[])[];
  /** The dialect's settings, as a run uses them. */
  readonly settings: string;
  /** By node index, all that decides what the node does, apart from its children. */
  readonly #details: readonly unknown[];
  /** The names of the scopes that have keys, in reading order. */
  readonly #scopes = new Set<string>();
  /** By scope, the name that the other version has for it, and the other way round. */
  readonly #renamed = new Map<string, string>();
  #uses: ReadonlyMap<string | undefined, readonly unknown[]> | undefined;

  constructor(tree: CompiledTree, other: Project) {
    const { project, dialect, outline, facts } = tree;
    const ports = dialect.portsAsRun?.(withPortsOf(project, other), outline);
    this.tree = tree;
    this.settings = JSON.stringify(
      dialect.settings?.map(
        ({ name, simulated, default: usual }) =>
          simulated?.(project).value ?? portValue(project.settings, name) ?? usual,
      ),
    );
    this.values = outline.map((instance) => [
      ...argumentsOf(tree, instance),
      ...(ports?.[instance.index] ?? []).toSorted((one, other) => (one.name < other.name ? -1 : 1)),
    ]);
    this.#details = outline.map(({ index, node, type, children, tree: home }) => {
      const isCall = type.role === 'reference' && children.length > 0;
      // A key whose name is read from another is looked up in the node's own tree.
      const place = facts[index]!.naming?.length ? home.name : '';
      // The facts of a user's node say its ports again, with what only a model knows of them.
      const { ports: _ports, ...rest } = facts[index]!;
      return [this.settings, type.type, isCall ? '' : node.name, this.values[index], rest, place];
    });
    JSON.stringify(this.#details, (_, part: unknown) => {
      if (typeof part === 'string' && isScoped(part)) this.#scopes.add(scopeOf(part));
      return part;
    });
  }

  /** A scope is named after its call, so a relabelled one is given the name that it has in `other`. */
  takeNamesOf(other: Version): void {
    const [own, theirs] = [
      [...this.#scopes].filter((scope) => !other.#scopes.has(scope)),
      [...other.#scopes].filter((scope) => !this.#scopes.has(scope)),
    ];
    if (own.length === theirs.length)
      own.forEach((scope, at) => this.#renamed.set(scope, theirs[at]!).set(theirs[at]!, scope));
  }

  /** The name by which both versions know a key of this one. It also turns that name back. */
  sharedKey(key: string): string {
    const scope = isScoped(key) ? scopeOf(key) : '';
    return (this.#renamed.get(scope) ?? scope) + key.slice(scope.length);
  }

  withSharedKeys(formula: Formula): Formula {
    if (formula.kind === 'key') return { ...formula, key: this.sharedKey(formula.key) };
    if (formula.kind === 'value') return formula;
    return { ...formula, parts: formula.parts.map((part) => this.withSharedKeys(part)) } as Formula;
  }

  /** The data as text, with each key under its shared name. */
  textOf(data: unknown): string {
    if (this.#renamed.size === 0) return JSON.stringify(data);
    return JSON.stringify(data, (_, part: unknown) =>
      typeof part === 'string' ? this.sharedKey(part) : part,
    );
  }

  /** Two nodes with one signature do the same, given children that do. */
  signatureOf({ index }: Instance): string {
    return this.textOf(this.#details[index]);
  }

  /** What the user's code is given when this node calls it. */
  givenTo(node: number): Given[] {
    return this.values[node]!.filter(({ isForEngine }) => !isForEngine);
  }

  /** Whether it is a control whose real rules are not simulated, such as the user's own. */
  hasStandIn({ node, children }: Instance): boolean {
    return children.length > 0 && !!standInOf(this.tree.project, this.tree.dialect, node);
  }

  /** Whether the key is a subtree's own that no other node knows of, as when it has not been remapped. */
  isStray(key: string): boolean {
    this.#uses ??= groupBy(
      this.tree.facts.flatMap(({ formulas }, index) => [
        ...formulas.flatMap(partsOf),
        ...this.values[index]!,
      ]),
      (part) => ('key' in part ? part.key : undefined),
    );
    return isScoped(key) && this.#uses.get(key)?.length === 1;
  }

  /** The node itself or, for a reference that adds nothing, its tree's root. */
  within(instance: Instance): Instance {
    return this.tree.facts[instance.index]!.isTransparent ? this.within(instance.children[0]!) : instance;
  }
}
