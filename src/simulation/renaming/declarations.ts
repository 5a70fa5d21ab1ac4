import { patched } from '../../model/edits/update.ts';
import type { KeyDeclaration, Project, Tree } from '../../model/project.ts';
import { type Rename, renamed, renamedValue } from '../../model/rename.ts';
import { renameScopedKey } from './expression.ts';

/** The project with the name changed in its starting values and its world, and nowhere else. */
export function renameDeclarations(project: Project, rename: Rename): Project {
  const follow = (entries: readonly KeyDeclaration[]): KeyDeclaration[] =>
    entries.map((entry) =>
      patched(entry, {
        key: renameScopedKey(entry.key, rename),
        value: renamedValue(entry.value, rename),
        oneOf: renamedValue(entry.oneOf, rename),
      }),
    );
  const world = project.world && {
    ...project.world,
    characters: project.world.characters.map((one) => ({
      ...one,
      name: renamed('thing', one.name, rename),
      blackboard: follow(one.blackboard),
    })),
    waypoints: project.world.waypoints.map((one) => ({ ...one, name: renamed('thing', one.name, rename) })),
  };
  return patched<Project>(project, { blackboard: follow(project.blackboard), world });
}

/** The tree with the name changed among its parameters and locals, and nowhere else. */
export function renameOwnKey(tree: Tree, rename: Rename): Tree {
  return patched<Tree>(tree, {
    parameters: tree.parameters?.map((one) => ({ ...one, name: renamed('key', one.name, rename) })),
    locals: tree.locals?.map((one) => ({ ...one, key: renamed('key', one.key, rename) })),
  });
}
