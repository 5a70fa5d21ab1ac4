import {
  type Formula,
  type NodeFacts,
  type RunPort,
  kindOfOperator,
  valueFormula,
} from '../../engine/node-facts.ts';
import type { Outline } from '../../engine/outline.ts';
import type { Project } from '../../model/project.ts';
import { comparisonOf, formulaOf } from './expression/formula.ts';
import { beehaveNodes } from './node-set.ts';
import { TREE_TYPE } from './nodes/decorators.ts';
import { weightsOf } from './nodes/random.ts';
import { WEIGHT } from './nodes/record.ts';
import { Built, storedText } from './properties.ts';
import { overridesOf } from './run/driver.ts';

/** A tree's properties that decide whether, when and for whom the game ticks it. */
const UNSIMULATED = ['enabled', 'process_thread', 'actor', 'actor_node_path'];

function formulasOf(built: Built): Formula[] {
  const { terms, unevaluable } = formulaOf(built);
  if (unevaluable || terms.size === 0) return [];
  const parts = [...terms.values()].map(({ formula }) => formula);
  if (!terms.has('key')) return [{ kind: kindOfOperator(comparisonOf(built)), parts }];
  const key = terms.get('key')!.text;
  if (key === undefined) return [{ kind: 'other', parts }];
  const sides = [{ kind: 'key', key }, parts[1] ?? valueFormula(null)] as const;
  return [{ kind: built.type!.role === 'condition' ? 'equal' : 'assign', parts: sides }];
}

export function factsOf(project: Project, outline: Outline): NodeFacts[] {
  return outline.map((instance) => {
    // An instance is built as its scene's root, which has its own place in the outline.
    if (instance.type.role === 'reference' || instance.type.role === 'task')
      return { formulas: [], isTransparent: instance.children.length > 0 };
    const built = new Built(project, beehaveNodes, instance.node, overridesOf(instance));
    const weights = built.value('use_weights') === undefined ? undefined : weightsOf(instance, built);
    return {
      formulas: formulasOf(built),
      draws: weights?.reduce((sum, weight) => sum + weight, 0),
      unsimulated: built.type === TREE_TYPE ? UNSIMULATED.map((name) => built.value(name)) : undefined,
    };
  });
}

export function portsAsRun(project: Project, outline: Outline): RunPort[][] {
  return outline.map((instance) => {
    const { ports, properties, node } = new Built(
      project,
      beehaveNodes,
      instance.node,
      overridesOf(instance),
    );
    const declared = project.tasks.find(({ name }) => name === node.name)?.ports ?? [];
    const values = new Map([...declared, ...properties].map((port) => [port.name, port.default]));
    // What an instance lays over a node inside it counts as that node's, if its scene is open.
    for (const { name } of ports)
      if (!name.includes(':') || instance.children.length === 0)
        values.set(name, storedText(ports, name) ?? values.get(name));
    return [...values].flatMap(([name, value]) =>
      value === undefined ? [] : { name, value, isForEngine: name === WEIGHT.name },
    );
  });
}
