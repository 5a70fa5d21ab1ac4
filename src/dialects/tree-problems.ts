import { memoByIdentity } from '../model/memo.ts';
import type { Problem } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { validate } from '../model/validate.ts';
import { dialectOf } from './loader.ts';

export const treeProblemsOf = memoByIdentity((project: Project): readonly Problem[] =>
  validate(project, dialectOf(project)),
);
