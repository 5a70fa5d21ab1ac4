import { type ReactElement, type ReactNode, useState } from 'react';
import { coverageOf, describeFailure } from '../../debugger/scenarios/judge.ts';
import { addScenario, removeScenario, renameScenario } from '../../model/edits/scenarios.ts';
import { formatCount, plural } from '../../model/limits.ts';
import type { Project } from '../../model/project.ts';
import { type Scenario, lastTickOf } from '../../model/scenario.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useProject } from '../common/hooks.ts';
import { currentProject, edit, editOrThrow } from '../session/editor.ts';
import { runStore } from '../session/run/run-store.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { TextField } from '../ui/TextField.tsx';
import { openInDebugger, runScenarios } from './actions.ts';
import { SCENARIOS } from './commands.ts';
import { type Result, isStale, keepResult, stopJob, useFreshResults, useResults } from './results.ts';
import { ScenarioDialog } from './ScenarioDialog.tsx';

function summarise(project: Project, fresh: readonly Result[]): string {
  if (fresh.length === 0) return '';
  const failed = fresh.filter(({ failure }) => failure).length;
  const { total, missed } = coverageOf(
    project,
    fresh.map(({ ran }) => ran),
  );
  return `${fresh.length - failed} passed, ${failed} failed. ${formatCount(total - missed.length)} of ${plural(total, 'node')} ran.`;
}

function ScenarioRow({ scenario, onEdit }: { scenario: Scenario; onEdit: () => void }): ReactElement {
  const { name } = scenario;
  const project = useProject();
  const result = useResults(({ results }) => results.get(name));
  const stale = !!result && isStale(result, project, scenario);
  const status = !result || stale ? 'idle' : result.failure ? 'failed' : 'succeeded';
  const size = `${plural(scenario.expectations.length, 'expectation')} in ${plural(lastTickOf(scenario), 'tick')}`;
  let text = `Not run: ${size}`;
  if (stale) text = `Stale: it ${result.failure ? 'failed' : 'passed'} before the last edit`;
  else if (result) text = result.failure ? describeFailure(result.failure) : `Passed: ${size}`;

  function rename(typed: string): void {
    editOrThrow((latest) => renameScenario(latest, name, typed));
    if (result) keepResult({ ...result, scenario: { ...result.scenario, name: typed.trim() } });
  }

  return (
    <li className="scenario" aria-label={name}>
      <span className={`sign ${status}`}>
        <Icon name={status} size={14} />
      </span>
      <TextField label={`Name of ${name}`} value={name} onCommit={rename} />
      {status === 'failed' && result?.failure?.tick !== undefined ? (
        <button
          type="button"
          className="link scenario-result"
          title="Open at this tick"
          onClick={() => openInDebugger(scenario)}
        >
          {text}
        </button>
      ) : (
        <span className={status === 'failed' ? 'scenario-result' : 'scenario-result muted'}>{text}</span>
      )}
      <IconButton icon="play" label={`Run ${name}`} onClick={() => runScenarios([scenario])} />
      <IconButton icon="bug" label={`Debug ${name}`} onClick={() => openInDebugger(scenario)} />
      <IconButton icon="pencil" label={`Edit ${name}`} onClick={onEdit} />
      <IconButton
        icon="duplicate"
        label={`Duplicate ${name}`}
        onClick={() => edit((latest) => addScenario(latest, scenario))}
      />
      <IconButton
        icon="trash"
        label={`Delete ${name}`}
        onClick={() => edit((latest) => removeScenario(latest, name))}
      />
    </li>
  );
}

/** Its children join the buttons of its bar. */
export default function Scenarios({ children }: { children?: ReactNode }): ReactElement {
  const project = useProject();
  const job = useResults((state) => state.job);
  const fresh = useFreshResults(project);
  const [editing, setEditing] = useState<string>();
  const edited = project.scenarios.find(({ name }) => name === editing);

  function addBlank(): void {
    const { seed } = runStore.getState();
    edit((latest) => addScenario(latest, { name: 'Test', seed, stubs: [], inputs: [], expectations: [] }));
    setEditing(currentProject().scenarios.at(-1)?.name);
  }

  return (
    <div className="scenarios">
      <div className="scenario-bar">
        <CommandButton command={SCENARIOS.save} labelled />
        <CommandButton command={SCENARIOS.runAll} labelled />
        <IconButton icon="plus" label="New scenario" text="New scenario" onClick={addBlank} />
        {children}
        <span className="muted scenario-summary" aria-live="polite">
          {job?.title ?? summarise(project, fresh)}
        </span>
        {job && <IconButton icon="close" label="Stop" text="Stop" onClick={stopJob} />}
      </div>
      {project.scenarios.length === 0 ? (
        <Empty>
          A scenario replays a run and checks what the tree does. Play, then choose Save as test, or let Cover
          it write some.
        </Empty>
      ) : (
        <ul className="scroller">
          {project.scenarios.map((scenario, position) => (
            <ScenarioRow key={position} scenario={scenario} onEdit={() => setEditing(scenario.name)} />
          ))}
        </ul>
      )}
      {edited && <ScenarioDialog scenario={edited} onClose={() => setEditing(undefined)} />}
    </div>
  );
}
