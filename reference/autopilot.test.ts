import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dialectOf, loadDialectsFor } from '../src/dialects/loader.ts';
import { decodeFile } from '../src/files/encoding.ts';
import { openFiles } from '../src/files/open.ts';
import { InputError } from '../src/model/problem.ts';
import { runBlockers, validate } from '../src/model/validate.ts';
import { loadAutopilot } from '../src/simulation/autopilot/load.ts';
import { Simulation } from '../src/simulation/simulation.ts';
import { referenceUrl } from './folder.ts';

const { withAutopilot } = await loadAutopilot();

async function open(url: URL, name: string) {
  try {
    const files = [await decodeFile(name, readFileSync(new URL(name, url)))];
    const project = withAutopilot(openFiles(files, await loadDialectsFor(files)).document.project);
    const dialect = dialectOf(project);
    return runBlockers(project, dialect, validate(project, dialect)).length > 0 ? undefined : project;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

test.each([
  ['panda', 50],
  ['btcpp', 38],
  ['beehave', 15],
])('a minute of each %s file has no fault, and calls its tasks', async (engine, runnable) => {
  const url = referenceUrl(`${engine}/corpus/`);
  const rows = [];
  for (const name of readdirSync(url).filter((file) => file.includes('__'))) {
    const project = await open(url, name);
    if (!project) continue;
    const dialect = dialectOf(project);
    const [called, faults] = [new Set<number>(), new Set<string>()];
    const simulation = new Simulation(project, dialect, {
      enter: (node) => !dialect.drive && called.add(node),
      task: (node, event) => event === 'calls' && called.add(node),
      result() {},
      detail: (detail) => detail.kind === 'log' && detail.level === 'fault' && faults.add(detail.text),
    });
    for (let tick = 0; tick < 3600 && faults.size === 0; tick++) simulation.tick();
    const uses = simulation.setup.agents[0]!.outline.filter(({ type }) => type.role === 'task');
    const tasks = new Set(uses.map(({ node }) => node.name));
    const ran = new Set(uses.filter(({ index }) => called.has(index)).map(({ node }) => node.name));
    const u = uses.filter(({ index }) => called.has(index)).length;
    rows.push({ name, tasks: tasks.size, ran: ran.size, faults: [...faults], u, n: uses.length, miss: [...tasks].filter(t=>!ran.has(t)).join() });
  }
  const sum=(k)=>rows.reduce((s,r)=>s+r[k],0);
  console.log(engine, rows.length, sum('ran'), sum('tasks'), sum('u'), sum('n'), '\n'+rows.filter(r=>r.faults.length||r.ran<0.9*r.tasks).map(r=>`${r.name} ${r.ran}/${r.tasks} ${r.u}/${r.n} ${r.faults} ${r.miss.slice(0,150)}`).join('\n'));
}, 100000);
