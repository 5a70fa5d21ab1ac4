// What the values of a key must be like, going by its declaration and by what formulas do with it.
import { valueFault } from '../engine/key-access.ts';
import { type Formula, type KeyFormula, eventOf, partsOf } from '../engine/node-facts.ts';
import { type Vector, isVector } from '../engine/operators.ts';
import { groupBy } from '../model/lists.ts';
import type { Json, KeyDeclaration } from '../model/project.ts';

export type Declarations = ReadonlyMap<string, KeyDeclaration>;

/** How many copies in a row pass a key's fields, or its being a vector, on. */
const PASSES = 3;

export const pathKey = ({ key, fields = [] }: Pick<KeyFormula, 'key' | 'fields'>): string =>
  JSON.stringify([key, ...fields]);

const keysIn = (parts: readonly Formula[]): KeyFormula[] => parts.filter((part) => part.kind === 'key');

/** Where one key is copied to another, the fields that are used of the copy count as copied too. */
export function copiedFields(formulas: readonly Formula[]): Formula[] {
  const parts = formulas.flatMap(partsOf);
  const copies = parts.flatMap((part) =>
    part.kind === 'assign' && part.parts[1].kind === 'key' ? [[part.parts[0], part.parts[1]] as const] : [],
  );
  const added = new Map<string, Formula>();
  let fresh = keysIn(parts).filter(({ fields }) => fields?.length);
  for (let pass = 0; pass < PASSES; pass++) {
    const byKey = groupBy(new Map(fresh.map((one) => [pathKey(one), one])).values(), ({ key }) => key);
    fresh = copies.flatMap(([{ key, fields: head = [] }, source]) =>
      (byKey.get(key) ?? []).flatMap((used) => {
        const fields = used.fields!;
        if (fields.length <= head.length || head.some((field, at) => fields[at] !== field)) return [];
        const copied = { ...source, fields: [...(source.fields ?? []), ...fields.slice(head.length)] };
        added.set(pathKey(used) + pathKey(copied), { kind: 'assign', parts: [used, copied] });
        return copied;
      }),
    );
  }
  return [...added.values()];
}

export class KeyTypes {
  readonly #declared: Declarations;
  /** By event's key, the keys that its value is written to. */
  readonly #targets = new Map<string, KeyFormula[]>();
  /** These three hold paths. */
  readonly #vectors = new Set<string>();
  readonly #lists = new Set<string>();
  readonly #limits = new Map<string, ((value: number) => boolean)[]>();
  #hasDepth = false;

  /** With `isStrict` it goes by declarations alone, since a proof cannot rest on a guess. */
  constructor(formulas: readonly Formula[], declared: Declarations, isStrict: boolean) {
    this.#declared = declared;
    const parts = formulas.flatMap(partsOf);
    for (const part of parts) {
      if (part.kind !== 'assign') continue;
      const [target, source] = part.parts;
      if (source.kind === 'key' && eventOf(source.key) !== undefined)
        this.#targets.set(source.key, [...(this.#targets.get(source.key) ?? []), target]);
    }
    if (isStrict) return;
    for (const part of parts) this.#note(part);
    // Arithmetic gives nothing else that has an x or a y.
    const placed = new Set(
      keysIn(parts).flatMap(({ key, fields }) => (/^[xyz]$/.test(fields?.join() ?? '') ? key : [])),
    );
    for (const part of parts)
      if (
        part.kind === 'assign' &&
        !part.parts[0].fields?.length &&
        placed.has(part.parts[0].key) &&
        part.parts[1].kind === 'other'
      )
        this.#needVector(part.parts[1]);
    for (let pass = 0; pass < PASSES; pass++) for (const part of parts) this.#spreadVectors(part);
  }

  /** Undefined for a field, and for a key whose own starting value belies its type. */
  declarationOf({ key, fields }: KeyFormula): KeyDeclaration | undefined {
    const found = fields?.length ? undefined : this.#declared.get(key);
    return found && (found.type ?? found.oneOf) && !valueFault(found, found.value) ? found : undefined;
  }

  isVector(formula: KeyFormula): boolean {
    const declaration = this.declarationOf(formula);
    return declaration ? declaration.type === 'vector' : this.#vectors.has(pathKey(formula));
  }

  isList(formula: KeyFormula): boolean {
    const declaration = this.declarationOf(formula);
    return declaration ? declaration.type === 'list' : this.#lists.has(pathKey(formula));
  }

  /** Whether a game could give it that value. An event's must suit a key that it is written to. */
  allows(formula: KeyFormula, value: Json): boolean {
    if (value === null) return true;
    if (this.isVector(formula)) return isVector(value);
    if (this.isList(formula)) return Array.isArray(value);
    if (typeof value === 'number' && this.#limits.get(pathKey(formula))?.some((holds) => !holds(value)))
      return false;
    const declaration = this.declarationOf(formula);
    if (declaration) return !valueFault(declaration, value);
    const targets = formula.fields?.length ? undefined : this.#targets.get(formula.key);
    return targets?.some((target) => this.allows(target, value)) ?? true;
  }

  /** Values of its type, so that some pass `allows`. `constants` are those that it has already. */
  samplesOf(formula: KeyFormula, constants: readonly Json[]): Json[] {
    const numbers = constants.filter((value) => typeof value === 'number');
    if (this.isVector(formula)) {
      const lengths = new Set([0, 1, 2, ...numbers.flatMap((number) => [number, number + 1])]);
      const own = formula.fields?.length ? null : this.#declared.get(formula.key)?.value;
      const along = [...lengths].map((x): Json => (this.#hasDepth ? { x, y: 0, z: 0 } : { x, y: 0 }));
      return isVector(own) ? [own, ...along] : along;
    }
    if (this.isList(formula)) return [[1], [], [1, 2]];
    const { type, oneOf, value = null } = this.declarationOf(formula) ?? {};
    if (oneOf || !type) return [...(oneOf ?? [])];
    const sample = value ?? (type === 'number' ? 0 : type === 'bool' ? false : 'text');
    return constants.some((constant) => typeof constant === typeof sample) ? [] : [sample];
  }

  #note(part: Formula): void {
    const value = part.kind === 'key' && !part.fields?.length ? this.#declared.get(part.key)?.value : null;
    const shown = part.kind === 'value' ? part.value : value;
    this.#hasDepth ||= isVector(shown) && (shown as Vector).z !== undefined;
    if (part.kind === 'key' && isVector(value)) this.#vectors.add(pathKey(part));
    if (part.kind !== 'other') return;
    const { operator, parts } = part;
    const [first, second] = parts;
    this.#hasDepth ||= operator === 'vec' && parts.length === 3;
    if (!operator && first?.kind === 'key' && second?.kind === 'value' && Array.isArray(second.value))
      this.#lists.add(pathKey(first));
    if (operator === 'sqrt') this.#limit(first!, (number) => number >= 0);
    if (operator === '/' || operator === '%') this.#limit(second!, (number) => number !== 0);
  }

  #limit(part: Formula, holds: (value: number) => boolean): void {
    if (part.kind === 'key')
      this.#limits.set(pathKey(part), [...(this.#limits.get(pathKey(part)) ?? []), holds]);
  }

  #givesVector = (part: Formula): boolean => {
    if (part.kind === 'value') return isVector(part.value);
    if (part.kind === 'key') return this.isVector(part);
    if (part.kind !== 'other') return false;
    return (
      part.operator === 'vec' || (/^[-+*/]$/.test(part.operator ?? '') && part.parts.some(this.#givesVector))
    );
  };

  #needVector = (part: Formula): void => {
    if (part.kind === 'key') this.#vectors.add(pathKey(part));
    if (part.kind !== 'other') return;
    if (part.operator === '+' || part.operator === '-') part.parts.forEach(this.#needVector);
    else if ((part.operator === '*' || part.operator === '/') && !this.#givesVector(part))
      this.#needVector(part.parts.find(({ kind }) => kind !== 'value') ?? part.parts[0]!);
  };

  #spreadVectors(part: Formula): void {
    if (!('parts' in part)) return;
    const operator = part.kind === 'other' ? part.operator : part.kind;
    const areAlike = operator === '+' || operator === '-' || operator === 'equal' || operator === 'assign';
    if (operator === 'distance' || (areAlike && part.parts.some(this.#givesVector)))
      part.parts.forEach(this.#needVector);
  }
}
