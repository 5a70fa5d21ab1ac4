import { LINK_LIMITS } from '../../live/link.ts';
import { copyAsJson, describeValue } from '../json-data.ts';

const { valueLength, nameLength } = LINK_LIMITS;

export function wireName(name: unknown): string {
  return String(name).slice(0, nameLength);
}

function described(value: unknown): string {
  return `(${wireName(describeValue(value))})`;
}

function attempt(encode: () => unknown): string | undefined {
  try {
    const json = JSON.stringify(encode());
    return json.length <= valueLength ? json : undefined;
  } catch {
    // Too large, or a getter or a proxy of the game's threw.
    return undefined;
  }
}

/** JSON text within the protocol's limit, whatever the value is. */
export function wireValue(value: unknown): string {
  let parts = 0;
  const count = (): void => {
    if (++parts > valueLength / 2) throw new RangeError('The value is too large.');
  };
  return (
    attempt(() => copyAsJson(value, described, count)) ??
    attempt(() =>
      typeof value === 'string' ? `${wireName(value)}…` : `(${describeValue(value)} that cannot be shown)`,
    ) ??
    '"(unreadable)"'
  );
}
