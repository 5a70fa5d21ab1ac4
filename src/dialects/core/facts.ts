import {
  type Formula,
  type KeyFormula,
  type NodeFacts,
  formulaOfExpression,
  parameterFormula,
} from '../../engine/node-facts.ts';
import type { Outline } from '../../engine/outline.ts';
import { keyOf, valueOf } from '../../model/argument.ts';
import { pathOf } from '../../model/field-path.ts';
import { dottedKeys } from '../../model/keys.ts';
import { parameterAt } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';
import { typeOf } from './node-set.ts';

export function factsOf(project: Project, outline: Outline): NodeFacts[] {
  const known = dottedKeys(project);
  const keyAt = (name: string): KeyFormula => {
    const [key, ...fields] = pathOf(name, known);
    return { kind: 'key', key, fields };
  };
  return outline.map(({ node, args, children }): NodeFacts => {
    const type = typeOf(node)!;
    if (type.role === 'task') return { formulas: [] };
    const formulas = args.flatMap((argument, position): Formula[] => {
      const { holds, initial } = parameterAt(type, position)!;
      const key = keyOf(argument);
      if (key !== undefined) return [parameterFormula(keyAt(key), valueOf(initial))];
      if (holds !== 'expression') return [];
      const value = formulaOfExpression(argument as string);
      return [
        position > 0
          ? { kind: 'assign', parts: [keyAt(args[0] as string), value] }
          : { kind: 'truth', parts: [value] },
      ];
    });
    const neverFails = children.length === 0 && type.endings?.([], node).fails === false;
    return { formulas, neverFails, ...type.facts?.(args, children.length) };
  });
}
