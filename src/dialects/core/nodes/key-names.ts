const NAMED_KEYS = `None Backspace Delete Tab Clear Return Pause Escape Space Insert Home End PageUp PageDown
  UpArrow DownArrow RightArrow LeftArrow KeypadPeriod KeypadDivide KeypadMultiply KeypadMinus KeypadPlus
  KeypadEnter KeypadEquals Exclaim DoubleQuote Hash Dollar Percent Ampersand Quote LeftParen RightParen
  Asterisk Plus Comma Minus Period Slash Colon Semicolon Less Equals Greater Question At LeftBracket
  Backslash RightBracket Caret Underscore BackQuote LeftCurlyBracket Pipe RightCurlyBracket Tilde Numlock
  CapsLock ScrollLock AltGr Help Print SysReq Break Menu WheelUp WheelDown`.split(/\s+/);

function numbered(prefix: string, first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, step) => `${prefix}${first + step}`);
}

const MODIFIERS = ['Shift', 'Control', 'Alt', 'Command', 'Apple', 'Windows', 'Meta'];

/** The members of Unity's `KeyCode`. */
const KEY_NAMES: ReadonlySet<string> = new Set([
  ...NAMED_KEYS,
  ...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'.split(''),
  ...MODIFIERS.flatMap((modifier) => [`Left${modifier}`, `Right${modifier}`]),
  ...numbered('Alpha', 0, 9),
  ...numbered('Keypad', 0, 9),
  ...numbered('F', 1, 24),
  ...numbered('Mouse', 0, 6),
  ...['Joystick', ...numbered('Joystick', 1, 8)].flatMap((stick) => numbered(`${stick}Button`, 0, 19)),
]);

/** Why the text names no key, if it names none. */
export function keyNameFault(name: string): string | undefined {
  if (KEY_NAMES.has(name)) return undefined;
  const near = [...KEY_NAMES].find((known) => known.toLowerCase() === name.toLowerCase());
  const hint = near ? `Write "${near}".` : `Use Unity's KeyCode names, such as "A", "Alpha1" or "LeftArrow".`;
  return `There is no key named "${name}". ${hint}`;
}
