/** A named value on a node or a project, as text in its dialect's own notation. */
export interface PortValue {
  readonly name: string;
  readonly value: string;
}

/** What a project says about a port of one of its own nodes. */
export interface PortDeclaration {
  readonly name: string;
  readonly direction?: 'in' | 'out' | 'inout';
  /** In the dialect's words, such as "double". */
  readonly type?: string;
  /** What holds while the port is not set. It is never written to a node. */
  readonly default?: string;
  readonly description?: string;
}

/** Between a value as its file has it, and as people read and type it. */
export interface Notation {
  show(value: string): string;
  read(text: string): string;
}

/** A port as a form shows it. */
export interface Port extends PortDeclaration {
  /** The usual values, each with its label. Others can still be typed or read from a file. */
  readonly choices?: readonly (readonly [value: string, label: string])[];
  /** Ports that any node can have go under a heading of their own, closed until one is set. */
  readonly group?: string;
  /** Says little about the node, so its card leaves it out. */
  readonly minor?: true;
  /** Without one, the value is typed as its file has it. */
  readonly notation?: Notation;
}

export function portValue(ports: readonly PortValue[] | undefined, name: string): string | undefined {
  return ports?.find((port) => port.name === name)?.value;
}

/** Changes a value where it stands, adds it last, or removes it. No ports at all is undefined. */
export function withPort(
  ports: readonly PortValue[] = [],
  name: string,
  value: string | undefined,
): PortValue[] | undefined {
  const position = ports.findIndex((port) => port.name === name);
  const changed = ports.toSpliced(
    position < 0 ? ports.length : position,
    1,
    ...(value === undefined ? [] : [{ name, value }]),
  );
  return changed.length > 0 ? changed : undefined;
}
