import { valueFault } from '../../engine/key-access.ts';
import type { ValueType } from '../../model/key-types.ts';
import type { Json, KeyDeclaration, KeyType } from '../../model/project.ts';

const BLANKS: Readonly<Record<KeyType, Json>> = {
  number: 0,
  bool: false,
  text: '',
  vector: { x: 0, y: 0 },
  list: [],
};

/**
 * The key with another type or other allowed texts. A new list of texts begins with the starting text.
 * Otherwise a starting value that no longer fits gives way to one that does.
 */
export function restricted(before: KeyDeclaration, { type, oneOf }: ValueType): KeyDeclaration {
  const { value } = before;
  const after = { ...before, type, oneOf };
  if (!valueFault(after, value)) return after;
  if (!oneOf) return { ...after, value: BLANKS[type!] };
  if (!before.oneOf && value && typeof value === 'string') return { ...after, oneOf: [value, ...oneOf] };
  return { ...after, value: oneOf[before.oneOf?.indexOf(value as string) ?? 0] ?? oneOf[0]! };
}
