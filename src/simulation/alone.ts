import { memoByIdentity } from '../model/memo.ts';
import type { Project, Tree } from '../model/project.ts';
import { startingValues } from './simulation.ts';

/** The project with only this tree running: with no world, and with the keys of the first character that has the tree. */
export const runningAlone = memoByIdentity((project: Project) =>
  memoByIdentity((tree: Tree): Project => {
    const { world, ...rest } = project;
    const character = world?.characters.find((one) => one.tree === tree.name);
    const declared = new Map(project.blackboard.map((declaration) => [declaration.key, declaration]));
    return {
      ...rest,
      entry: tree.name,
      blackboard: [...startingValues(project, character?.name)].map(([key, value]) => ({
        ...declared.get(key),
        key,
        value,
      })),
      behaviours: withoutWorld(project.behaviours),
    };
  }),
);

const withoutWorld = memoByIdentity((behaviours: Project['behaviours']) =>
  behaviours.filter(({ kind }) => kind !== 'world'),
);
