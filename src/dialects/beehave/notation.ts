// Properties as Godot's inspector shows them: a string is its text, without the scene's quotes and escapes.
import type { Notation, Port } from '../../model/ports.ts';
import { quote, unquote } from '../shared/godot-values.ts';

const prefixed = (prefix: string): Notation => ({
  show: (value) => unquote(value.trim()) ?? '',
  read: (text) => prefix + quote(text),
});

const [STRING, STRING_NAME] = [prefixed(''), prefixed('&')];

const BY_TYPE = new Map([
  ['Expression', STRING],
  ['String', STRING],
  ['StringName', STRING_NAME],
]);

/** None for what is no string, or is one that a field of one line would change. */
function notationOfValue(value: string): Notation | undefined {
  const text = unquote(value);
  if (text === undefined || /[\r\n]/.test(text) || value.startsWith('^')) return undefined;
  return value.startsWith('&') ? STRING_NAME : STRING;
}

/** Goes by the stored value, then by the declared type, then by the default or by another node's `example`. */
export function notationOf(port: Port, stored: string | undefined, example?: string): Notation | undefined {
  if (stored === undefined && port.type !== undefined) return BY_TYPE.get(port.type);
  const notation = notationOfValue((stored ?? port.default ?? example ?? '').trim());
  const takesText = port.type === undefined || BY_TYPE.has(port.type);
  return takesText ? notation : undefined;
}
