import type { StatusLetter } from '../../engine/status.ts';
import type { Subject } from '../../model/task-behaviour.ts';
import { simulatedTaskOf } from '../../model/tasks.ts';
import { behaviourIn, wayOf } from '../../simulation/behaviours.ts';
import type { Command } from '../common/command.ts';
import { currentDialect } from '../session/editor.ts';
import { toggleBreakpoints, toggleBreakpointsForAny } from '../session/run/breakpoints.ts';
import { pause, play, stepBack, stepNode, stepTick } from '../session/run/controls.ts';
import {
  SPEEDS,
  canStopForAny,
  isFromOutside,
  isTickless,
  runStore,
  sourceCan,
  tickOf,
} from '../session/run/run-store.ts';
import {
  keepBehaviours,
  projectAtCursor,
  resetRun,
  setStubResult,
  switchedStubs,
} from '../session/run/stubs.ts';
import { hasSelectedNode, selectedNodes } from '../session/selection.ts';

const isPlaying = (): boolean => runStore.getState().playing;

export function canStep(): boolean {
  const run = runStore.getState();
  return sourceCan(run, 'step') || (!run.playing && !run.source!.playhead.isAtEnd);
}

/** Only stubs: one key must not replace a task's code. */
function selectedTasks(): Subject[] {
  const project = projectAtCursor();
  return selectedNodes().flatMap(({ node }) => {
    const task = simulatedTaskOf(project, currentDialect(), node);
    return task && wayOf(behaviourIn(project, task, node.id)) === 'stub' ? { task, node: node.id } : [];
  });
}

function stubCommand(title: string, letter: StatusLetter, icon: string): Command {
  const isAvailable = (): boolean => !isFromOutside(runStore.getState()) && selectedTasks().length > 0;
  return {
    title,
    icon,
    keys: [letter],
    reach: 'canvas',
    isAvailable,
    run: () => setStubResult(selectedTasks(), letter),
  };
}

function speedCommand(title: string, key: string, steps: number): Command {
  const next = (): number | undefined =>
    SPEEDS[SPEEDS.findIndex((speed) => speed === runStore.getState().speed) + steps];
  return {
    title,
    keys: [key],
    repeats: true,
    isAvailable: () => next() !== undefined,
    run: () => runStore.setState({ speed: next() }),
  };
}

export const RUN = {
  play: {
    title: 'Play',
    icon: 'play',
    keys: ['Space', 'F8'],
    reach: 'canvas',
    isAvailable: () => !isPlaying(),
    run: play,
  },
  pause: {
    title: 'Pause',
    icon: 'pause',
    keys: ['Space', 'F8'],
    reach: 'canvas',
    isAvailable: isPlaying,
    run: pause,
  },
  stepBack: {
    title: 'Step back',
    icon: 'stepBack',
    keys: [','],
    repeats: true,
    isAvailable: () => tickOf(runStore.getState()) > 0,
    run: stepBack,
  },
  stepNode: {
    title: 'Step node',
    icon: 'stepNode',
    keys: ['N', 'F10'],
    repeats: true,
    isAvailable: () => !isTickless() && canStep(),
    run: stepNode,
  },
  stepTick: {
    get title() {
      return isTickless() ? 'Step to the next change' : 'Step tick';
    },
    icon: 'stepTick',
    // It is then the only kind of step, so it takes the other's keys too.
    get keys() {
      return isTickless() ? ['.', 'N', 'F10'] : ['.'];
    },
    repeats: true,
    isAvailable: canStep,
    run: stepTick,
  },
  reset: { title: 'Reset', icon: 'reset', keys: ['Shift+R'], run: resetRun },
  slower: speedCommand('Slower', '[', -1),
  faster: speedCommand('Faster', ']', 1),
  breakpoint: {
    title: 'Toggle breakpoint',
    icon: 'breakpoint',
    keys: ['F9'],
    isAvailable: hasSelectedNode,
    run: () => toggleBreakpoints(selectedNodes().map(({ node }) => node.id)),
  },
  breakpointForAny: {
    title: 'Toggle breakpoint for any agent',
    icon: 'agent',
    keys: ['Shift+F9'],
    isAvailable: () => hasSelectedNode() && canStopForAny(runStore.getState()),
    run: () => toggleBreakpointsForAny(selectedNodes().map(({ node }) => node.id)),
  },
  stubSuccess: stubCommand('Stub: succeed', 'S', 'succeeded'),
  stubFailure: stubCommand('Stub: fail', 'F', 'failed'),
  stubRunning: stubCommand('Stub: keep running', 'R', 'running'),
  keepStubs: {
    title: 'Keep stubs in project',
    icon: 'save',
    isAvailable: () => switchedStubs().length > 0,
    run: () => keepBehaviours(switchedStubs()),
  },
} as const satisfies Record<string, Command>;
