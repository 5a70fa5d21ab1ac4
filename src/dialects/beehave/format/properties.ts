// Which of a node's stored properties are its ports.
import { WEIGHT } from '../nodes/record.ts';
import type { Field, Section } from '../../shared/godot-syntax.ts';

export const WEIGHTS = 'Weights/';
export const DESCRIPTION = 'editor_description';

/** `weight` is the one that a random parent stores, so a script's own property of that name needs another. */
const OWN_WEIGHT = `self.${WEIGHT.name}`;

/** The properties that any node has, with or without a script. */
export const NATIVE =
  /^(name|owner|script|editor_description|unique_name_in_owner|auto_translate_mode|physics_interpolation_mode|process_(mode|priority|physics_priority|thread_\w+)|metadata\/.*)$/;

/** Godot drops a script's properties that come before the script. */
export function liveEntries({ entries }: Section): Field[] {
  const script = entries.findIndex(({ key }) => key === 'script');
  return entries.filter(({ key }, position) => position >= script || NATIVE.test(key));
}

export function isPort(key: string): boolean {
  return !['script', DESCRIPTION, 'unique_name_in_owner'].includes(key) && !/^(metadata|Weights)\//.test(key);
}

export function portName(key: string): string {
  return key === WEIGHT.name ? OWN_WEIGHT : key;
}

export function propertyName(port: string): string {
  return port === OWN_WEIGHT ? WEIGHT.name : port;
}
