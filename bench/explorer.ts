// Times the explorer on generated trees of 2,000 nodes and, with TICKWOOD_REFERENCE, on real files.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { finish } from '../src/debugger/scenarios/replay.ts';
import { dialectOf, loadDialects } from '../src/dialects/loader.ts';
import { coveringScenarios } from '../src/explorer/cover.ts';
import { Exploration, type Report } from '../src/explorer/exploration.ts';
import { findWay } from '../src/explorer/route.ts';
import { decodeFile } from '../src/files/encoding.ts';
import { openFiles } from '../src/files/open.ts';
import { allNodes } from '../src/model/lookup.ts';
import { InputError, Refusal } from '../src/model/problem.ts';
import type { Project } from '../src/model/project.ts';
import { LARGE_TREES } from './explorer/large-trees.ts';
import { cpuTime } from './meters.ts';
import type { Figure } from './report.ts';

const DIALECTS = await loadDialects();

function settle(project: Project): { exploration: Exploration; report: Report; time: number } {
  let exploration!: Exploration;
  const time = cpuTime(() => {
    exploration = new Exploration(project, dialectOf(project));
    finish(exploration.work());
  });
  return { exploration, report: exploration.report(), time };
}

/** The slowest of the ways to some nodes, spread evenly through the project. */
function slowestWay(project: Project, count: number): number {
  const nodes = allNodes(project).filter(({ live }) => live);
  const step = Math.ceil(nodes.length / count);
  const chosen = nodes.toReversed().filter((_, at) => at % step === 0);
  return Math.max(
    0,
    ...chosen.map(({ node }) => cpuTime(() => finish(findWay(project, dialectOf(project), node.id)))),
  );
}

function largeTreeFigures(name: string, project: Project): Figure[] {
  const { exploration, report, time } = settle(project);
  const open = report.undecided.length + report.rules.filter(({ verdict }) => verdict === 'undecided').length;
  let scenarios = 0;
  const covering = cpuTime(() => (scenarios = finish(coveringScenarios(exploration)).length));
  return [
    {
      what: `${name}: ${report.nodes} nodes, ${report.never.length} dead`,
      value: time,
      unit: ' ms',
      target: { atMost: 2000 },
    },
    { what: '  nodes and rules undecided', value: open, unit: '', target: { atMost: 0 } },
    { what: '  Get me here, slowest of 5', value: slowestWay(project, 5), unit: ' ms' },
    { what: `  Cover it, in ${scenarios} scenarios`, value: covering, unit: ' ms' },
  ];
}

async function corpusFigures(reference: string): Promise<Figure[]> {
  const total = { files: 0, nodes: 0, undecided: 0, slowest: 0, way: 0 };
  for (const folder of ['panda', 'btcpp', 'beehave'].map((engine) => join(reference, engine, 'corpus'))) {
    for (const name of readdirSync(folder)) {
      try {
        const { project } = openFiles(
          [await decodeFile(name, readFileSync(join(folder, name)))],
          DIALECTS,
        ).document;
        const { report, time } = settle(project);
        total.files++;
        total.nodes += report.nodes;
        total.undecided += report.undecided.length;
        total.slowest = Math.max(total.slowest, time);
        total.way = Math.max(total.way, slowestWay(project, 10));
      } catch (error) {
        // The folders also hold manifests, and scripts with mistakes.
        if (!(error instanceof InputError || error instanceof Refusal)) throw error;
      }
    }
  }
  const share = 100 * (1 - total.undecided / total.nodes);
  return [
    {
      what: `Settled, of ${total.nodes} nodes in ${total.files} real files`,
      value: share,
      unit: '%',
      target: { atLeast: 99 },
    },
    { what: '  the slowest file', value: total.slowest, unit: ' ms', target: { atMost: 2000 } },
    { what: '  Get me here, slowest of 10 a file', value: total.way, unit: ' ms', target: { atMost: 500 } },
  ];
}

export async function measure(): Promise<Figure[]> {
  const reference = process.env.TICKWOOD_REFERENCE;
  const large = LARGE_TREES.flatMap(({ name, file, rules = [] }) =>
    largeTreeFigures(name, { ...openFiles([file], DIALECTS).document.project, rules }),
  );
  return [...large, ...(reference ? await corpusFigures(reference) : [])];
}
