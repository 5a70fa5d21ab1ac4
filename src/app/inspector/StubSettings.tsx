import { type ReactElement, Suspense, lazy } from 'react';
import { Refusal } from '../../model/problem.ts';
import { type TaskBehaviour, subjectAndWrites } from '../../model/task-behaviour.ts';
import { StubSwitch } from '../debugging/StubSwitch.tsx';
import { ExpressionField } from '../common/ExpressionField.tsx';
import { changeBehaviour } from '../session/run/stubs.ts';
import { checkedExpression } from '../session/value-text.ts';
import { NumberField } from '../ui/NumberField.tsx';
import { Row } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

const StubWrites = lazy(() => import('./StubWrites.tsx'));

type Stub = Exclude<TaskBehaviour, { kind: 'code' | 'world' | 'actsLike' | 'autopilot' }>;

const STARTS = {
  fixed: { kind: 'pattern', results: 'S' },
  pattern: { kind: 'pattern', results: 'RRS' },
  timed: { kind: 'timed', seconds: 2, result: 'S' },
  chance: { kind: 'chance', chance: 0.5 },
  expression: { kind: 'expression', expression: 'true' },
} as const;

const CHOICES = [
  ['fixed', 'A fixed result'],
  ['pattern', 'A pattern'],
  ['timed', 'Runs for a time'],
  ['chance', 'A chance'],
  ['expression', 'An expression'],
] as const;
const OUTCOMES = [
  ['S', 'succeeds'],
  ['F', 'fails'],
] as const;
const LONGEST_SECONDS = 86_400;

function parsePattern(text: string): string {
  const results = text.normalize('NFKC').toUpperCase().replaceAll(/[\s,]/g, '');
  if (/^[RSF]+$/.test(results)) return results;
  throw new Refusal('Use the letters R, S and F, such as RRS.');
}

function Settings({ stub }: { stub: Stub }): ReactElement {
  switch (stub.kind) {
    case 'pattern':
      if (stub.results.length === 1) return <StubSwitch task={stub.task} node={stub.node} labelled />;
      return (
        <Row caption="Results">
          <TextField
            code
            label="Pattern"
            value={stub.results}
            onCommit={(text) => changeBehaviour({ ...stub, results: parsePattern(text) })}
          />
        </Row>
      );
    case 'timed':
      return (
        <Row caption="Seconds">
          <NumberField
            label="Seconds"
            value={stub.seconds}
            min={0}
            max={LONGEST_SECONDS}
            onCommit={(seconds) => changeBehaviour({ ...stub, seconds })}
          />
          <Select
            label="Then it"
            value={stub.result}
            options={OUTCOMES}
            onChange={(result) => changeBehaviour({ ...stub, result })}
          />
        </Row>
      );
    case 'chance':
      return (
        <Row caption="Success %">
          <NumberField
            label="Chance of success in percent"
            value={Number((stub.chance * 100).toPrecision(12))}
            min={0}
            max={100}
            onCommit={(percent) => changeBehaviour({ ...stub, chance: percent / 100 })}
          />
        </Row>
      );
    case 'expression':
      return (
        <Row caption="Succeeds if">
          <ExpressionField
            node={stub.node}
            task={stub.task}
            label="Succeeds if"
            value={stub.expression}
            onCommit={(text) => changeBehaviour({ ...stub, expression: checkedExpression(text) })}
          />
        </Row>
      );
  }
}

export function StubSettings({ stub }: { stub: Stub }): ReactElement {
  const choice = stub.kind === 'pattern' && stub.results.length === 1 ? 'fixed' : stub.kind;
  return (
    <>
      <Select
        label="Kind of stub"
        value={choice}
        options={CHOICES}
        onChange={(next) => changeBehaviour({ ...subjectAndWrites(stub), ...STARTS[next] })}
      />
      <Settings key={choice} stub={stub} />
      <Suspense>
        <StubWrites stub={stub} />
      </Suspense>
    </>
  );
}
