// Which keys a game would have to write and which events to send, and with what.
import { type Formula, type NodeFacts, eventOf, partsOf } from '../../engine/node-facts.ts';
import { type Instance, type Outline, pathTo } from '../../engine/outline.ts';
import { groupBy } from '../../model/lists.ts';
import type { SuppliedKey } from '../../model/project.ts';
import type { Declarations } from '../key-types.ts';
import { keysRead, variablesOf } from '../key-values.ts';
import { wholeValues } from '../whole-values.ts';

export interface KeyUser extends NodeFacts {
  readonly instance: Instance;
  /** The autopilot gives its results. */
  readonly isPiloted: boolean;
  /** The outlines that its agent's teammates run. */
  readonly teammates: readonly Outline[];
}

const OUTPUT_NAME = /^out(put)?(_|$)|_out(put)?$|^result|^error_/i;

const keysIn = (formula: Formula): string[] =>
  partsOf(formula).flatMap((part) => (part.kind === 'key' ? part.key : []));

const assigned = ({ formulas }: NodeFacts): string[] =>
  formulas.flatMap(partsOf).flatMap((part) => (part.kind === 'assign' ? part.parts[0].key : []));

/** Whether the writer has always run by the time that the reader does. */
function precedes(writer: KeyUser, reader: KeyUser): boolean {
  const { index } = reader.instance;
  if (writer.writesFirst && writer.instance.index < index) return index < writer.instance.end;
  if (writer.instance.index >= index || writer.instance.end > index || writer.extraResults?.length)
    return false;
  const path = pathTo(writer.instance).slice(0, -1);
  const shared = path.findLastIndex(({ end }) => end > index);
  return path.slice(shared).every(({ type }) => type.logic === 'and' || type.role === 'reference');
}

/** `isSetElsewhere` knows of the keys that code or the world writes, and of the events that code sends. */
export function suppliedKeys(
  users: readonly KeyUser[],
  declared: Declarations,
  isSetElsewhere: (key: string) => boolean,
): SuppliedKey[] {
  const byKey = (keysOf: (user: KeyUser) => Iterable<string>): ((key: string) => KeyUser[]) => {
    const pairs = users.flatMap((user) => [...new Set(keysOf(user))].map((key) => ({ key, user })));
    const groups = groupBy(pairs, ({ key }) => key);
    return (key) => groups.get(key)?.map(({ user }) => user) ?? [];
  };
  const formulas = users.flatMap((user) => user.formulas);
  const typed = users
    .flatMap(({ writes = [] }) => writes)
    .filter(
      (key) =>
        declared.get(key)?.type ?? declared.get(key)?.oneOf ?? (declared.get(key)?.value ?? null) !== null,
    );
  const variables = variablesOf(
    [...formulas, ...typed.map((key): Formula => ({ kind: 'key', key }))],
    declared,
  );
  const readersOf = byKey((user) => [
    ...keysRead(user.formulas),
    ...(user.watched ?? []),
    ...(user.naming ?? []),
  ]);
  const writersOf = byKey(assigned);
  const loaded = new Set(users.flatMap((user) => user.loaded ?? []));
  const watched = new Set(users.flatMap((user) => user.watched ?? []));
  const naming = new Set(users.flatMap((user) => user.naming ?? []));
  const compared = new Set(formulas.filter(({ kind }) => kind !== 'other').flatMap(keysIn));
  const tested = new Set(
    formulas
      .flatMap(partsOf)
      .flatMap((part) =>
        part.kind === 'equal' || part.kind === 'order' || part.kind === 'truth' ? part.parts : [],
      )
      .flatMap((part) => (part.kind === 'key' ? part.key : [])),
  );
  const nullable = new Set(
    formulas
      .flatMap(partsOf)
      .filter((part) => part.kind === 'equal')
      .filter((part) => partsOf(part).some((one) => one.kind === 'value' && one.value === null))
      .flatMap(keysIn),
  );
  const hasValue = (key: string): boolean => (declared.get(key)?.value ?? null) !== null;
  const isGiven = (key: string): boolean => hasValue(key) || loaded.has(key);
  // A port with no model is an output if it is named like one, or if the tree sets its key and then tests it.
  const outputsOf = ({ ports = [], writes = [], isPiloted }: KeyUser): string[] => [
    ...(isPiloted ? writes : []),
    ...ports.flatMap(({ name, key, direction }) => {
      const isOutput = direction
        ? direction !== 'in'
        : OUTPUT_NAME.test(name) || (writersOf(key).length > 0 && readersOf(key).length > 0);
      return isPiloted && isOutput && !hasValue(key) ? key : [];
    }),
  ];
  const tasksWriting = byKey(outputsOf);

  const keys = new Set([...variables.keys(), ...watched, ...users.flatMap(outputsOf)]);
  return [...keys].flatMap((key): SuppliedKey[] => {
    const [own = [], readers, writers, tasks] = [
      variables.get(key),
      readersOf(key),
      writersOf(key),
      tasksWriting(key),
    ];
    const isNeeded = naming.has(key) || own.some((variable) => variable.isNeeded);
    const all = own.length > 0 ? wholeValues(own) : watched.has(key) ? [1, 2] : [key];
    const choices = compared.has(key) || watched.has(key) ? all : all.slice(0, 1);
    const values = nullable.has(key) && !isNeeded ? [...choices, null] : choices;
    const places = (of: readonly KeyUser[]): string[] => of.map(({ instance }) => instance.key);
    const event = eventOf(key);
    if (event !== undefined) {
      const hearers = writers.flatMap(({ teammates }) => teammates);
      const isHeard = readers.some(({ instance }) =>
        hearers.some((outline) => outline[instance.index] === instance),
      );
      if (readers.length === 0 || isHeard || isSetElsewhere(event)) return [];
      return [{ key: event, kind: 'event', values: all, readers: places(readers), writers: [] }];
    }
    const isMissing = readers.length > 0 && !isGiven(key) && !isSetElsewhere(key);
    const input: SuppliedKey = { key, kind: 'input', values, readers: places(readers), writers: [] };
    if (isMissing && writers.length + tasks.length === 0) return [input];
    const lacksTeam =
      !!declared.get(key)?.team &&
      tested.has(key) &&
      !isSetElsewhere(key) &&
      readers.every(({ teammates }) => teammates.length === 0);
    const early =
      isMissing && isNeeded
        ? readers.filter(
            (reader) => !writers.some((writer) => !writer.naming?.length && precedes(writer, reader)),
          )
        : [];
    const first = naming.has(key) ? key : values[0]!;
    const start: SuppliedKey = { key, kind: 'start', values: [first], readers: places(early), writers: [] };
    const output: SuppliedKey = {
      key,
      kind: 'output',
      values,
      readers: places(readers),
      writers: places(tasks),
    };
    return [
      ...(lacksTeam ? [input] : early.length > 0 ? [start] : []),
      ...(tasks.length > 0 ? [output] : []),
    ];
  });
}
