import { keyOf } from '../../model/argument.ts';
import { allNodes } from '../../model/lookup.ts';
import { type NodeSet, roleOf, titleOf } from '../../model/node-type.ts';
import type { Problem } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../behaviours.ts';
import { WORLD_ACTIONS } from './actions.ts';
import { POINTER } from './call.ts';

/** Whether the task looks this argument up among the world's characters and waypoints. */
export function takesPlace(behaviour: TaskBehaviour, position: number): boolean {
  const action = behaviour.kind === 'world' ? WORLD_ACTIONS.get(behaviour.action) : undefined;
  return action?.name === 'Patrol' || keyOf(action?.parameters[position]?.default) === 'target';
}

/** Warnings for names, in tasks and scenarios, that the world does not have. */
export function unknownPlaces(project: Project, dialect: NodeSet): Problem[] {
  if (!project.world) return [];
  const { characters, waypoints } = project.world;
  const places = new Set([POINTER, ...[...characters, ...waypoints].map(({ name }) => name)]);
  const inNodes = allNodes(project).flatMap(({ node, tree, live }): Problem[] => {
    if (!live || roleOf(node, dialect) !== 'task') return [];
    const behaviour = behaviourIn(project, node.name ?? '');
    if (behaviour.kind !== 'world') return [];
    const missing = [...node.args, ...behaviour.args.slice(node.args.length)].flatMap((argument, at) =>
      typeof argument === 'string' && takesPlace(behaviour, at) && !places.has(argument) ? argument : [],
    );
    return [...new Set(missing)].map((name) => ({
      severity: 'warning',
      code: 'unknown-place',
      message: `${titleOf(node, dialect)}: the world has no character or waypoint named "${name}".`,
      tree: tree.id,
      node: node.id,
    }));
  });
  const agents = characters.flatMap(({ name, tree }) => (tree === undefined ? [] : name));
  const inScenarios = project.scenarios.flatMap(({ name, inputs, expectations }): Problem[] => {
    const named = [...inputs, ...expectations].flatMap((step) => ('agent' in step && step.agent) || []);
    return [...new Set(named)]
      .filter((agent) => !(agents.length > 0 ? agents : ['agent']).includes(agent))
      .map((agent) => ({
        severity: 'warning',
        code: 'unknown-character',
        message: `Scenario "${name}": no character named "${agent}" runs a tree.`,
      }));
  });
  return [...inNodes, ...inScenarios];
}
