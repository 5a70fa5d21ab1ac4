import { sameLogic } from '../../debugger/same-logic.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { withoutWorld } from '../../live/without-world.ts';
import type { Project } from '../../model/project.ts';

export function isSameTree(first: Project, second: Project): boolean {
  return (
    first.dialect === second.dialect && sameLogic(withoutWorld(first), withoutWorld(second), dialectOf(first))
  );
}
