// Times a row of 1,000 of each kind of node against the same work in mistreevous.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { KINDS } from './nodes/kinds.ts';
import type { Figure } from './report.ts';

const WORKER = fileURLToPath(new URL('./node-worker.js', import.meta.url));

/** Each kind has a process of its own, since mistreevous is up to four times slower once it has met many. */
export function measure(): Figure[] {
  return Object.keys(KINDS).map((name) => {
    const output = execFileSync(process.execPath, [WORKER, name], { encoding: 'utf8' });
    const [ours, theirs] = JSON.parse(output) as [number, number];
    return {
      what: `${name}: ${ours.toFixed(0)} ns against ${theirs.toFixed(0)} ns`,
      value: theirs / ours,
      unit: '×',
      target: { atLeast: 5 },
    };
  });
}
