import type { Command } from '../common/command.ts';
import { currentProject } from '../session/editor.ts';
import { runStore, simulationOf, tickOf } from '../session/run/run-store.ts';
import { runScenarios, saveAsTest } from './actions.ts';

export const SCENARIOS = {
  save: {
    title: 'Save as test',
    icon: 'test',
    isAvailable: () => !!simulationOf(runStore.getState()) && tickOf(runStore.getState()) > 0,
    run: saveAsTest,
  },
  runAll: {
    title: 'Run all scenarios',
    icon: 'play',
    isAvailable: () => currentProject().scenarios.length > 0,
    run: () => runScenarios(currentProject().scenarios),
  },
} as const satisfies Record<string, Command>;
