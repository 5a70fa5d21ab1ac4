import type { ReactElement } from 'react';
import { referTo } from '../../debugger/scenarios/references.ts';
import { patched } from '../../model/edits/update.ts';
import { LIMITS } from '../../model/limits.ts';
import { Refusal } from '../../model/problem.ts';
import type { Point } from '../../model/project.ts';
import { EXPECTED_STATUSES, type Expectation, type ScenarioInput } from '../../model/scenario.ts';
import { eventsInSetup } from '../../simulation/run-setup.ts';
import { ExpressionField } from '../common/ExpressionField.tsx';
import { checkedExpression, formatValue, parseValue } from '../session/value-text.ts';
import { parseNumber } from '../ui/number-text.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { AgentField, type FieldProps, NodeField, StubFields } from './fields.tsx';

const AT_OR_BY = [
  ['at', 'At tick'],
  ['by', 'By tick'],
] as const;
const ANCHORS = [
  ['', 'before the tick'],
  ['enter', 'on entering'],
  ['result', 'after the result of'],
  ['halt', 'after the halt of'],
] as const;

function TickField<Item extends { tick: number }>({ value, onChange }: FieldProps<Item>): ReactElement {
  return (
    <span className="scenario-tick">
      <NumberField
        whole
        label="Tick"
        value={value.tick}
        min={1}
        max={LIMITS.scenarioTicks}
        onCommit={(tick) => onChange({ ...value, tick })}
      />
    </span>
  );
}

export function ExpectationFields(props: FieldProps<Expectation>): ReactElement {
  const { setup, value, onChange } = props;
  if (value.kind === 'never')
    return (
      <>
        <span className="scenario-lead">Up to tick</span>
        <TickField {...props} />
        <NodeField setup={setup} value={value} onChange={onChange} />
        <span className="scenario-word">never runs</span>
      </>
    );
  if (value.kind === 'blackboard')
    return (
      <>
        <Select
          label="When"
          value={value.when}
          options={AT_OR_BY}
          onChange={(when) => onChange({ ...value, when })}
        />
        <TickField {...props} />
        <AgentField setup={setup} value={value.agent} onChange={(agent) => onChange({ ...value, agent })} />
        <ExpressionField
          label="Expression"
          value={value.expression}
          onCommit={(text) => onChange({ ...value, expression: checkedExpression(text) })}
        />
      </>
    );
  return (
    <>
      <Select
        label="When"
        value={value.when}
        options={[...AT_OR_BY, ['then', 'Then, in tick']]}
        onChange={(when) => onChange({ ...value, when })}
      />
      <TickField {...props} />
      <NodeField setup={setup} value={value} onChange={onChange} />
      <Select
        label="Status"
        value={value.status}
        options={EXPECTED_STATUSES.map((status) => [status, status] as const)}
        onChange={(status) => onChange({ ...value, status })}
      />
    </>
  );
}

function parsePoint(text: string): Point | undefined {
  const parts = text
    .normalize('NFKC')
    .split(/[\s,]+/)
    .filter(Boolean);
  if (parts.length === 0) return undefined;
  if (parts.length !== 2) throw new Refusal('Write x and y, such as 250, 200.');
  return { x: parseNumber(parts[0]!), y: parseNumber(parts[1]!) };
}

function AnchorFields({
  setup,
  value,
  onChange,
}: FieldProps<Extract<ScenarioInput, { kind: 'write' | 'stub' }>>): ReactElement {
  const { anchor } = value;
  return (
    <span className="scenario-anchor">
      <Select
        label="Point in the tick"
        value={anchor?.on ?? ''}
        options={ANCHORS}
        onChange={(on) =>
          onChange(
            patched(value, { anchor: on === '' ? undefined : { ...(anchor ?? referTo(setup, 0)), on } }),
          )
        }
      />
      {anchor && (
        <NodeField setup={setup} value={anchor} onChange={(moved) => onChange({ ...value, anchor: moved })} />
      )}
    </span>
  );
}

function parseDraws(text: string): number[] {
  const draws = text
    .split(/[\s,]+/)
    .filter(Boolean)
    .map(Number);
  if (draws.every((draw) => draw >= 0 && draw < 1)) return draws;
  throw new Refusal('Write numbers from 0 up to 1, such as 0.25 0.9.');
}

function parseEventName(text: string): string {
  if (text.trim() === '') throw new Refusal('An event needs a name.');
  return text.trim();
}

function InputDetails({ setup, value, onChange }: FieldProps<ScenarioInput>): ReactElement {
  if (value.kind === 'force')
    return (
      <>
        <NodeField setup={setup} value={value} onChange={onChange} />
        <Select
          label="Result"
          value={value.status}
          options={[
            ['succeeded', 'to succeed'],
            ['failed', 'to fail'],
          ]}
          onChange={(status) => onChange({ ...value, status })}
        />
      </>
    );
  if (value.kind === 'chance')
    return (
      <TextField
        code
        label="Random numbers"
        value={value.draws.join(' ')}
        onCommit={(text) => onChange({ ...value, draws: parseDraws(text) })}
      />
    );
  if (value.kind === 'event')
    return (
      <>
        <AgentField setup={setup} value={value.agent} onChange={(agent) => onChange({ ...value, agent })} />
        <TextField
          code
          label="Event"
          value={value.event}
          suggestions={eventsInSetup(setup)}
          onCommit={(text) => onChange({ ...value, event: parseEventName(text) })}
        />
        <TextField
          code
          label="Value"
          placeholder="No value"
          value={value.value === undefined ? '' : formatValue(value.value)}
          onCommit={(text) => onChange(patched(value, { value: parseValue(text) ?? undefined }))}
        />
      </>
    );
  if (value.kind === 'controls')
    return (
      <>
        <TextField
          code
          label="Held keys and buttons"
          placeholder="Nothing held"
          value={value.held.join(' ')}
          onCommit={(text) => onChange({ ...value, held: text.split(/[\s,]+/).filter(Boolean) })}
        />
        <TextField
          code
          label="Pointer"
          placeholder="No pointer"
          value={value.pointer ? `${value.pointer.x}, ${value.pointer.y}` : ''}
          onCommit={(text) => onChange(patched(value, { pointer: parsePoint(text) }))}
        />
      </>
    );
  return (
    <>
      {value.kind === 'stub' ? (
        <StubFields setup={setup} value={value.stub} onChange={(stub) => onChange({ ...value, stub })} />
      ) : (
        <>
          <AgentField setup={setup} value={value.agent} onChange={(agent) => onChange({ ...value, agent })} />
          <TextField
            code
            label="Key"
            value={value.key}
            suggestions={setup.project.blackboard.map(({ key }) => key)}
            onCommit={(key) => onChange({ ...value, key: key.trim() })}
          />
          <TextField
            code
            label="Value"
            placeholder="Deleted"
            value={value.value === undefined ? '' : formatValue(value.value)}
            onCommit={(text) => onChange({ ...value, value: parseValue(text) })}
          />
        </>
      )}
      <AnchorFields setup={setup} value={value} onChange={onChange} />
    </>
  );
}

const VERBS = {
  write: 'Write',
  stub: 'Stub',
  force: 'Force',
  chance: 'Chance',
  event: 'Send',
  controls: 'Controls',
} as const;

export function InputFields(props: FieldProps<ScenarioInput>): ReactElement {
  return (
    <>
      <span className="scenario-lead">{VERBS[props.value.kind]} at tick</span>
      <TickField {...props} />
      <InputDetails {...props} />
    </>
  );
}
