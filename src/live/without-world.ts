import { memoByIdentity } from '../model/memo.ts';
import type { Project } from '../model/project.ts';

/** A game runs its entry tree whatever the project's world says. */
export const withoutWorld = memoByIdentity(({ world: _world, ...project }: Project): Project => project);
