import { derivedIds } from '../../../model/ids.ts';
import { type Project, createProject } from '../../../model/project.ts';
import { panda } from '../format/format.ts';

/** Reads a Panda script. `stubs` gives tasks their results, as in `{ Patrol: 'RRS' }`. */
export function projectFromScript(text: string, stubs: Record<string, string> = {}): Project {
  const { trees } = panda.read({ name: 'test.BT.txt', text }, derivedIds());
  const behaviours = Object.entries(stubs).map(([task, results]) => ({
    task,
    kind: 'pattern' as const,
    results,
  }));
  return { ...createProject('test', 'core', trees), behaviours };
}
