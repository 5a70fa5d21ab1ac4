// Tells what changed outside the nodes: declarations, starting values, settings, stubs, scenarios and rules.
import { type Argument, formatArgument } from '../../model/argument.ts';
import type { Dialect } from '../../model/dialect.ts';
import { isSameData } from '../../model/header.ts';
import { allNodes, entryTree, locate } from '../../model/lookup.ts';
import { titleOf } from '../../model/node-type.ts';
import type { Id, Project, TaskDeclaration, Tree } from '../../model/project.ts';
import { withNodesFollowed } from '../../model/scenario.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import type { Change } from './change.ts';
import { type Renamed, replacer } from './renames.ts';
import { brief, fromTo, listed, valueChange } from './wording.ts';

const GONE = '' as Id;

/** What the fields of saved data are called in a sentence. */
const FIELD_WORDS = new Map([
  ['value', 'starting value'],
  ['never', 'expression'],
  ['oneOf', 'choices'],
  ['at', 'position'],
  ['blackboard', 'starting values'],
]);

const shown = (value: unknown): string | undefined =>
  value === undefined ? undefined : JSON.stringify(value);

const isNamedList = (value: unknown): value is { name: string }[] =>
  Array.isArray(value) && value.every((item: { name?: unknown } | null) => typeof item?.name === 'string');

/** Changes outside trees. `pairs` and `trees` lead from the new nodes and trees to the old. */
export function projectChanges(
  before: Project,
  after: Project,
  dialect: Dialect,
  pairs: ReadonlyMap<Id, Id>,
  trees: ReadonlyMap<Tree, Tree>,
  renames: readonly Renamed[],
): Change[] {
  const respell = replacer(renames);
  const spelt = (value: unknown): unknown =>
    value === undefined
      ? value
      : JSON.parse(
          JSON.stringify(value, (_, item: unknown) =>
            typeof item === 'string'
              ? JSON.parse(respell(JSON.stringify(item.replaceAll(/\r\n?/g, '\n'))))
              : item,
          ),
        );
  const isSame = (old: unknown, next: unknown): boolean =>
    isSameData(old, next) || isSameData(spelt(old), spelt(next));

  /** Each field that differs, as a clause. The order of ports means nothing. */
  function fieldChanges(old: object, next: object): string[] {
    const [was, now] = [old, next].map((item) => new Map<string, unknown>(Object.entries(item)));
    return [...new Set([...was!.keys(), ...now!.keys()])].flatMap((field) => {
      const [from, to] = [was!.get(field), now!.get(field)];
      const word = FIELD_WORDS.get(field) ?? field;
      if (isSame(from, to)) return [];
      const [olds, nexts] = [from ?? [], to ?? []];
      if (field !== 'value' && isNamedList(olds) && isNamedList(nexts)) {
        const parts = listChanges(
          olds,
          nexts,
          ({ name }) => name,
          ({ name }) => `${word.replace(/s$/, '')} ${name}`,
        );
        if (parts.length === 0 && field === 'parameters') return ['its parameters are in another order'];
        return parts.map(({ message }) => message);
      }
      if (field === 'default' && [from, to].some((one) => typeof one === 'object')) {
        const [old, next] = [from, to].map((one) =>
          one === undefined ? one : formatArgument(one as Argument),
        );
        return [valueChange('its default', old, next)];
      }
      if (field === 'team' && [from, to].includes(true))
        return [`it is ${to ? 'now' : 'no longer'} shared by the team`];
      const isLong =
        field === 'code' ||
        (field !== 'value' && [from, to].some((one) => typeof one === 'object' && shown(one)!.length > 60));
      return [isLong ? `its ${word} changed` : valueChange(`its ${word}`, shown(from), shown(to))];
    });
  }

  /** `follows` says that an entry came or went only because of a change that is told already. */
  function listChanges<Item extends object>(
    olds: readonly Item[],
    nexts: readonly Item[],
    keyOf: (item: Item) => string,
    subjectOf: (item: Item) => string,
    follows: (item: Item) => boolean = () => false,
  ): Change[] {
    const [was, now] = [olds, nexts].map(
      (items) => new Map(items.map((item) => [respell(JSON.stringify(keyOf(item))), item])),
    );
    const change = (kind: Change['kind'], message: string): Change => ({ kind, tree: '', message });
    return [
      ...[...was!].flatMap(([key, old]) =>
        now!.has(key) || follows(old) ? [] : change('removed', `${subjectOf(old)} was removed`),
      ),
      ...[...now!].flatMap(([key, next]) => {
        const old = was!.get(key);
        if (!old)
          return follows(next)
            ? []
            : change(
                'added',
                `${subjectOf(next)} was added${'value' in next ? `, with the value ${brief(shown(next.value)!)}` : ''}`,
              );
        const fields = fieldChanges(old, next);
        return fields.length > 0 ? change('changed', `${subjectOf(next)}: ${listed(fields)}`) : [];
      }),
    ];
  }

  const successors = new Map([...pairs].map(([next, old]) => [old, next]));
  const old = withNodesFollowed(before, (id) => successors.get(id) ?? GONE);
  const next = withNodesFollowed(after, (id) => (pairs.has(id) ? id : GONE));
  const [wasUsed, isUsed] = [before, after].map(
    (project) => new Set(allNodes(project).flatMap(({ node, loose }) => (loose ? [] : node.name))),
  );
  const cameOrWent = (name: string): boolean => wasUsed!.has(name) !== isUsed!.has(name);
  /** A file may declare a task only to say what its uses already show. */
  const isImplied = ({ name, description, parameters, ports, writes }: TaskDeclaration): boolean =>
    cameOrWent(name) ||
    (wasUsed!.has(name) &&
      !description &&
      parameters.length === 0 &&
      !ports?.length &&
      !writes &&
      !after.tasks.concat(before.tasks).some((task) => task.name === name && task.kind === 'condition'));
  const stubName = ({ task, node }: TaskBehaviour): string => {
    const located = node && locate(after, node);
    return `The behaviour of ${task}${located ? ` in ${titleOf(located.parent?.node ?? located.node, dialect)}` : ''}`;
  };
  const stubsOf = ({ behaviours }: typeof old): TaskBehaviour[] =>
    behaviours.filter(({ node }) => node !== GONE);

  const [oldEntry, entry] = [entryTree(before, dialect), entryTree(after, dialect)];
  const [oldName, name] = [oldEntry?.name ?? before.entry, entry?.name ?? after.entry];
  const isSameEntry =
    isSame(before.entry, after.entry) || oldName === name || (entry && trees.get(entry) === oldEntry);
  const [was, now] = [before, after].map(
    ({ settings }) => new Map(settings?.map((one) => [one.name, one.value])),
  );
  const whole = [
    ...(isSameEntry ? [] : [`The entry changed ${fromTo(oldName ?? 'none', name ?? 'none')}`]),
    ...[...new Set([...was!.keys(), ...now!.keys()])].flatMap((setting) => {
      const usual = dialect.settings?.find((one) => one.name === setting)?.default;
      const [from, to] = [was!.get(setting), now!.get(setting)];
      return (from ?? usual) === (to ?? usual) ? [] : valueChange(`The setting ${setting}`, from, to);
    }),
  ];
  const worldOf = ({ world }: Project): object[] => (world ? [world] : []);
  /** Two files are compared as versions of one, whatever they are called. */
  const isOnlyFileName = ({ what, from, to }: Renamed): boolean => {
    const [[oldFile, oldNode], [file, node]] = [from.split('/'), to.split('/')];
    const isOfFile = before.name !== after.name && (oldFile === before.name || file === after.name);
    return !!dialect.namesTreesByFile && what === 'tree' && isOfFile && oldNode === node;
  };
  return [
    ...renames
      .filter((rename) => !isOnlyFileName(rename))
      .map(({ what, from, to, trees: both }): Change => ({
        kind: 'changed',
        tree: both?.[1].name ?? '',
        message: `${what[0]!.toUpperCase()}${what.slice(1)} ${from} was renamed to ${to}`,
        ...(both && { before: both[0].id, after: both[1].id }),
      })),
    ...[...trees].flatMap(([tree, earlier]): Change[] => {
      const ownKeys = ({ parameters, locals }: Tree): object => ({
        parameters,
        locals: locals?.map(({ key, value }) => ({ name: key, value })),
      });
      const fields = fieldChanges(ownKeys(earlier), ownKeys(tree));
      const message = `Tree ${tree.name}: ${listed(fields)}`;
      return fields.length > 0
        ? [{ kind: 'changed', tree: tree.name, message, before: earlier.id, after: tree.id }]
        : [];
    }),
    ...whole.map((message): Change => ({ kind: 'changed', tree: '', message })),
    ...listChanges(
      before.tasks,
      after.tasks,
      (task) => task.name,
      (task) => `The declaration of ${task.name}`,
      isImplied,
    ),
    ...listChanges(
      before.blackboard,
      after.blackboard,
      ({ key }) => key,
      ({ key }) => `Key ${key}`,
    ),
    ...listChanges(
      stubsOf(old),
      stubsOf(next),
      ({ task, node }) => `${task} ${node}`,
      stubName,
      ({ task }) => cameOrWent(task),
    ),
    ...listChanges(
      worldOf(before),
      worldOf(after),
      () => '',
      () => 'The world',
    ),
    ...listChanges(
      old.scenarios,
      next.scenarios,
      (one) => one.name,
      (one) => `Scenario "${one.name}"`,
    ),
    ...listChanges(
      before.rules,
      after.rules,
      (one) => one.name,
      (one) => `Rule "${one.name}"`,
    ),
  ];
}
