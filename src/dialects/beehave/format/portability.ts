import { allNodes } from '../../../model/lookup.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { analyseReferences } from '../../../model/references.ts';
import { beehaveNodes } from '../node-set.ts';
import { BAD_NAME_CHARACTERS } from './arrange.ts';
import { nodeFaults } from './faults.ts';
import { scriptFileName } from './resources.ts';

export function portability(project: Project, isNew = false): Problem[] {
  const placed = allNodes(project).filter(({ loose }) => !loose);
  const { cycles } = analyseReferences(project, beehaveNodes);
  const instanced = new Set(placed.flatMap(({ node }) => (node.type === 'instance' ? [node.name] : [])));
  const names = new Set<string | undefined>(project.trees.map(({ name }) => name));
  return [
    ...cycles.map(({ tree, node }): Problem => {
      const message = 'Godot cannot load scenes that are instances of each other.';
      return { severity: 'error', code: 'unwritable', message, tree: tree.id, node: node.id };
    }),
    ...placed.flatMap(({ node, tree, parent, live }): Problem[] => {
      const place = { tree: tree.id, node: node.id };
      const isBare =
        !parent && !['beehave_tree', 'instance'].includes(node.type) && !instanced.has(tree.name);
      const isScripted = node.type !== 'instance' && !!node.name;
      const warnings = [
        isScripted &&
          scriptFileName(node) !== `${node.name}.gd` &&
          `A file cannot be named after "${node.name}", so its script is ${scriptFileName(node)}.`,
        !!node.label?.match(BAD_NAME_CHARACTERS) &&
          `Godot does not allow "${node.label}" as a node’s name, so some of it becomes _.`,
        node.disabled && 'A scene cannot hold a disabled node, so this one is left out.',
        isBare && `"${tree.name}" has no Beehave Tree on top, so in Godot it runs only as a branch of one.`,
        node.type === 'instance' &&
          names.has(node.name) &&
          `In one scene, "${node.name}" is a copy here and not an instance.`,
      ].filter((message) => message !== false && message !== undefined);
      return [
        ...(live ? nodeFaults(node) : []).map((message): Problem => ({
          severity: 'error',
          code: 'unwritable',
          message,
          ...place,
        })),
        ...(isNew ? warnings : []).map((message): Problem => ({
          severity: 'warning',
          code: 'not-portable',
          message,
          ...place,
        })),
      ];
    }),
  ];
}
