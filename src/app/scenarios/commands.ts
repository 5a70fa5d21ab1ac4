import type { Command } from '../common/command.ts';
import { currentProject } from '../session/editor.ts';
import { notifyError } from '../session/notices.ts';
import { pause } from '../session/run/controls.ts';
import { runStore, simulationOf, tickOf } from '../session/run/run-store.ts';

export const SCENARIOS = {
  save: {
    title: 'Save as test',
    icon: 'test',
    isAvailable: () => !!simulationOf(runStore.getState()) && tickOf(runStore.getState()) > 0,
    run() {
      pause();
      import('./actions.ts').then(({ saveAsTest }) => saveAsTest()).catch(notifyError);
    },
  },
  runAll: {
    title: 'Run all scenarios',
    icon: 'play',
    isAvailable: () => currentProject().scenarios.length > 0,
    run: () =>
      void import('./actions.ts')
        .then(({ runScenarios }) => runScenarios(currentProject().scenarios))
        .catch(notifyError),
  },
} as const satisfies Record<string, Command>;
