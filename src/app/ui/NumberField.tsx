import type { ReactElement } from 'react';
import { formatCount } from '../../model/limits.ts';
import { Refusal } from '../../model/problem.ts';
import { parseNumber } from './number-text.ts';
import { TextField } from './TextField.tsx';

interface NumberFieldProps {
  label: string;
  value: number;
  min: number;
  max: number;
  whole?: boolean;
  onCommit: (value: number) => void;
}

export function NumberField({ label, value, min, max, whole, onCommit }: NumberFieldProps): ReactElement {
  function commit(text: string): void {
    const number = parseNumber(text);
    if (number < min || number > max || (whole && !Number.isInteger(number))) {
      throw new Refusal(
        `Enter a ${whole ? 'whole ' : ''}number from ${formatCount(min)} to ${formatCount(max)}.`,
      );
    }
    if (number !== value) onCommit(number);
  }
  return <TextField label={label} value={String(value)} onCommit={commit} />;
}
