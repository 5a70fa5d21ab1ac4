import type { ReactElement } from 'react';
import { ARGUMENT_KINDS, type Argument, KIND_LABELS, kindOf } from '../../model/argument.ts';
import {
  type Callee,
  moveParameterUp,
  removeParameter,
  updateParameter,
} from '../../model/edits/declarations.ts';
import { requireName } from '../../model/edits/naming.ts';
import type { TaskParameter } from '../../model/project.ts';
import { startingArgument } from '../../model/tasks.ts';
import { attempt, edit, editOrThrow } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Row } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { ArgumentField } from './ArgumentField.tsx';

interface ParameterEditorProps {
  callee: Callee;
  position: number;
  parameter: TaskParameter;
  /** For a parameter whose name is used elsewhere. */
  onRename?: (text: string) => void;
}

/** One parameter of a task or a tree. Only a tree's is shown without a default, since a task's uses pass every argument. */
export function ParameterEditor({
  callee,
  position,
  parameter,
  onRename,
}: ParameterEditorProps): ReactElement {
  const { name, kind } = parameter;
  const update = (next: TaskParameter, gesture?: string): void =>
    editOrThrow((project, dialect) => updateParameter(project, dialect, callee, position, next), { gesture });
  const initial = startingArgument(parameter);
  const isTree = callee.kind === 'tree';
  const isRequired = isTree && parameter.default === undefined;
  function setDefault(value: Argument, typing: boolean): void {
    const next = kindOf(value) === kindOf(initial) ? kind : kindOf(value);
    // No key is a likely default, so a tree's parameter that becomes one starts without.
    if (isTree && next === 'key' && !typing) update({ name, kind: next });
    else update({ name, kind: next, default: value }, typing ? `default ${position}` : undefined);
  }
  return (
    <div className="parameter">
      <Row caption="Name">
        <TextField
          label={`Name of parameter ${position + 1}`}
          value={name}
          onCommit={onRename ?? ((text) => update({ ...parameter, name: requireName(text, 'parameter') }))}
        />
        {position > 0 && (
          <IconButton
            icon="chevronUp"
            label={`Move ${name} up`}
            onClick={() => edit((project, dialect) => moveParameterUp(project, dialect, callee, position))}
          />
        )}
        <IconButton
          icon="close"
          label={`Remove ${name}`}
          onClick={() => edit((project, dialect) => removeParameter(project, dialect, callee, position))}
        />
      </Row>
      {isRequired ? (
        <Row caption="Type">
          <Select
            label={`Type of ${name}`}
            value={kind}
            options={ARGUMENT_KINDS.map((option) => [option, KIND_LABELS[option]])}
            onChange={(next) => attempt(() => update({ name, kind: next }))}
          />
        </Row>
      ) : (
        <Row caption="Default">
          <ArgumentField
            label={`default for ${name}`}
            parameter={{ kinds: ARGUMENT_KINDS, initial }}
            argument={initial}
            onChange={(value = initial, typing) => setDefault(value, typing)}
          />
        </Row>
      )}
      {isTree && (
        <Row caption="">
          <label className="check">
            <input
              type="checkbox"
              aria-label={`${name} is required`}
              checked={isRequired}
              onChange={() =>
                attempt(() => update(isRequired ? { name, kind, default: initial } : { name, kind }))
              }
            />
            Required
          </label>
        </Row>
      )}
    </div>
  );
}
