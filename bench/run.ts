// `npm run bench` measures every part, and `npm run bench -- NAME…` only those. See docs/performance.md.
import { cpus } from 'node:os';
import { type Figure, formatTable, holds } from './report.ts';

const PARTS = new Map<string, () => Promise<{ measure(): Figure[] | Promise<Figure[]> }>>([
  ['ticks', () => import('./ticks.ts')],
  ['live', () => import('./live.ts')],
  ['nodes', () => import('./nodes.ts')],
  ['commands', () => import('./commands.ts')],
  ['idle', () => import('./idle.ts')],
  ['folders', () => import('./folders.ts')],
  ['diff', () => import('./diff.ts')],
  ['scaling', () => import('./scaling.ts')],
  ['recording', () => import('./recording.ts')],
  ['robot', () => import('./robot.ts')],
  ['log', () => import('./log.ts')],
  ['world', () => import('./world.ts')],
  ['explorer', () => import('./explorer.ts')],
  ['godot', () => import('./godot.ts')],
  ['page', () => import('./page.ts')],
  ['sharing', () => import('./sharing.ts')],
  ['actions', () => import('./actions.ts')],
  ['legibility', () => import('./legibility.ts')],
]);

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !PARTS.has(name));
if (unknown !== undefined) {
  console.error(`There is no part named "${unknown}". The parts are ${[...PARTS.keys()].join(', ')}.`);
  process.exit(2);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model} (${process.arch})`);
for (const name of asked.length > 0 ? asked : PARTS.keys()) {
  console.log(`\n## ${name}\n`);
  const figures = await (await PARTS.get(name)!()).measure();
  console.log(formatTable(figures));
  if (!figures.every(holds)) process.exitCode = 1;
}
