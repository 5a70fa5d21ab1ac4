import type { ReactElement } from 'react';
import type { Subject } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { useRun, useStubsAtCursor } from '../common/hooks.ts';
import { isFromOutside } from '../session/run/run-store.ts';
import { STUB_RESULTS, setStubResult, stubResults } from '../session/run/stubs.ts';
import { Icon } from '../ui/Icon.tsx';

/** Switches a stub's result. On the canvas, the S, F and R keys stand in for focus. */
export function StubSwitch({ task, node, labelled }: Subject & { labelled?: boolean }): ReactElement {
  const results = useStubsAtCursor((project) => stubResults(project, { task, node }));
  const isOwn = useStubsAtCursor((project) => !!behaviourIn(project, task, node).node);
  const isFixed = useRun(isFromOutside);
  return (
    <span
      className={labelled ? 'segmented' : 'stub-switch'}
      role="group"
      aria-label={`Stub result of ${task}`}
    >
      {STUB_RESULTS.map(({ letter, label, icon }) => (
        <button
          key={letter}
          type="button"
          tabIndex={labelled ? undefined : -1}
          aria-label={label}
          aria-pressed={results === letter}
          disabled={isFixed}
          title={
            isFixed
              ? 'Only a simulation has stubs. Reset to simulate this tree'
              : `Make ${isOwn ? 'this use' : 'every call'} of ${task} give ${label.toLowerCase()} (${letter})`
          }
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => setStubResult([{ task, node }], letter)}
        >
          <Icon name={icon} size={12} />
          {labelled && label}
        </button>
      ))}
    </span>
  );
}
