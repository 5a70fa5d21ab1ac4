import { expect, test } from 'vitest';
import { coverageOf, runScenario } from '../src/debugger/scenarios/judge.ts';
import { finish } from '../src/debugger/scenarios/replay.ts';
import { dialectOf } from '../src/dialects/loader.ts';
import { coveringScenarios } from '../src/explorer/cover.ts';
import { Exploration } from '../src/explorer/exploration.ts';
import { runnableFiles } from './runnable.ts';

test.each(['panda', 'btcpp', 'beehave'])(
  'every node of the %s files is settled, and those that can run are covered',
  async (engine) => {
    for (const { name, project } of await runnableFiles(engine)) {
      const dialect = dialectOf(project);
      const exploration = new Exploration(project, dialect);
      finish(exploration.work(30));
      const { reached, undecided } = exploration.report();
      expect.soft(undecided, name).toEqual([]);
      const verdicts = finish(coveringScenarios(exploration)).map((scenario) =>
        finish(runScenario(project, dialect, scenario)),
      );
      expect
        .soft(
          verdicts.flatMap(({ failure }) => failure ?? []),
          name,
        )
        .toEqual([]);
      const { total, missed } = coverageOf(
        project,
        verdicts.map(({ ran }) => ran),
      );
      expect.soft(total - missed.length, name).toBe(reached);
    }
  },
);
