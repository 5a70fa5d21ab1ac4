import type { ReactElement } from 'react';
import { formatSeconds, secondsAt } from '../../debugger/changes.ts';
import { requireName } from '../../model/edits/naming.ts';
import { formatCount } from '../../model/limits.ts';
import { AutopilotSwitch } from '../autopilot/AutopilotSwitch.tsx';
import type { Command } from '../common/command.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useEditor, usePreferences, useRun, useWorldPane } from '../common/hooks.ts';
import { RUN } from '../debugging/run-commands.ts';
import { EDIT } from '../editing/edit-commands.ts';
import { NAVIGATE } from '../editing/navigate-commands.ts';
import { VIEW } from '../editing/view-commands.ts';
import { FILE } from '../files/commands.ts';
import { SaveIndicator } from '../files/SaveIndicator.tsx';
import { HELP } from '../help/commands.ts';
import { editOrThrow } from '../session/editor.ts';
import {
  REAL_TIME,
  type RunState,
  SPEEDS,
  isFromOutside,
  isTickless,
  runStore,
  tickOf,
} from '../session/run/run-store.ts';
import { Select } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';
import { WORLD } from '../world/commands.ts';
import { MainMenu } from './MainMenu.tsx';

function speedLabel(speed: number): string {
  if (speed === REAL_TIME) return 'Real time';
  return speed > REAL_TIME
    ? `${speed / REAL_TIME}× real time`
    : `${speed} ${speed === 1 ? 'tick' : 'ticks'}/s`;
}

const TICKLESS_SPEED_OPTIONS = SPEEDS.map(
  (speed) =>
    [speed as number, speed < REAL_TIME ? `1/${REAL_TIME / speed} real time` : speedLabel(speed)] as const,
);
const SPEED_OPTIONS = SPEEDS.map((speed) => [speed as number, speedLabel(speed)] as const);

/** Someone who clicks Play and reaches for WASD must steer the player, not edit the tree. */
const PLAY_AND_STEER: Command = {
  ...RUN.play,
  run() {
    RUN.play.run();
    document.querySelector<HTMLElement>('[data-steerable]')?.focus();
  },
};

function describeRun({ source, playing, stop }: RunState): string {
  if (stop)
    return { fault: 'at an error', breakpoint: 'at a breakpoint', rule: 'at a broken rule' }[stop.reason];
  if (!source || playing || source.playhead.recording.isTickless) return '';
  return source.playhead.isBetweenTicks ? '' : 'inside the tick';
}

function TickCounter(): ReactElement {
  const tick = useRun(tickOf);
  const state = useRun(describeRun);
  const seconds = useRun(({ source }) =>
    source?.playhead.recording.isTickless
      ? secondsAt(source.playhead.recording, source.playhead.cursor)
      : undefined,
  );
  return (
    <span className="tick-counter">
      {seconds === undefined ? (
        <span data-tick={tick}>Tick {formatCount(tick)}</span>
      ) : (
        <span role="timer">{formatSeconds(seconds)}</span>
      )}
      <span className="run-state" role="status">
        {state}
      </span>
    </span>
  );
}

function ProjectName(): ReactElement {
  const name = useEditor(({ document }) => document.project.name);
  const rename = (text: string): void =>
    editOrThrow((project) => (text === name ? project : { ...project, name: requireName(text, 'project') }));
  return <TextField label="Project name" value={name} onCommit={rename} />;
}

export function Toolbar(): ReactElement {
  const speed = useRun((state) => state.speed);
  const hasTicks = !useRun(isTickless);
  const hasAutopilot = !useRun(isFromOutside);
  const { script } = usePreferences();
  return (
    <header className="toolbar">
      <div className="toolbar-group project">
        <MainMenu />
        <h1 className="product-name">Tickwood</h1>
        <ProjectName />
        <SaveIndicator />
        <CommandButton command={EDIT.undo} />
        <CommandButton command={EDIT.redo} />
      </div>
      <div className="toolbar-group" role="group" aria-label="Run controls">
        <CommandButton command={PLAY_AND_STEER} labelled className="primary" />
        <CommandButton command={RUN.pause} />
        <span className="divider" />
        <CommandButton command={RUN.stepBack} />
        {hasTicks && <CommandButton command={RUN.stepNode} />}
        <CommandButton command={RUN.stepTick} />
        <CommandButton command={RUN.reset} />
        <span className="divider" />
        <Select
          label="Speed"
          value={speed}
          options={hasTicks ? SPEED_OPTIONS : TICKLESS_SPEED_OPTIONS}
          onChange={(next) => runStore.setState({ speed: next })}
        />
        {hasAutopilot && <AutopilotSwitch />}
        <TickCounter />
      </div>
      <div className="toolbar-group end">
        <CommandButton command={VIEW.world} labelled pressed={useWorldPane((pane) => pane.open)} />
        <CommandButton command={VIEW.script} labelled pressed={script} />
        <span className="divider" />
        <CommandButton command={NAVIGATE.search} className="optional" />
        <CommandButton command={NAVIGATE.commands} className="optional" />
        <CommandButton command={HELP.manual} />
        <CommandButton command={WORLD.examples} labelled className="second-label" />
        <CommandButton command={FILE.new} />
        <CommandButton command={FILE.open} />
        <CommandButton command={FILE.exportJson} labelled className="outlined" />
      </div>
    </header>
  );
}
