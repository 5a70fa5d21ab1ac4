import { type Formula, type NodeFacts, kindOfOperator, valueFormula } from '../../engine/node-facts.ts';
import type { Outline } from '../../engine/outline.ts';
import type { Project } from '../../model/project.ts';
import { comparisonOf, formulaOf } from './expression/formula.ts';
import { beehaveNodes } from './node-set.ts';
import { weightsOf } from './nodes/random.ts';
import { Built } from './properties.ts';
import { overridesOf } from './run/driver.ts';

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
    if (instance.type.role === 'reference' || instance.type.role === 'task') return { formulas: [] };
    const built = new Built(project, beehaveNodes, instance.node, overridesOf(instance));
    const weights = built.value('use_weights') === undefined ? undefined : weightsOf(instance, built);
    return { formulas: formulasOf(built), draws: weights?.reduce((sum, weight) => sum + weight, 0) };
  });
}
