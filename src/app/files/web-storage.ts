// Synchronous storage. A browser that blocks it throws on the mere mention of `localStorage`.
import type { Items } from '../session/saving/ports.ts';
import { STORAGE_PREFIX } from './sent-page.ts';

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
      const text = orElse(null, () => window[area].getItem(STORAGE_PREFIX + key));
      return text === null ? undefined : orElse<unknown>(text, () => JSON.parse(text));
    },
    set: (key, value) =>
      orElse(false, () => {
        window[area].setItem(STORAGE_PREFIX + key, JSON.stringify(value));
        return true;
      }),
    remove: (key) => orElse(undefined, () => window[area].removeItem(STORAGE_PREFIX + key)),
    keys: () =>
      orElse([], () => Object.keys(window[area])).flatMap((key) =>
        key.startsWith(STORAGE_PREFIX) ? key.slice(STORAGE_PREFIX.length) : [],
      ),
  };
}
