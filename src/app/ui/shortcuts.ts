export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

/** The press as commands spell their keys. Ctrl and Cmd are both Mod. */
export function shortcutOf({ key, code, ctrlKey, metaKey, shiftKey, altKey }: KeyPress): string {
  let name = key === ' ' ? 'Space' : key;
  if (name.length === 1) {
    // Option on a Mac, and layouts in other scripts, put other characters on the letter keys.
    const isForeign = code.startsWith('Key') && !/[ -~]/.test(name);
    name = isForeign ? code.slice(3) : name.toUpperCase();
  }
  // Which symbols need Shift depends on the layout, so it is no part of their names.
  const isSymbol = name.length === 1 && !/[A-Z]/.test(name);
  const modifiers = [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', shiftKey && !isSymbol && 'Shift'];
  return [...modifiers.filter(Boolean), name].join('+');
}

const KEY_SIGNS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
};
const MAC_SIGNS: Readonly<Record<string, string>> = { Mod: '⌘', Alt: '⌥', Shift: '⇧' };

/** The shortcut as the user's keyboard labels it. */
export function describeShortcut(shortcut: string, isMac = navigator.userAgent.includes('Mac')): string {
  const parts = shortcut.split(/\+(?!$)/).map((part) => KEY_SIGNS[part] ?? part);
  if (isMac) return parts.map((part) => MAC_SIGNS[part] ?? part).join('');
  return parts.map((part) => (part === 'Mod' ? 'Ctrl' : part)).join('+');
}

const TURNED: Readonly<Record<string, string>> = { Up: 'Left', Left: 'Up', Down: 'Right', Right: 'Down' };

/** Commands name their arrows for a tree that grows to the right. This gives the same for one that grows down, and back. */
export function turnArrows(shortcut: string): string {
  return shortcut.replace(/(?<=Arrow)\w+/, (arrow) => TURNED[arrow] ?? arrow);
}
