import type { ReactElement } from 'react';
import { plural } from '../../model/limits.ts';
import { type Problem, onePerCause } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import {
  useEditor,
  useOpenProject,
  usePilotedProject,
  useProject,
  useRun,
  useViewport,
} from '../common/hooks.ts';
import { RecordingBar } from '../debugging/RecordingBar.tsx';
import { StopBar } from '../debugging/StopBar.tsx';
import { SwitchedStubsBar } from '../debugging/SwitchedStubs.tsx';
import { TRAVEL } from '../debugging/travel-commands.ts';
import { ARRANGE } from '../editing/arrange-commands.ts';
import { VIEW, setDirection } from '../editing/view-commands.ts';
import { ExplorerBars } from '../explorer/ExplorerBars.tsx';
import { LiveBar } from '../live/LiveBar.tsx';
import { FixButton } from '../problems/Problems.tsx';
import { goToProblem } from '../session/navigation.ts';
import { blockersOf } from '../session/problems.ts';
import { isFromOutside, simulationOf } from '../session/run/run-store.ts';
import { Tip } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { focusCanvas } from '../ui/keys.ts';
import { Select } from '../ui/Select.tsx';
import { Breadcrumbs } from './Breadcrumbs.tsx';

function BlockerHint(): ReactElement | null {
  const [own, project] = [useProject(), usePilotedProject()];
  const blockers = useRun((run) => {
    const blockersIn = (one: Project): readonly Problem[] =>
      blockersOf(simulationOf(run)?.run.projectOf(one) ?? one);
    // The autopilot only takes blockers away, so most edits need no second check.
    return blockersIn(blockersIn(own).length > 0 ? project : own);
  });
  // Another engine runs trees that cannot be simulated.
  const isRunElsewhere = useRun(isFromOutside);
  const [blocker, ...others] = onePerCause(blockers);
  if (!blocker || isRunElsewhere || blocker.code === 'empty-tree') return null;
  return (
    <div className="floating blocker-hint">
      <button type="button" title={blocker.message} onClick={() => goToProblem(blocker)}>
        <Icon name="error" size={14} />
        <span>
          Cannot run yet: {blocker.message}
          {others.length > 0 && ` (+${plural(others.length, 'error')})`}
        </span>
      </button>
      <FixButton problem={blocker} />
    </div>
  );
}

function HistoryHint(): ReactElement | null {
  const isPast = useEditor(({ pastProject }) => !!pastProject);
  if (!isPast) return null;
  return (
    <div className="floating blocker-hint" role="status">
      <span>
        <Icon name="history" size={14} />
        The trees as they were at this point. They have changed since.
      </span>
      <CommandButton command={TRAVEL.end} />
    </div>
  );
}

function ZoomLevel(): ReactElement {
  const percent = useViewport().zoom * 100;
  return (
    <Tip text={VIEW.actualSize.title}>
      <button type="button" className="button quiet zoom-level" onClick={VIEW.actualSize.run}>
        {percent < 1 ? percent.toFixed(1) : Math.round(percent)}%
      </button>
    </Tip>
  );
}

const DIRECTIONS = [
  ['', 'Best fit'],
  ['right', 'Left to right'],
  ['down', 'Top down'],
] as const;

function DirectionChoice(): ReactElement {
  const direction = useEditor(({ document }) => document.project.layout.direction);
  const choose = (next: (typeof DIRECTIONS)[number][0]): void => {
    setDirection(next || undefined);
    focusCanvas();
  };
  return <Select label="Layout" value={direction ?? ''} options={DIRECTIONS} onChange={choose} />;
}

export function CanvasControls(): ReactElement {
  const { preview } = useOpenProject();
  return (
    <>
      <div className="canvas-overlay top">
        <LiveBar />
        <RecordingBar />
        <Breadcrumbs />
        <HistoryHint />
        {!preview?.marks && <BlockerHint />}
        <ExplorerBars />
        <StopBar />
        <SwitchedStubsBar />
      </div>
      <div className="canvas-overlay bottom">
        <div className="floating">
          <CommandButton command={VIEW.zoomOut} />
          <ZoomLevel />
          <CommandButton command={VIEW.zoomIn} />
          <CommandButton command={VIEW.fit} />
        </div>
        {!preview && (
          <div className="floating">
            <CommandButton command={ARRANGE.tidy} labelled />
            <DirectionChoice />
          </div>
        )}
        <div className="floating">
          <CommandButton command={VIEW.left} />
          <CommandButton command={VIEW.bottom} />
          <CommandButton command={VIEW.right} />
        </div>
      </div>
    </>
  );
}
