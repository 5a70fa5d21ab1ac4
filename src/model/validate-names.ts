/** Outside these lengths, a name with a letter changed is another word, or not worth the search. */
const SLIP_LENGTHS = { min: 5, max: 60 } as const;

function plainForm(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_-]/g, '');
}

/** Two names that share one of these forms are a slip of the keys apart. Digits tell names apart, so they stay. */
function slipForms(plain: string, shortest: number): string[] {
  if (plain.length < shortest - 1 || plain.length > SLIP_LENGTHS.max) return [];
  if (plain.length < shortest) return [plain];
  const letters = [...plain.matchAll(/[a-z]/g)];
  return [plain, ...letters.map(({ index }) => plain.slice(0, index) + plain.slice(index + 1))];
}

/**
 * Finds the one name, if there is just one, that differs from a given name only in case, spacing or a letter.
 * Where no other name is allowed, even a short one is a slip, so `shortest` can be lower.
 */
export function nearNameFinder(
  names: Iterable<string>,
  shortest: number = SLIP_LENGTHS.min,
): (name: string) => string | undefined {
  /** Null where several names have the form. */
  type Index = Map<string, string | null>;
  const [byPlainForm, bySlip]: [Index, Index] = [new Map(), new Map()];
  const add = (index: Index, form: string, name: string): void =>
    void index.set(form, index.has(form) && index.get(form) !== name ? null : name);
  for (const name of names) {
    add(byPlainForm, plainForm(name), name);
    for (const form of slipForms(plainForm(name), shortest)) add(bySlip, form, name);
  }
  return (name) => {
    const plain = plainForm(name);
    if (byPlainForm.has(plain)) return byPlainForm.get(plain) ?? undefined;
    const found = new Set(
      slipForms(plain, shortest).flatMap((form) => (bySlip.has(form) ? [bySlip.get(form)] : [])),
    );
    return found.size === 1 ? ([...found][0] ?? undefined) : undefined;
  };
}
