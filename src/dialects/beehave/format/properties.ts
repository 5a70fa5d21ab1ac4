// Which of a node's stored properties are its ports.
import { WEIGHT } from '../nodes/record.ts';
import { type Field, type Section, fieldNamed } from '../../shared/godot-syntax.ts';

export const WEIGHTS = 'Weights/';
export const USE_WEIGHTS = 'use_weights';
export const DESCRIPTION = 'editor_description';

/** `weight` is the one that a random parent stores, so a script's own property of that name needs another. */
const OWN_WEIGHT = `self.${WEIGHT.name}`;

/** The properties that any node has, with or without a script. */
export const NATIVE =
  /^(name|owner|script|editor_description|unique_name_in_owner|auto_translate_mode|physics_interpolation_mode|process_(mode|priority|physics_priority|thread_\w+)|metadata\/.*)$/;

/**
 * Godot drops a script's properties that come before the script. Turning `use_weights` on drops the weights
 * above it too, unless the node is from another scene and so has its children already.
 */
export function liveEntries(section: Section): Field[] {
  const { entries } = section;
  const script = entries.findIndex(({ key }) => key === 'script');
  const reset = fieldNamed(section.attributes, 'type')
    ? entries.findLastIndex(({ key, value }) => key === USE_WEIGHTS && value === 'true')
    : -1;
  return entries.filter(
    ({ key }, position) =>
      NATIVE.test(key) || (position >= script && (position > reset || !isWeight({ key }))),
  );
}

export function isWeight({ key }: Pick<Field, 'key'>): boolean {
  return key.startsWith(WEIGHTS);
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
