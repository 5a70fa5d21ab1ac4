import type { ReactElement } from 'react';

interface SelectProps<Value extends string | number> {
  label: string;
  value: Value;
  options: readonly (readonly [value: Value, label: string])[];
  onChange: (value: Value) => void;
}

export function Select<Value extends string | number>({
  label,
  value,
  options,
  onChange,
}: SelectProps<Value>): ReactElement {
  return (
    <select
      className="input"
      aria-label={label}
      title={label}
      value={value}
      onChange={({ target }) => onChange(options[target.selectedIndex]![0])}
    >
      {options.map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}
