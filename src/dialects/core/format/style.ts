import type { OldLine, Original } from './original.ts';
import { depthOf } from './tokens.ts';

/** A file's formatting, which new lines follow. */
export interface Style {
  readonly lineEnd: string;
  /** One level of indentation. */
  readonly step: string;
  readonly blankBetweenTrees: boolean;
}

function commonest<Value>(values: readonly Value[], otherwise: Value): Value {
  const counts = new Map<Value, number>();
  let best = otherwise;
  for (const value of values) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    if (counts.get(value)! > (counts.get(best) ?? 0)) best = value;
  }
  return best;
}

/** What the line's indentation adds to its parent's, if it begins with that. */
export function stepOf({ indent, nodes }: OldLine): string | undefined {
  const outer = nodes[0]!.parent?.line.indent;
  return outer !== undefined && indent.startsWith(outer) ? indent.slice(outer.length) : undefined;
}

export function styleOf({ lines, tail }: Original): Style {
  const laterDefinitions = lines.slice(1).filter(({ nodes }) => !nodes[0]!.parent);
  return {
    lineEnd: commonest([...lines, ...tail].map(({ lineEnd }) => lineEnd).filter(Boolean), '\n'),
    step: commonest(
      lines.map((line) => stepOf(line) ?? '').filter((step) => depthOf(step) > 0),
      '\t',
    ),
    blankBetweenTrees: commonest(
      laterDefinitions.map(({ spacing }) => spacing.length > 0),
      true,
    ),
  };
}
