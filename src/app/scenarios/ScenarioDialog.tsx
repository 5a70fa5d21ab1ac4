import { type ComponentType, type ReactElement, useMemo, useState } from 'react';
import { blockerOf } from '../../debugger/scenarios/judge.ts';
import { referTo } from '../../debugger/scenarios/references.ts';
import { Replay } from '../../debugger/scenarios/replay.ts';
import { updateScenario } from '../../model/edits/scenarios.ts';
import { formatCount } from '../../model/limits.ts';
import {
  type Expectation,
  SEED_RANGE,
  type Scenario,
  type ScenarioInput,
  lastTickOf,
} from '../../model/scenario.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { type RunSetup, eventsInSetup, tasksInSetup } from '../../simulation/run-setup.ts';
import { useDialect, useProject } from '../common/hooks.ts';
import { edit } from '../session/editor.ts';
import { IconButton } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { NumberField } from '../ui/NumberField.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { type FieldProps, StubFields } from './fields.tsx';
import { ExpectationFields, InputFields } from './rows.tsx';

const ROWS_AT_ONCE = 100;

interface ListProps<Item> extends FieldProps<readonly Item[]> {
  noun: string;
  hint?: string;
  Fields: ComponentType<FieldProps<Item>>;
  /** What can be added, by name. */
  blanks: Readonly<Record<string, Item | undefined>>;
}

function EditableList<Item>({
  noun,
  hint,
  Fields,
  blanks,
  setup,
  value: items,
  onChange,
}: ListProps<Item>): ReactElement {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  function add(blank: Item): void {
    onChange([...items, blank]);
    setShown(Math.max(shown, items.length + 1));
  }
  return (
    <Section title={`${noun}s`}>
      {hint && <p className="muted">{hint}</p>}
      <ol>
        {items.slice(0, shown).map((item, at) => (
          <li key={at} className="scenario-step" aria-label={`${noun} ${at + 1}`}>
            <span className="scenario-number">{at + 1}</span>
            <Fields setup={setup} value={item} onChange={(changed) => onChange(items.with(at, changed))} />
            <IconButton
              icon="trash"
              label={`Remove ${noun.toLowerCase()} ${at + 1}`}
              onClick={() => onChange(items.toSpliced(at, 1))}
            />
          </li>
        ))}
      </ol>
      <div className="scenario-adders">
        {items.length > shown && (
          <button type="button" className="button" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
            Show more ({formatCount(items.length - shown)} left)
          </button>
        )}
        {Object.entries(blanks).map(
          ([name, blank]) =>
            blank && (
              <IconButton
                key={name}
                icon="plus"
                label={`Add ${name}`}
                text={`Add ${name}`}
                onClick={() => add(blank)}
              />
            ),
        )}
      </div>
    </Section>
  );
}

function ScenarioForm({ scenario, setup }: { scenario: Scenario; setup: RunSetup }): ReactElement {
  const { name, seed, stubs, inputs, expectations } = scenario;
  const update = (fields: Partial<Scenario>): boolean =>
    edit((project) => updateScenario(project, name, fields));
  const [tick, root, tasks] = [lastTickOf(scenario), referTo(setup, 0), tasksInSetup(setup)];
  const key = setup.project.blackboard[0]?.key ?? 'key';
  const [event] = eventsInSetup(setup);
  const stubFor = (task: string | undefined): TaskBehaviour | undefined =>
    task === undefined ? undefined : { task, kind: 'pattern', results: 'S' };
  const stub = stubFor(tasks[0]);
  return (
    <div className="scenario-form">
      <Row caption="Seed">
        <NumberField
          whole
          label="Seed"
          value={seed}
          {...SEED_RANGE}
          onCommit={(chosen) => update({ seed: chosen })}
        />
      </Row>
      <EditableList
        noun="Stub"
        hint="A letter for each call, over and over: S succeeds, F fails and R keeps running."
        Fields={StubFields}
        blanks={{ stub: stubFor(tasks.find((task) => !stubs.some((other) => other.task === task))) }}
        setup={setup}
        value={stubs}
        onChange={(changed) => update({ stubs: changed })}
      />
      <EditableList<ScenarioInput>
        noun="Input"
        Fields={InputFields}
        blanks={{
          write: { tick, kind: 'write', key, value: 0 },
          event: event === undefined ? undefined : { tick, kind: 'event', event },
          controls: { tick, kind: 'controls', held: ['Space'] },
          'stub change': stub && { tick, kind: 'stub', stub },
          'forced result': { tick, kind: 'force', ...root, status: 'failed' },
        }}
        setup={setup}
        value={inputs}
        onChange={(changed) => update({ inputs: changed })}
      />
      <EditableList<Expectation>
        noun="Expectation"
        Fields={ExpectationFields}
        blanks={{
          status: { tick, when: 'at', kind: 'status', ...root, status: 'running' },
          'node that never runs': { tick, kind: 'never', ...root },
          'blackboard check': { tick, when: 'at', kind: 'blackboard', expression: `${key} != null` },
        }}
        setup={setup}
        value={expectations}
        onChange={(changed) => update({ expectations: changed })}
      />
    </div>
  );
}

function TreeChoice({ scenario: { name, tree } }: { scenario: Scenario }): ReactElement {
  const { trees, world } = useProject();
  const names = new Set([...trees.map((one) => one.name), ...(tree === undefined ? [] : [tree])]);
  return (
    <div className="scenario-tree">
      <Row caption="Runs">
        <Select
          label="What it runs"
          value={tree ?? ''}
          options={[
            ['', world ? 'The whole world' : 'The entry tree'],
            ...[...names].map((one) => [one, `${one} alone`] as const),
          ]}
          onChange={(chosen) =>
            edit((project) => updateScenario(project, name, { tree: chosen || undefined }))
          }
        />
      </Row>
    </div>
  );
}

/** Each change is an edit of the project, and can be undone. */
export function ScenarioDialog({
  scenario,
  onClose,
}: {
  scenario: Scenario;
  onClose: () => void;
}): ReactElement {
  const [project, dialect] = [useProject(), useDialect()];
  const blocker = blockerOf(project, dialect, scenario);
  const setup = useMemo(
    () => (blocker ? undefined : new Replay(project, dialect, scenario).setup),
    [blocker, project, dialect, scenario],
  );
  return (
    <Dialog title={scenario.name} width={1000} onClose={onClose}>
      <TreeChoice scenario={scenario} />
      {setup ? (
        <ScenarioForm scenario={scenario} setup={setup} />
      ) : (
        <Empty>{blocker} Mend that to edit this scenario.</Empty>
      )}
    </Dialog>
  );
}
