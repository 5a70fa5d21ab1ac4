import type { ReactElement } from 'react';
import { declareTask } from '../../model/edits/tasks.ts';
import { chosenBehaviour } from '../../model/task-behaviour.ts';
import { projectTasks } from '../../model/tasks.ts';
import { useDialect, useIsOnAutopilot, useProject } from '../common/hooks.ts';
import { StubSwitch } from '../debugging/StubSwitch.tsx';
import { edit } from '../session/editor.ts';
import { changeBehaviour, runStubs, setRunStubs } from '../session/run/stubs.ts';
import { Empty, Row } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';

type Role = 'action' | 'condition';

export const ROLES = [
  ['action', 'Action'],
  ['condition', 'Condition'],
] as const;

const DESCRIPTIONS: Readonly<Record<Role, string>> = {
  action: 'On autopilot, as an action: it takes a moment, and mostly succeeds.',
  condition: 'On autopilot, as a condition: its answer holds for a while, and then changes.',
};

export function declareRole(task: string, kind: Role): void {
  edit((project, dialect) => declareTask(project, dialect, task, { kind }));
}

export function PilotedTask({ task, role }: { task: string; role: Role }): ReactElement {
  // The stub of a missing tree or of a built-in node has no declaration to hold a kind.
  const isDeclarable = projectTasks(useProject(), useDialect()).some(({ name }) => name === task);
  return (
    <>
      <Empty>{DESCRIPTIONS[role]}</Empty>
      {isDeclarable && (
        <Row caption="Acts as">
          <Select label="Acts as" value={role} options={ROLES} onChange={(next) => declareRole(task, next)} />
        </Row>
      )}
      <StubSwitch task={task} labelled />
      <button
        type="button"
        className="button"
        onClick={() => changeBehaviour({ task, kind: 'pattern', results: 'S' })}
      >
        Give it a stub of its own
      </button>
    </>
  );
}

/** Removes the task's stub, from the run and from the project. */
export function BackToAutopilot({ task }: { task: string }): ReactElement | false {
  const chosen = chosenBehaviour(useProject().behaviours, task);
  function handBack(): void {
    if (chosen)
      edit((project) => ({ ...project, behaviours: project.behaviours.filter((one) => one !== chosen) }));
    const others = runStubs().filter((stub) => stub.task !== task || stub.node);
    if (others.length < runStubs().length) setRunStubs(others);
  }
  return (
    useIsOnAutopilot() && (
      <button type="button" className="button" onClick={handBack}>
        Leave it to the autopilot
      </button>
    )
  );
}
