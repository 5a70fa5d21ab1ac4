import type { ReactElement } from 'react';
import { valueFault } from '../../engine/key-access.ts';
import { isVector } from '../../engine/operators.ts';
import { updateKey } from '../../model/edits/declarations.ts';
import type { ValueType } from '../../model/key-types.ts';
import { unlessEmpty } from '../../model/lists.ts';
import { Refusal } from '../../model/problem.ts';
import { type Json, KEY_TYPES, type KeyDeclaration, type KeyType } from '../../model/project.ts';
import { useProject } from '../common/hooks.ts';
import { attempt, editOrThrow } from '../session/editor.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { parseNumber } from '../ui/number-text.ts';
import { Row } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { restricted } from './restricted-key.ts';
import { TextList } from './TextList.tsx';

interface ValueProps {
  declaration: KeyDeclaration;
  onChange: (value: Json) => void;
}

/** An empty `z` makes a vector of two parts, and an empty `x` or `y` makes null. */
function VectorField({ declaration: { value }, onChange }: ValueProps): ReactElement[] {
  const parts = (value ?? {}) as Partial<Record<string, number>>;
  function setPart(axis: string, text: string): void {
    const { x = 0, y = 0 } = parts;
    if (text.trim() !== '') onChange({ x, y, ...parts, [axis]: parseNumber(text) });
    else onChange(axis === 'z' && value ? { x, y } : null);
  }
  return ['x', 'y', 'z'].map((axis) => (
    <TextField
      key={axis}
      label={`Starting ${axis}`}
      value={String(parts[axis] ?? '')}
      placeholder={axis}
      onCommit={(text) => setPart(axis, text)}
    />
  ));
}

function ValueField({ declaration, onChange }: ValueProps): ReactElement {
  const { type, oneOf, value } = declaration;
  const choices = oneOf ?? (type === 'bool' ? [true, false] : undefined);
  if (choices) {
    const offered = [...new Set<Json>([...choices, null, value])];
    return (
      <Select
        label="Starting value"
        value={offered.indexOf(value)}
        options={offered.map((one, at) => [at, typeof one === 'string' ? one : formatValue(one)])}
        onChange={(at) => attempt(() => onChange(offered[at]!))}
      />
    );
  }
  if (type === 'vector' && (value === null || isVector(value)))
    return <VectorField declaration={declaration} onChange={onChange} />;
  const isText = type === 'text';
  return (
    <TextField
      code={!isText}
      label="Starting value"
      value={value === null ? '' : isText && typeof value === 'string' ? value : formatValue(value)}
      placeholder={value === null ? 'null' : undefined}
      onCommit={(text) => onChange(isText ? text : parseValue(text))}
    />
  );
}

/** What a project declares of a key. Changing anything here declares it. */
export function KeyFields({ name }: { name: string }): ReactElement {
  const declaration: KeyDeclaration = useProject().blackboard.find(({ key }) => key === name) ?? {
    key: name,
    value: null,
  };
  const { description = '', type, oneOf, team } = declaration;
  const update = (fields: Partial<KeyDeclaration>, gesture?: string): void =>
    editOrThrow((project) => updateKey(project, name, fields), { gesture });
  const restrict = (fields: ValueType): void => update(restricted(declaration, fields));
  function setValue(next: Json): void {
    const fault = valueFault(declaration, next);
    if (fault) throw new Refusal(fault);
    update({ value: next });
  }
  return (
    <>
      <Row caption="About">
        <TextField
          live
          multiline
          label="Description"
          value={description}
          onCommit={(text) => update({ description: text || undefined }, 'description')}
        />
      </Row>
      <Row caption="Type">
        <Select<KeyType | 'any'>
          label="Type of the key"
          value={type ?? (oneOf ? 'text' : 'any')}
          options={(['any', ...KEY_TYPES] as const).map((option) => [option, option])}
          onChange={(next) =>
            attempt(() => restrict({ type: next === 'any' ? undefined : next, oneOf: undefined }))
          }
        />
      </Row>
      {(type === 'text' || oneOf) && (
        <Row caption="One of">
          <div className="text-list">
            <TextList
              noun="allowed text"
              placeholder={oneOf ? 'Add another' : 'Any text'}
              texts={oneOf ?? []}
              onChange={(texts) => restrict({ type: 'text', oneOf: unlessEmpty(texts) })}
            />
          </div>
        </Row>
      )}
      <Row caption="Starts as">
        <ValueField declaration={declaration} onChange={setValue} />
      </Row>
      <label className="check">
        <input
          type="checkbox"
          checked={!!team}
          onChange={() => attempt(() => update({ team: team ? undefined : true }))}
        />
        One value for the whole team
      </label>
    </>
  );
}
