import { isSameData, tasksByName } from '../header.ts';
import { allNodes, entryTree, isDefaultEntry, treeById, treeNamed } from '../lookup.ts';
import { type NodeSet, nameOf, roleOf } from '../node-type.ts';
import { Refusal } from '../problem.ts';
import type { Id, Project } from '../project.ts';
import { followNodeName } from '../rule.ts';
import { followRenames } from '../scenario.ts';
import { projectTasks } from '../tasks.ts';
import { removeOwnStub } from './own-stubs.ts';
import { mustLocate, patched, setNodeFields, updateAllNodes, updateTree } from './update.ts';

export function requireName(text: string, what: string): string {
  if (text.trim() === '') throw new Refusal(`A ${what} needs a name.`);
  return text.trim();
}

/** The name, trimmed, if no other tree has it and the engine takes it. */
export function requireFreeTreeName(project: Project, dialect: NodeSet, text: string, own?: Id): string {
  const name = requireName(text, 'tree');
  const clashes = (other: string): boolean =>
    other === name || (isDefaultEntry(other, dialect) && isDefaultEntry(name, dialect));
  const clash = project.trees.find((tree) => tree.id !== own && clashes(tree.name));
  if (clash) throw new Refusal(`There is already a tree named "${clash.name}".`);
  const loadable = dialect.loadableTreeName?.(project, name) ?? name;
  if (loadable !== name && !project.trees.some((tree) => tree.name === name))
    throw new Refusal(`${dialect.title} will not load a tree named "${name}". Try "${loadable}".`);
  return name;
}

export function setEntry(project: Project, dialect: NodeSet, name: string): Project {
  return patched<Project>(project, { entry: isDefaultEntry(name, dialect) ? undefined : name });
}

/** References and characters follow, and the entry stays the entry. */
export function renameTree(project: Project, dialect: NodeSet, id: Id, text: string): Project {
  const name = requireFreeTreeName(project, dialect, text, id);
  const tree = treeById(project, id);
  if (!tree || tree.name === name) return project;
  const wasEntry =
    entryTree(project, dialect) === tree && (project.entry !== undefined || !dialect.openEnded);
  const renamed = updateTree(project, id, () => ({ ...tree, name }));
  if (renamed.trees.some((other) => other.name === tree.name)) return renamed;
  const followed = updateAllNodes(renamed, (node) =>
    node.name === tree.name && roleOf(node, dialect) === 'reference' ? { ...node, name } : node,
  );
  const tasks = followed.tasks.map((task) =>
    task.kind === 'tree' && task.name === tree.name ? { ...task, name } : task,
  );
  const declared = tasks.some(({ kind }) => kind === 'tree')
    ? { ...followed, tasks: [...tasksByName({ tasks }).values()] }
    : followed;
  const { world } = followed;
  const characters = world?.characters.map((character) =>
    character.tree === tree.name ? { ...character, tree: name } : character,
  );
  const recast = world && characters ? { ...declared, world: { ...world, characters } } : declared;
  const scenarios = followRenames(recast.scenarios, {
    tree: (other) => (other === tree.name ? name : other),
  });
  const tested = recast.scenarios.some((scenario) => scenario.tree === tree.name)
    ? { ...recast, scenarios }
    : recast;
  return wasEntry ? setEntry(tested, dialect, name) : tested;
}

/** Makes one node call another task. A task that is new to the project behaves as the old one did there. */
export function setNodeTask(project: Project, dialect: NodeSet, id: Id, text: string): Project {
  const name = requireName(text, 'task');
  const old = mustLocate(project, id).node.name;
  if (name === old) return project;
  const isKnown = (task: string | undefined, within: Project): boolean =>
    projectTasks(within, dialect).some((known) => known.name === task);
  const named = setNodeFields(project, id, { name });
  const isRename =
    !isKnown(name, project) &&
    !projectTasks(named, dialect).some((task) => task.name === old && task.uses.length > 0);
  const changed = isRename
    ? {
        ...named,
        scenarios: followRenames(named.scenarios, { task: (task) => (task === old ? name : task) }),
      }
    : named;
  const left = removeOwnStub(changed, id);
  const carried = project.behaviours.filter(({ task, node }) => task === old && (node ?? id) === id);
  if (carried.length === 0 || isKnown(name, project)) return left;
  const others = left.behaviours.filter(({ task }) => task !== name && (task !== old || isKnown(old, left)));
  return { ...left, behaviours: [...others, ...carried.map((behaviour) => ({ ...behaviour, task: name }))] };
}

/** Rules follow the label. While the node has none that is its alone, they name it by its id. */
export function setLabel(project: Project, id: Id, label: string | undefined): Project {
  const labelled = setNodeFields(project, id, { label });
  if (project.rules.length === 0) return labelled;
  const isShared = (name: string): boolean =>
    allNodes(project).some(({ node }) => node.id !== id && [node.label, node.name, node.id].includes(name));
  const ownName = (name: string | undefined): string => (name && !isShared(name) ? name : id);
  const rules = followNodeName(project.rules, ownName(mustLocate(project, id).node.label), ownName(label));
  return isSameData(rules, project.rules) ? labelled : { ...labelled, rules };
}

/** Changes the text that the canvas shows for a tree or a node: a name where it shows one, and otherwise a label. */
export function retitle(project: Project, dialect: NodeSet, id: Id, text: string): Project {
  if (treeById(project, id)) return renameTree(project, dialect, id, text);
  const { node } = mustLocate(project, id);
  if (!node.label && roleOf(node, dialect) === 'task') return setNodeTask(project, dialect, id, text);
  if (!node.label && roleOf(node, dialect) === 'reference') {
    const target = treeNamed(project, node.name);
    return target
      ? renameTree(project, dialect, target.id, text)
      : setNodeFields(project, id, { name: requireName(text, 'tree') });
  }
  const label = text.trim() === '' || text.trim() === nameOf(node, dialect) ? undefined : text.trim();
  return label === node.label ? project : setLabel(project, id, label);
}
