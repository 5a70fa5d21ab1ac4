// Synchronous storage. A browser that blocks it throws on the mere mention of `localStorage`.
import type { Items } from '../session/saving/ports.ts';

type Area = 'localStorage' | 'sessionStorage';

function orElse<Value>(fallback: Value, access: () => Value): Value {
  try {
    return access();
  } catch {
    return fallback;
  }
}

export function itemsIn(area: Area): Items {
  return {
    // An item that is not JSON is given as its text.
    get(key) {
      const text = orElse(null, () => window[area].getItem(key));
      return text === null ? undefined : orElse<unknown>(text, () => JSON.parse(text));
    },
    set: (key, value) =>
      orElse(false, () => {
        window[area].setItem(key, JSON.stringify(value));
        return true;
      }),
    remove: (key) => orElse(undefined, () => window[area].removeItem(key)),
    keys: () => orElse([], () => Object.keys(window[area])),
  };
}
