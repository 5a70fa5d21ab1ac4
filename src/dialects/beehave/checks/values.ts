import { quote } from '../../shared/godot-values.ts';
import { NATIVE } from '../format/properties.ts';
import { TREE_TYPE } from '../nodes/decorators.ts';
import { type Property, type PropertyType, WEIGHT } from '../nodes/record.ts';
import { hasWeight } from '../ports.ts';
import { parseProperty, storedText } from '../properties.ts';
import { type Finding, type NodeCheck, propertyFix, warning } from './finding.ts';

const WANTED: Readonly<Record<PropertyType, string>> = {
  bool: 'true or false',
  int: 'a whole number, such as 3',
  float: 'a number, such as 0.5',
  Expression: 'an expression in double quotes',
  NodePath: 'a path, such as NodePath("..")',
};

const RANGES: Readonly<Record<string, readonly [least: number, most: number]>> = {
  weight: [1, 100],
  operator: [0, 5],
};

/** What the property takes, if the text is not that. */
function misfit(property: Property, text: string): string | undefined {
  const value = parseProperty(property, text);
  if (value === undefined) return WANTED[property.type];
  const range = RANGES[property.name];
  return range && (Number(value) < range[0] || Number(value) > range[1])
    ? `a whole number from ${range[0]} to ${range[1]}`
    : undefined;
}

/** What was probably meant by an expression typed without its outer quotes. */
function requoted({ name }: Property, text: string): string {
  return quote(name === 'key' && !/["'(]/.test(text) ? quote(text) : text);
}

export const badValues: NodeCheck = ({ project, node, built }) => {
  const isWeighed = storedText(node.ports, WEIGHT.name) !== undefined && hasWeight(project, node);
  return [...built.properties, ...(isWeighed ? [WEIGHT] : [])].flatMap((property): Finding[] => {
    const { name, type } = property;
    const text = storedText(node.ports, name)?.trim();
    const wanted = text === undefined ? undefined : misfit(property, text);
    if (!wanted) return [];
    const corrected = type === 'Expression' ? requoted(property, text!) : undefined;
    const fix = propertyFix(corrected ? `Write ${corrected}` : 'Use the default', node, name, corrected);
    return [
      {
        severity: 'error',
        code: 'bad-port',
        message: `${name} is ${text?.slice(0, 60) || 'empty'}, but takes ${wanted}.`,
        fix,
      },
    ];
  });
};

/** Only a warning, since people add properties to their copy. A tree's script is often a subclass with more. */
export const unknownProperties: NodeCheck = ({ node, built: { type } }) => {
  if (type?.type !== node.type || !type.script || type === TREE_TYPE) return [];
  return (node.ports ?? [])
    .filter(({ name }) => !NATIVE.test(name) && ![...type.ports, WEIGHT].some((port) => port.name === name))
    .map(({ name }) => {
      const message = `beehave’s ${type.type} has no property ${name}, so Godot passes over it.`;
      return warning('unknown-property', message, propertyFix(`Remove ${name}`, node, name, undefined));
    });
};
