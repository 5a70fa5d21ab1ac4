import { expect, test } from 'vitest';
import { runnableFiles } from './runnable.ts';
import { finish } from '../src/debugger/scenarios/replay.ts';
import { dialectOf } from '../src/dialects/loader.ts';
import { Exploration } from '../src/explorer/exploration.ts';
import type { Project } from '../src/model/project.ts';
import { loadAutopilot } from '../src/simulation/autopilot/load.ts';
import { Simulation } from '../src/simulation/simulation.ts';

const { withAutopilot } = await loadAutopilot();

/** The faults that are the files' own, whatever their tasks and keys do. */
const OWN_FAULTS: Record<string, RegExp> = {
  'convince-project__AS2FM__bt_mission_no_obstacles.xml': /return_on_mismatch takes .* but is "1"/,
};

function playMinute(project: Project) {
  const dialect = dialectOf(project);
  const [called, faults] = [new Set<number>(), new Set<string>()];
  const simulation = new Simulation(project, dialect, {
    enter: (node) => !dialect.drive && called.add(node),
    task: (node, event) => event === 'calls' && called.add(node),
    result() {},
    detail: (detail) => detail.kind === 'log' && detail.level === 'fault' && faults.add(detail.text),
  });
  for (let tick = 0; tick < 3600; tick++) simulation.tick();
  const uses = simulation.setup.agents[0]!.outline.filter(({ type }) => type.role === 'task');
  const ran = new Set(uses.filter(({ index }) => called.has(index)).map(({ node }) => node.name));
  const missed = uses.filter(({ node }) => !ran.has(node.name));
  return { ran: ran.size, missed, faults: [...faults] };
}

function deadNodes(project: Project) {
  const exploration = new Exploration(project, dialectOf(project));
  finish(exploration.work(30));
  return new Set(exploration.report().never.map(({ node }) => node));
}

test.each([
  ['panda', 62],
  ['btcpp', 38],
  ['beehave', 15],
])(
  'a minute of each %s file has no fault, and calls nine tenths of its tasks',
  async (engine, runnable) => {
    const rows: { name: string; ran: number; all: number }[] = [];
    for (const { name, project: own } of await runnableFiles(engine)) {
      const { ran, missed, faults } = playMinute(withAutopilot(own));
      const dead = missed.length > 0 ? deadNodes(own) : new Set();
      const all =
        ran + new Set(missed.filter(({ node }) => !dead.has(node.id)).map(({ node }) => node.name)).size;
      rows.push({ name, ran, all });
      const others = faults.filter((fault) => !OWN_FAULTS[name]?.test(fault));
      expect.soft(others, name).toEqual([]);
      expect.soft(ran, name).toBeGreaterThanOrEqual(0.9 * all);
    }
    expect(rows).toHaveLength(runnable);
    const total = (field: 'ran' | 'all') => rows.reduce((sum, row) => sum + row[field], 0);
    console.log(
      `${engine}: ${total('ran')} of ${total('all')} tasks`,
      rows.filter(({ ran, all }) => ran < all),
    );
  },
  60_000,
);
