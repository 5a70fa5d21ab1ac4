import {
  type Formula,
  type KeyFormula,
  type NodeFacts,
  formulaOfExpression,
  parameterFormula,
} from '../../engine/node-facts.ts';
import type { Outline } from '../../engine/outline.ts';
import { storedName } from '../../engine/tree-scope.ts';
import { keyOf, valueOf } from '../../model/argument.ts';
import { pathOf } from '../../model/field-path.ts';
import { dottedKeys } from '../../model/keys.ts';
import { parameterAt } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';
import { typeOf } from './node-set.ts';

export function factsOf(project: Project, outline: Outline): NodeFacts[] {
  const known = dottedKeys(project);
  return outline.map(({ node, args, children, scope }): NodeFacts => {
    const type = typeOf(node)!;
    if (type.role === 'task' || type.role === 'reference') return { formulas: [] };
    const keyAt = (name: string): KeyFormula => {
      const [key, ...fields] = pathOf(storedName(scope, name), known);
      return { kind: 'key', key, fields };
    };
    const inScope = (formula: Formula): Formula => {
      if (formula.kind !== 'key')
        return 'parts' in formula ? ({ ...formula, parts: formula.parts.map(inScope) } as Formula) : formula;
      const { key, fields = [] } = keyAt(formula.key);
      return { kind: 'key', key, fields: [...fields, ...(formula.fields ?? [])] };
    };
    const formulas = args.flatMap((argument, position): Formula[] => {
      const { holds, initial } = parameterAt(type, position)!;
      const key = keyOf(argument);
      if (key !== undefined) return [parameterFormula(keyAt(key), valueOf(initial))];
      if (holds !== 'expression') return [];
      const value = inScope(formulaOfExpression(argument as string));
      if (node.type === 'set') return [{ kind: 'assign', parts: [keyAt(args[0] as string), value] }];
      return [
        { kind: node.type === 'check' || node.type === 'waitUntil' ? 'truth' : 'other', parts: [value] },
      ];
    });
    const neverFails = children.length === 0 && type.endings?.([], node).fails === false;
    return { formulas, neverFails, ...type.facts?.(args, children.length) };
  });
}
