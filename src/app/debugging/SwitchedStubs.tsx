import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import { plural } from '../../model/limits.ts';
import { type Subject, type TaskBehaviour, isSameSubject } from '../../model/task-behaviour.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useProject, useRun } from '../common/hooks.ts';
import { keepBehaviours, switchedStubs } from '../session/run/stubs.ts';
import { Empty } from '../ui/Section.tsx';
import { RUN } from './run-commands.ts';

function useSwitchedStubs(): readonly TaskBehaviour[] {
  useProject();
  return useRun(useShallow(() => switchedStubs()));
}

/** Says that the run has stubs of its own, and makes them the project's in one click. */
export function SwitchedStubsBar(): ReactElement | null {
  const stubs = useSwitchedStubs();
  if (stubs.length === 0) return null;
  const tasks = stubs.map(({ task }) => task);
  return (
    <div className="floating hint-bar">
      <span title={tasks.join(', ')}>
        {tasks.length === 1 ? tasks[0] : plural(tasks.length, 'stub')} switched for this run
      </span>
      <CommandButton command={RUN.keepStubs} labelled className="outlined" />
    </div>
  );
}

export function SwitchedStubNote({ subject }: { subject: Subject }): ReactElement | undefined {
  const stub = useSwitchedStubs().find((switched) => isSameSubject(switched, subject));
  return (
    stub && (
      <Empty>
        Switched for this run only.{' '}
        <button type="button" className="link" onClick={() => keepBehaviours([stub])}>
          Keep it
        </button>
      </Empty>
    )
  );
}
