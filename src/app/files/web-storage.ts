// Synchronous storage. A browser that blocks it throws on the mere mention of `localStorage`.
type Area = 'localStorage' | 'sessionStorage';

function orElse<Value>(fallback: Value, access: () => Value): Value {
  try {
    return access();
  } catch {
    return fallback;
  }
}

/** An item that is not JSON is given as its text. */
export function readItem(area: Area, key: string): unknown {
  const text = orElse(null, () => window[area].getItem(key));
  return text === null ? undefined : orElse<unknown>(text, () => JSON.parse(text));
}

/** Says whether it was stored. */
export function writeItem(area: Area, key: string, value: unknown): boolean {
  return orElse(false, () => {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  });
}

export function removeItem(area: Area, key: string): void {
  orElse(undefined, () => window[area].removeItem(key));
}

export function keysStartingWith(area: Area, prefix: string): string[] {
  return orElse([], () => Object.keys(window[area]).filter((key) => key.startsWith(prefix)));
}
