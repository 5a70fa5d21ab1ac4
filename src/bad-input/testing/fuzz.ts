import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const RUNS = Number(process.env.TICKWOOD_FUZZ_RUNS ?? 100);
const SEED = Number(process.env.TICKWOOD_FUZZ_SEED ?? 1);

const WORDS = ['', '__proto__', 'constructor', '<script>', 'a"b', '巡回', ' ', '\n', '\0', '\uD800', 'true'];
const NUMBERS = [0, 1, -1, -2, 0.5, 7, 2 ** 31, 2 ** 53, 1e308];
const PIECES = [...WORDS, ...NUMBERS.map(String), '1e999', ...'"\'\\<>{}[]()/&;:=,.@$#\t\r'.split('')];
const VALUES = [...WORDS, ...NUMBERS, null, true, false, [], {}, [[]], [null]];

/** Gives a whole number below its argument. */
type Dice = (sides: number) => number;
/** `donor` is another sample, to take plausible parts from. */
type Mutation = (text: string, donor: string, roll: Dice) => string;

const oneOf = <Item>(items: readonly Item[], roll: Dice) => items[roll(items.length)]!;
const tokensOf = (text: string) => text.match(/[\p{L}\d_]+|\s+|[^]/gu) ?? [''];
const linesOf = (text: string) => text.split(/(?<=\n)/);
const isWord = (token: string) => /[\p{L}\d]/u.test(token);

const splicing =
  (split: (text: string) => string[], pieces?: readonly string[]): Mutation =>
  (text, donor, roll) => {
    const parts = split(text);
    const added = roll(3) > 0 ? [oneOf(pieces ?? split(donor), roll)] : [];
    return parts.toSpliced(roll(parts.length), roll(3), ...added).join('');
  };

/** Mostly keeps the syntax whole, so that the input gets past the tokeniser. */
const rewording: Mutation = (text, donor, roll) => {
  const tokens = tokensOf(text);
  const places = [...tokens.keys()].filter((at) => isWord(tokens[at]!));
  const word = oneOf(roll(3) > 0 ? tokensOf(donor).filter(isWord) : PIECES, roll);
  return tokens.with(oneOf(places, roll) ?? 0, word ?? '').join('');
};

const cutting: Mutation = (text, _, roll) => text.slice(0, roll(text.length));

type Slot = [owner: Record<string, unknown>, key: string];
const slotsOf = (json: unknown): Slot[] =>
  typeof json === 'object' && json
    ? Object.entries(json).flatMap(([key, inner]) => [[json, key] as Slot, ...slotsOf(inner)])
    : [];

/** The JSON values of a file, which holds one, or one a line. */
function valuesOf(text: string): unknown[] {
  for (const parts of [[text], linesOf(text)]) {
    try {
      return parts.map((part) => JSON.parse(part));
    } catch {
      continue;
    }
  }
  return [];
}

/** Removes, repeats or replaces one value, and leaves valid JSON. */
const reshaping: Mutation = (text, donor, roll) => {
  const values = valuesOf(text);
  const slots = slotsOf(values);
  if (slots.length === 0) return text;
  const [owner, key] = oneOf(slots, roll);
  const kin = slotsOf(valuesOf(donor)).flatMap(([other, name]) => (name === key ? [other[name]] : []));
  const way = roll(4);
  if (way > 0) owner[key] = oneOf(way > 1 && kin.length > 0 ? kin : VALUES, roll);
  else if (Array.isArray(owner)) owner.splice(Number(key), 1, ...Array(2 * roll(2)).fill(owner[key]));
  else delete owner[key];
  return values.map((value) => JSON.stringify(value)).join('\n');
};

const OF_TEXT = [
  splicing(tokensOf),
  splicing(tokensOf, PIECES),
  splicing(linesOf),
  splicing(linesOf),
  ...Array<Mutation>(5).fill(rewording),
  cutting,
];
const OF_JSON = [...OF_TEXT, ...Array<Mutation>(20).fill(reshaping)];

/** Each sample is one text, or several that are read together. */
function mutants(samples: readonly (readonly string[])[]) {
  const mutations = new Map(
    samples.flat().map((text) => [text, valuesOf(text).length > 0 ? OF_JSON : OF_TEXT]),
  );
  const rolls = fc.noBias(fc.array(fc.nat(), { minLength: 12, maxLength: 12 }));
  const steps = fc.array(rolls, { minLength: 1, maxLength: 3 });
  return fc.tuple(fc.noBias(fc.constantFrom(...samples)), steps).map(([sample, steps]) => {
    const texts = [...sample];
    for (const step of steps) {
      const rest = step.values();
      const roll: Dice = (sides) => rest.next().value! % Math.max(sides, 1);
      const at = roll(texts.length);
      const donor = oneOf(oneOf(samples, roll), roll);
      texts[at] = oneOf(mutations.get(sample[at]!)!, roll)(texts[at]!, donor, roll);
    }
    return texts;
  });
}

/**
 * Tests a reader on mutations of valid samples. `read` says whether it took the input, and throws if
 * the reader broke its law. Some inputs must be taken and some refused, or the test proves little.
 */
export function fuzz(
  title: string,
  samples: readonly (string | readonly string[])[],
  read: (...texts: string[]) => boolean | Promise<boolean>,
) {
  test(title, { timeout: 60_000 + 100 * RUNS }, async ({ annotate }) => {
    const sets = samples.map((sample) => [sample].flat());
    for (const texts of sets) expect(await read(...texts), inspect(texts)).toBe(true);
    let taken = 0;
    const property = fc.asyncProperty(mutants(sets), async (texts) => {
      if (await read(...texts)) taken++;
    });
    await fc.assert(property, { seed: SEED, numRuns: RUNS });
    await annotate(`${taken} of ${RUNS} inputs were taken.`);
    expect([taken > 0, taken < RUNS]).toEqual([true, true]);
  });
}
