import { Status } from '../../engine/status.ts';
import type { Command } from '../common/command.ts';
import { preferencesStore, setPreferences } from '../session/preferences.ts';
import { followActiveNode } from '../session/run/reveal.ts';
import { isTickless, runStore, tickOf } from '../session/run/run-store.ts';
import {
  continueBack,
  focusedAddress,
  forceResult,
  goToEnd,
  jumpToChange,
  stepPast,
} from '../session/run/travel.ts';
import { canStep } from './run-commands.ts';

export const hasRun = (): boolean => runStore.getState().source !== undefined;
const hasPast = (): boolean => tickOf(runStore.getState()) > 0;
const canStepPast = (): boolean => !isTickless() && canStep();
const hasPastTicks = (): boolean => !isTickless() && hasPast();
const isOnNode = (): boolean => hasRun() && focusedAddress() !== undefined;

function canForce(): boolean {
  const { source } = runStore.getState();
  return (
    isOnNode() &&
    (source?.kind === 'live' ? source.game.can('force') : source?.kind === 'simulation' && hasPast())
  );
}

function toggle(preference: 'follow' | 'statistics'): () => void {
  return () => setPreferences({ [preference]: !preferencesStore.getState()[preference] });
}

function toggleFollow(): void {
  toggle('follow')();
  followActiveNode();
}

export const TRAVEL = {
  over: {
    title: 'Step over',
    icon: 'over',
    keys: ['V'],
    repeats: true,
    isAvailable: canStepPast,
    run: () => stepPast('over', 1),
  },
  out: {
    title: 'Step out',
    icon: 'out',
    keys: ['G'],
    repeats: true,
    isAvailable: canStepPast,
    run: () => stepPast('out', 1),
  },
  overBack: {
    title: 'Step over backwards',
    icon: 'overBack',
    keys: ['Shift+V'],
    repeats: true,
    isAvailable: hasPastTicks,
    run: () => stepPast('over', -1),
  },
  outBack: {
    title: 'Step out backwards',
    icon: 'outBack',
    keys: ['Shift+G'],
    repeats: true,
    isAvailable: hasPastTicks,
    run: () => stepPast('out', -1),
  },
  continueBack: {
    title: 'Continue backwards',
    icon: 'rewind',
    keys: ['Shift+F8'],
    repeats: true,
    isAvailable: hasPast,
    run: continueBack,
  },
  end: {
    get title() {
      return isTickless() ? 'Go to the latest moment' : 'Go to the latest tick';
    },
    icon: 'end',
    keys: ['End'],
    reach: 'canvas',
    isAvailable: () => runStore.getState().source?.playhead.isAtEnd === false,
    run: goToEnd,
  },
  previousChange: {
    title: 'Previous change of this node',
    icon: 'previousChange',
    keys: ['<'],
    repeats: true,
    isAvailable: isOnNode,
    run: () => jumpToChange(-1),
  },
  nextChange: {
    title: 'Next change of this node',
    icon: 'nextChange',
    keys: ['>'],
    repeats: true,
    isAvailable: isOnNode,
    run: () => jumpToChange(1),
  },
  forceSuccess: {
    get title() {
      return isTickless() ? 'Force success' : 'Force success in this tick';
    },
    icon: 'forceSuccess',
    keys: ['Alt+S'],
    isAvailable: canForce,
    run: () => forceResult(Status.Succeeded),
  },
  forceFailure: {
    get title() {
      return isTickless() ? 'Force failure' : 'Force failure in this tick';
    },
    icon: 'forceFailure',
    keys: ['Alt+F'],
    isAvailable: canForce,
    run: () => forceResult(Status.Failed),
  },
  follow: { title: 'Follow the active node', icon: 'follow', keys: ['L'], run: toggleFollow },
  statistics: { title: 'Show statistics', icon: 'statistics', keys: ['H'], run: toggle('statistics') },
} as const satisfies Record<string, Command>;
