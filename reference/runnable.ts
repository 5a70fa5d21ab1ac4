import { readFileSync, readdirSync } from 'node:fs';
import { dialectOf, loadDialectsFor } from '../src/dialects/loader.ts';
import { decodeFile } from '../src/files/encoding.ts';
import { openFiles } from '../src/files/open.ts';
import { InputError } from '../src/model/problem.ts';
import { runBlockers, validate } from '../src/model/validate.ts';
import { loadAutopilot } from '../src/simulation/autopilot/load.ts';
import { referenceUrl } from './folder.ts';

const { withAutopilot } = await loadAutopilot();

async function open(url: URL, name: string) {
  try {
    const files = [await decodeFile(name, readFileSync(new URL(name, url)))];
    const own = openFiles(files, await loadDialectsFor(files)).document.project;
    const [project, dialect] = [withAutopilot(own), dialectOf(own)];
    return runBlockers(project, dialect, validate(project, dialect)).length > 0 ? undefined : own;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The engine's real files that can run once the autopilot supplies what they lack, each opened alone. */
export async function runnableFiles(engine: string) {
  const url = referenceUrl(`${engine}/corpus/`);
  const names = readdirSync(url).filter((file) => file.includes('__'));
  const opened = await Promise.all(names.map((name) => open(url, name)));
  return names.flatMap((name, at) => (opened[at] ? [{ name, project: opened[at] }] : []));
}
