/** A value written on a node. Numbers are tagged, because JSON cannot tell `1` from `1.0`. */
export type Argument =
  | string
  | boolean
  | { readonly int: number }
  | { readonly float: number }
  | { readonly enum: string }
  /** Read from the blackboard at each call. */
  | { readonly key: string };

export const ARGUMENT_KINDS = ['int', 'float', 'bool', 'string', 'enum', 'key'] as const;
export type ArgumentKind = (typeof ARGUMENT_KINDS)[number];

export const KIND_LABELS: Readonly<Record<ArgumentKind, string>> = {
  int: 'whole number',
  float: 'decimal number',
  bool: 'true or false',
  string: 'text',
  enum: 'enum member',
  key: 'blackboard key',
};

export const BLANK_ARGUMENTS: Readonly<Record<ArgumentKind, Argument>> = {
  int: { int: 0 },
  float: { float: 0 },
  bool: false,
  string: '',
  enum: { enum: 'Type.Member' },
  key: { key: 'key' },
};

export function kindOf(argument: Argument): ArgumentKind {
  if (typeof argument === 'string') return 'string';
  if (typeof argument === 'boolean') return 'bool';
  if ('int' in argument) return 'int';
  if ('float' in argument) return 'float';
  return 'enum' in argument ? 'enum' : 'key';
}

/** The argument without its tag. For a key, that is the key's name. */
export function valueOf(argument: Argument): string | number | boolean {
  if (typeof argument !== 'object') return argument;
  if ('int' in argument) return argument.int;
  if ('float' in argument) return argument.float;
  return 'enum' in argument ? argument.enum : argument.key;
}

export function keyOf(argument: Argument | undefined): string | undefined {
  return typeof argument === 'object' && 'key' in argument ? argument.key : undefined;
}

/** The argument as a script spells it: `3`, `3.0`, `"text"`, `Mood.Angry`, `$target`. */
export function formatArgument(argument: Argument): string {
  const text = String(valueOf(argument));
  const kind = kindOf(argument);
  if (kind === 'float') return text.includes('.') ? text : text.replace(/(?=e)|$/, '.0');
  if (kind === 'string') return `"${text}"`;
  return kind === 'key' ? `$${text}` : text;
}

export const INT_RANGE = { min: -(2 ** 31), max: 2 ** 31 - 1 } as const;

/** The nearest argument of another kind, for when a user switches an argument's type. */
export function convertArgument(argument: Argument, kind: ArgumentKind): Argument {
  if (kindOf(argument) === kind) return argument;
  const value = valueOf(argument);
  const number = Number.isFinite(Number(value)) ? Number(value) : 0;
  switch (kind) {
    case 'int':
      return { int: Math.max(INT_RANGE.min, Math.min(INT_RANGE.max, Math.round(number))) };
    case 'float':
      return { float: number };
    case 'bool':
      return value === 'true' || number !== 0;
    case 'string':
      return String(value);
    case 'enum':
      return BLANK_ARGUMENTS.enum;
    case 'key':
      return { key: typeof value === 'string' && value !== '' ? value : 'key' };
  }
}
