// The values that are worth giving to keys, worked out from what the trees compare them with.
import { type Formula, type KeyFormula, eventOf, partsOf } from '../engine/node-facts.ts';
import { isVector } from '../engine/operators.ts';
import { groupBy } from '../model/lists.ts';
import type { Json } from '../model/project.ts';
import { type Declarations, KeyTypes, copiedFields, pathKey } from './key-types.ts';
import { distinct, wholeValues, withWholeLists } from './whole-values.ts';

/** A key, or one field of a key. */
export interface Variable {
  readonly key: string;
  readonly fields: readonly string[];
  /** Numbers come first, in order, and any null last. */
  readonly values: readonly Json[];
  /** One of them, which is null only if there is no other. */
  readonly usual: Json;
  /** By value, the name of the enum that it is compared with. */
  readonly enums: ReadonlyMap<Json, string>;
  /** Reading it while it has no value is a fault. */
  readonly isNeeded: boolean;
  /** Any other value would pass and fail the same comparisons as one of these does, if they are exhaustive. */
  readonly isComplete: boolean;
}

/** What is known of variables that are compared with each other or copied to each other, and so share their values. */
interface Group {
  readonly members: Member[];
  readonly constants: Json[];
  readonly enums: string[];
  isOrdered: boolean;
  /** It is ordered against something that may be a text. */
  mayOrderText: boolean;
  isTested: boolean;
  /** Some use takes null without a fault. */
  takesNull: boolean;
  /** Two members are compared. */
  isLinked: boolean;
  /** A member is used in a way that a few values cannot stand for. */
  isComputed: boolean;
}

interface Member {
  readonly formula: KeyFormula;
  group: Group;
  isNeeded: boolean;
}

/** How many members that are compared with each other can each be given a value of its own. */
const MOST_LINKED = 3;

/** 1, unless the number is so large that adding 1 would not change it. */
function stepAt(number: number): number {
  return Math.max(1, Math.floor(Math.abs(number) / 2 ** 40));
}

/** As many numbers as asked for between two others: whole ones if there is room. */
function between(low: number, high: number, count: number): number[] {
  const step = stepAt(low);
  const first = Math.floor(low) + step;
  return Array.from({ length: count }, (_, at) =>
    first + (count - 1) * step < high ? first + at * step : low + ((high - low) * (at + 1)) / (count + 1),
  );
}

/** The constants, and `count` more in each stretch that the comparisons can tell from the others. */
function numbersAround(constants: readonly number[], count: number, isOrdered: boolean): number[] {
  const sorted = [...new Set(constants)].toSorted((first, second) => first - second);
  const [least, most] = [sorted[0]!, sorted.at(-1)!];
  const above = between(most, Infinity, count);
  if (!isOrdered) return [...sorted, ...above];
  const below =
    least > 0 && least < count
      ? between(0, least, count)
      : between(Math.ceil(least) - (count + 1) * stepAt(least), least, count);
  return [
    ...below,
    ...sorted.flatMap((number, at) => [
      number,
      ...(at < sorted.length - 1 ? between(number, sorted[at + 1]!, count) : above),
    ]),
  ];
}

/** The solutions of simple sums with these numbers, such as the 5 of `x * 2 == 10`. */
function combinations(numbers: readonly number[]): number[] {
  const few = [...new Set(numbers)].slice(0, 4);
  const pairs = few.flatMap((first) =>
    few.flatMap((second) =>
      first === second ? [] : [first + second, first - second, first / second, first * second],
    ),
  );
  return pairs.filter((number) => Number.isFinite(number) && number >= 0);
}

function valuesOf(group: Group, isExhaustive: boolean): Json[] {
  const { members, constants, isOrdered, isTested, takesNull, isLinked, isComputed } = group;
  const count = isLinked ? Math.min(members.length, MOST_LINKED) : 1;
  const numbers = constants.filter((value) => typeof value === 'number');
  const texts = constants.filter((value) => typeof value === 'string');
  const rest = constants.filter((value) => typeof value === 'object' && value !== null);
  const hasBoolean = constants.some((value) => typeof value === 'boolean');
  const isUntyped = numbers.length + texts.length + rest.length === 0 && !hasBoolean;
  const isNumeric = numbers.length > 0 || (isUntyped && (isOrdered || isLinked || isComputed));
  const zero = isTested || !isOrdered || numbers.length === 0 ? [0] : [];
  const longest = texts.reduce((most, { length }) => Math.max(most, length), 0);
  const otherTexts = Array.from({ length: count }, (_, at) => `other${at || ''}`).map((text) =>
    texts.includes(text) ? text.padEnd(longest + 1, '_') : text,
  );
  // `x && x != true` takes a number, `!x && x != 0` takes false, and a port of whole numbers reads 1.5 as 1.
  const otherTypes = [
    ...(isNumeric
      ? numbers.map((number) => number + (number < 0 ? -0.5 : 0.5))
      : numbersAround([0], count, isOrdered)),
    ...(isTested ? [false, ''] : []),
  ];
  // Where testing null is a fault, so is testing a text.
  const needsBoolean = !isNumeric && (isUntyped || (isTested && !takesNull));
  return distinct([
    ...(isNumeric ? numbersAround([...numbers, ...zero], count, isOrdered) : []),
    ...(texts.length > 0 ? [...texts, ...otherTexts, ...(isTested || isOrdered ? [''] : [])] : []),
    ...(hasBoolean || needsBoolean ? [false, true] : []),
    ...rest,
    ...(isExhaustive ? otherTypes : []),
    ...(takesNull || constants.includes(null) ? [null] : []),
  ]);
}

class Analysis {
  readonly members = new Map<string, Member>();
  readonly #declared: Declarations;
  readonly #types: KeyTypes;
  readonly #enums = new Map<string, Json>();

  constructor(declared: Declarations, types: KeyTypes) {
    this.#declared = declared;
    this.#types = types;
  }

  /** By name. One that the project does not declare gets a number that no other has. */
  get enums(): ReadonlyMap<string, Json> {
    return this.#enums;
  }

  add(formula: Formula): void {
    if (formula.kind === 'key' && !formula.isEnum) this.#member(formula);
    if (!('parts' in formula)) return;
    formula.parts.forEach((part) => this.add(part));
    const members = formula.parts.flatMap((part) =>
      part.kind === 'key' && !part.isEnum ? this.#member(part) : [],
    );
    if (formula.kind === 'truth' || formula.kind === 'equal')
      for (const part of formula.parts)
        if (part.kind === 'key' && !part.isNeeded) this.#member(part).group.takesNull = true;
    if (formula.kind === 'truth') for (const { group } of members) group.isTested = true;
    else if (formula.kind === 'other') this.#compute(formula);
    else {
      if (formula.parts.some(({ kind }) => kind === 'other')) this.#compute(formula);
      const [first, second] = members;
      if (!first) return;
      if (second) this.#join(first.group, second.group);
      const { group } = first;
      group.constants.push(...formula.parts.flatMap((part) => this.#constantsOf(part)));
      group.enums.push(
        ...formula.parts.flatMap((part) => (part.kind === 'key' && part.isEnum ? part.key : [])),
      );
      group.isLinked ||= !!second && formula.kind !== 'assign';
      group.isOrdered ||= formula.kind === 'order';
      group.mayOrderText ||=
        formula.kind === 'order' &&
        !formula.parts.some((part) => part.kind === 'value' && typeof part.value === 'number');
      for (const member of members) member.isNeeded ||= formula.kind === 'order';
    }
  }

  /** The keys from which another is worked out get its constants too. Call it once all formulas are added. */
  passBack(formula: Formula): void {
    if (formula.kind !== 'assign' || formula.parts[1].kind !== 'other' || !formula.parts[1].operator) return;
    const numbers = new Set(
      this.#member(formula.parts[0]).group.constants.filter((value) => typeof value === 'number'),
    );
    for (const part of partsOf(formula.parts[1]))
      if (part.kind === 'key') this.#member(part).group.constants.push(...numbers);
  }

  #constantsOf(part: Formula): Json[] {
    if (part.kind === 'value') return [part.value];
    if (part.kind !== 'key') return part.kind === 'other' || part.kind === 'assign' ? [] : [false, true];
    if (!part.isEnum) return [];
    if (!this.#enums.has(part.key)) {
      const taken = new Set([
        ...[...this.#declared.values()].map(({ value }) => value),
        ...this.#enums.values(),
      ]);
      let free = this.#enums.size;
      while (taken.has(free)) free++;
      this.#enums.set(part.key, this.#declared.get(part.key)?.value ?? free);
    }
    return [this.#enums.get(part.key)!];
  }

  /** Gives each key that is computed with all the formula's constants, and what can be made of them. */
  #compute(formula: Formula): void {
    const operands = (inner: Formula): Formula[] =>
      (inner === formula || inner.kind === 'other') && 'parts' in inner
        ? inner.parts.flatMap(operands)
        : [inner];
    const leaves = operands(formula);
    const constants = leaves.flatMap((part) => (part.kind === 'value' ? [part.value] : []));
    const solutions = combinations(constants.filter((value) => typeof value === 'number'));
    for (const part of formula.kind === 'assign' ? operands(formula.parts[1]) : leaves) {
      if (part.kind !== 'key' || part.isEnum) continue;
      const member = this.#member(part);
      member.isNeeded = member.group.isComputed = true;
      const takesVectors = this.#types.isVector(part);
      member.group.constants.push(
        ...constants.filter((value) => takesVectors || !isVector(value)),
        ...solutions,
      );
    }
  }

  #member(formula: KeyFormula): Member {
    const path = pathKey(formula);
    if (!this.members.has(path)) {
      const group: Group = {
        members: [],
        constants: [],
        enums: [],
        isOrdered: false,
        mayOrderText: false,
        isTested: false,
        takesNull: false,
        isLinked: false,
        isComputed: false,
      };
      group.members.push({ formula, group, isNeeded: false });
      this.members.set(path, group.members[0]!);
    }
    const member = this.members.get(path)!;
    const whole: KeyFormula = { kind: 'key', key: formula.key };
    // Its fields alone would not make a value of its type.
    if (formula.fields?.length && this.#types.declarationOf(whole)) this.#member(whole).isNeeded = true;
    member.isNeeded ||= !!formula.isNeeded;
    return member;
  }

  #join(group: Group, other: Group): void {
    if (group === other) return;
    for (const member of other.members) member.group = group;
    group.members.push(...other.members);
    group.constants.push(...other.constants);
    group.enums.push(...other.enums);
    for (const flag of [
      'isOrdered',
      'mayOrderText',
      'isTested',
      'takesNull',
      'isLinked',
      'isComputed',
    ] as const)
      group[flag] ||= other[flag];
  }
}

/**
 * By key, the variables that the formulas use. `isExhaustive` adds values of
 * types that a key does not seem to have, which a plausible run can do without and a proof cannot.
 */
export function variablesOf(
  formulas: readonly Formula[],
  declarations: Declarations,
  isExhaustive = false,
): Map<string, Variable[]> {
  const all = isExhaustive ? formulas : [...formulas, ...copiedFields(formulas)];
  const types = new KeyTypes(all, declarations, isExhaustive);
  const analysis = new Analysis(declarations, types);
  for (const formula of all) analysis.add(formula);
  if (!isExhaustive) for (const formula of all) analysis.passBack(formula);
  const samples = [...analysis.members.values()].map(
    ({ formula, group }) => [group, types.samplesOf(formula, group.constants)] as const,
  );
  for (const [group, values] of samples) group.constants.push(...values);
  const byKey = groupBy(analysis.members.values(), ({ formula }) => formula.key);
  const shared = new Map<Group, Json[]>();
  const variableOf = ({ formula: own, group, isNeeded }: Member, ofKey: readonly Member[]): Variable => {
    const { key, fields = [] } = own;
    const declared = fields.length === 0 ? (declarations.get(key)?.value ?? null) : null;
    const isTyped = group.constants.some((value) => value !== null);
    const typed =
      isTyped || declared === null ? group : { ...group, constants: [...group.constants, declared] };
    if (!shared.has(group)) shared.set(group, valuesOf(typed, isExhaustive));
    const isEvent = eventOf(key) !== undefined && fields.length === 0;
    const isUnused = !isTyped && !group.takesNull && !group.isOrdered && !group.isComputed;
    const allowed = isEvent && isUnused ? [] : shared.get(group)!.filter((value) => types.allows(own, value));
    const takesNull = isEvent || allowed.length === 0 || !!types.declarationOf(own);
    const values = takesNull && !allowed.includes(null) ? [...allowed, null] : allowed;
    const holdsFields = (member: Member): boolean =>
      ofKey.some(
        ({ formula }) =>
          formula !== member.formula &&
          (member.formula.fields ?? []).every((field, at) => formula.fields?.[at] === field),
      );
    const isComplete =
      !group.isComputed &&
      !ofKey.some(holdsFields) &&
      !(group.isLinked && group.members.length > MOST_LINKED) &&
      !(group.mayOrderText && values.some((value) => typeof value === 'string'));
    return {
      key,
      fields,
      values,
      usual:
        group.constants.find((value) => value !== null && types.allows(own, value)) ??
        (values.includes(0) ? 0 : values[0]!),
      enums: new Map(group.enums.map((name) => [analysis.enums.get(name)!, name])),
      isNeeded,
      isComplete,
    };
  };
  const depth = ({ fields }: Variable): number => fields.length;
  const variablesOfKey = (key: string, members: readonly Member[]): Variable[] => {
    const each = members
      .map((member) => variableOf(member, members))
      .toSorted((first, second) => depth(first) - depth(second));
    if (isExhaustive) return each;
    const lists = each.filter(({ fields }) => types.isList({ kind: 'key', key, fields }));
    const own = lists.toReversed().reduce(withWholeLists, each);
    // An event is sent whole.
    if (eventOf(key) === undefined || own.length === 1) return own;
    const values = wholeValues(own);
    return [{ ...own[0]!, values, usual: values[0]! }];
  };
  const variables = new Map([...byKey].map(([key, members]) => [key, variablesOfKey(key, members)]));
  for (const [key, usual] of analysis.enums)
    if (!variables.has(key))
      variables.set(key, [
        {
          key,
          fields: [],
          values: [usual],
          usual,
          enums: new Map(),
          isNeeded: true,
          isComplete: declarations.has(key),
        },
      ]);
  return variables;
}

/** The keys whose values the formulas depend on. A key that they only overwrite whole is not among them. */
export function keysRead(formulas: readonly Formula[]): Set<string> {
  const parts = formulas.flatMap(partsOf);
  const targets = new Set<Formula>(
    parts
      .flatMap((part) => (part.kind === 'assign' ? part.parts[0] : []))
      .filter(({ isNeeded, fields }) => !isNeeded && !fields?.length),
  );
  return new Set(parts.flatMap((part) => (part.kind === 'key' && !targets.has(part) ? part.key : [])));
}
