// What a script says about itself, and the text of a new one.
import type { PortDeclaration } from '../../../model/ports.ts';
import type { TaskDeclaration } from '../../../model/project.ts';
import { NATIVE } from './properties.ts';
import { parseValue, quote } from '../../shared/godot-values.ts';

export interface GdScriptFacts {
  readonly className?: string;
  /** What it extends: a class's name or, with `isPath`, a file. */
  readonly base?: { readonly name: string; readonly isPath: boolean };
  readonly description?: string;
  readonly exports: readonly PortDeclaration[];
}

const NAME = String.raw`[\p{L}_][\p{L}\p{N}_]*`;
const ANNOTATIONS = String.raw`(?:@\w+(?:\([^\n]*?\))?[ \t]+){0,4}`;
const CLASS_NAME = new RegExp(
  String.raw`^${ANNOTATIONS}(?:extends[ \t]+\S+[ \t]+)?class_name[ \t]+(${NAME})`,
  'mu',
);
const EXTENDS = new RegExp(
  String.raw`^${ANNOTATIONS}(?:class_name[ \t]+${NAME}[ \t]+)?extends[ \t]*(?:["']([^"'\n]+)["']|(${NAME}))`,
  'mu',
);
const EXPORT = new RegExp(
  String.raw`^@export(?!_(?:group|subgroup|category|tool_button))\w*(?:\([^\n]*\))?\s+var[ \t]+(${NAME})` +
    String.raw`[ \t]*(?::[ \t]*([\w.]+(?:\[[\w., ]+\])?))?[ \t]*(?::?=([^\n]*))?`,
  'gmu',
);

function exportOf([, name, type, initial = '']: RegExpMatchArray): PortDeclaration {
  const forms = [initial, initial.split('#')[0]!].map((form) => form.trim().replace(/:$/, ''));
  const preset = forms.find((form) => parseValue(form) !== undefined);
  return { name: name!, ...(type && { type }), ...(preset && { default: preset }) };
}

/** Never fails: what it cannot make out is left out. */
export function gdScriptFacts(source: string): GdScriptFacts {
  const text = source.replaceAll(/"""[^]*?(?:"""|$)/g, '""').replaceAll(/\r\n?/g, '\n');
  const [, path, name] = EXTENDS.exec(text) ?? [];
  const [head = ''] = text.split(/^(?:@export|@onready|var|func|const|signal|enum|static)/m, 1);
  const description = [...head.matchAll(/^##(.*)/gm)].map(([, line]) => line!.trim()).join(' ');
  return {
    className: CLASS_NAME.exec(text)?.[1],
    base: (path ?? name) ? { name: (path ?? name)!, isPath: !!path } : undefined,
    description: description.trim() || undefined,
    exports: [...text.matchAll(EXPORT)].map(exportOf),
  };
}

export type GdScriptKind = Exclude<TaskDeclaration['kind'], 'tree'>;

/** A working script of each kind, from the add-on's folder on. */
const BASES: Record<GdScriptKind, string> = {
  action: 'nodes/leaves/action.gd',
  condition: 'nodes/leaves/condition.gd',
  composite: 'nodes/composites/sequence.gd',
  decorator: 'nodes/decorators/succeeder.gd',
};

const ENGINE_TYPE =
  /^(bool|int|float|String(Name)?|NodePath|Array|Dictionary|Resource|Color|Basis|Plane|Quaternion|AABB|Projection|(Vector|Rect)\di?|Transform\dD|Packed\w+Array)$/;

/** A class of the user's own may be missing from the project that gets the script. */
function exportLine({ name, type, default: preset }: PortDeclaration): string {
  const isPlain =
    preset !== undefined && parseValue(preset) !== undefined && !/Resource\(|\n|^null$/.test(preset);
  if (isPlain) return `@export var ${name} = ${preset}`;
  return `@export var ${name}: ${type && ENGINE_TYPE.test(type) ? type : 'Node'}`;
}

export function skeleton({ kind, description, ports = [] }: TaskDeclaration, addonFolder: string): string {
  const isLeaf = kind === 'action' || kind === 'condition';
  const results = kind === 'condition' ? 'SUCCESS or FAILURE' : 'SUCCESS, FAILURE or RUNNING';
  const exports = ports
    .filter(({ name }) => new RegExp(`^${NAME}$`, 'u').test(name) && !NATIVE.test(name))
    .map(exportLine);
  const head = [
    '@tool',
    `extends ${quote(addonFolder + BASES[kind as GdScriptKind])}`,
    ...(description ? description.split(/[\r\n]+/).map((line) => `## ${line}`) : []),
    ...(exports.length > 0 ? ['', ...exports] : []),
  ];
  const tick = isLeaf
    ? [
        'func tick(_actor: Node, _blackboard: Blackboard) -> int:',
        `\t# Return ${results}.`,
        '\treturn SUCCESS',
      ]
    : ['func tick(actor: Node, blackboard: Blackboard) -> int:', '\treturn super(actor, blackboard)'];
  return [...head, '', '', ...tick, ''].join('\n');
}
