import type { ReactElement } from 'react';
import { type Argument, type ArgumentKind, kindOf } from '../../model/argument.ts';
import type { Parameter } from '../../model/node-type.ts';
import { ExpressionField } from '../common/ExpressionField.tsx';
import { argumentText, parseArgument, switchKind } from '../session/argument-text.ts';
import { attempt } from '../session/editor.ts';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { useSuggestions } from './suggestions.ts';

const SHORT_KIND_LABELS: Readonly<Record<ArgumentKind, string>> = {
  int: 'int',
  float: 'float',
  bool: 'bool',
  string: 'text',
  enum: 'enum',
  key: '$key',
};
const BOOLEANS = [
  ['true', 'true'],
  ['false', 'false'],
] as const;

interface ArgumentFieldProps {
  label: string;
  parameter: Pick<Parameter, 'kinds' | 'initial' | 'units' | 'holds' | 'whenAbsent' | 'check'>;
  /** Absent for an optional parameter that is left out. */
  argument: Argument | undefined;
  /** Texts to offer, in place of the names of keys or events. */
  suggestions?: readonly string[];
  /** `typing` is true for each keystroke, so that a caller can make them one undo step. */
  onChange: (argument: Argument | undefined, typing: boolean) => void;
}

/** A value with its type. Where the type decides the unit, the unit is what is shown. */
export function ArgumentField({
  label,
  parameter,
  argument,
  suggestions,
  onChange,
}: ArgumentFieldProps): ReactElement {
  const kind = kindOf(argument ?? parameter.initial);
  const names = useSuggestions(kind === 'key' ? 'writtenKey' : parameter.holds);
  const offered = [...new Set([...parameter.kinds, kind])];
  const kindLabel = (option: ArgumentKind): string => {
    const unit = option === 'key' ? undefined : parameter.units?.[option];
    const isShared = offered.some(
      (other) => other !== option && other !== 'key' && parameter.units?.[other] === unit,
    );
    return unit && isShared && option === 'int' ? `whole ${unit}` : (unit ?? SHORT_KIND_LABELS[option]);
  };
  const commit = (text: string): void => {
    const namesKey = kind !== 'string' && offered.includes('key') && text.trim().startsWith('$');
    const isAbsent = parameter.whenAbsent && text.trim() === '';
    onChange(isAbsent ? undefined : parseArgument(text, namesKey ? 'key' : kind), true);
  };
  return (
    <>
      {typeof argument === 'boolean' ? (
        <Select
          label={label}
          value={argument ? 'true' : 'false'}
          options={BOOLEANS}
          onChange={(text) => onChange(text === 'true', false)}
        />
      ) : parameter.holds === 'expression' && kind === 'string' ? (
        <ExpressionField
          live
          label={label}
          value={argument === undefined ? '' : argumentText(argument)}
          placeholder={parameter.whenAbsent}
          parameter={parameter}
          onCommit={commit}
        />
      ) : (
        <TextField
          key={kind}
          // Half a number is a different number, so only text counts as it is typed.
          live={kind === 'string'}
          code={!!parameter.holds}
          label={label}
          value={argument === undefined ? '' : argumentText(argument)}
          placeholder={parameter.whenAbsent}
          suggestions={suggestions ?? names?.filter((name) => name !== argument)}
          onCommit={commit}
        />
      )}
      {offered.length > 1 && (
        <Select
          label={`${parameter.units ? 'Unit' : 'Type'} of ${label}`}
          value={kind}
          options={offered.map((option) => [option, kindLabel(option)])}
          onChange={(next) => attempt(() => onChange(switchKind(argument ?? parameter.initial, next), false))}
        />
      )}
    </>
  );
}
