import {
  type Formula,
  type KeyFormula,
  type NodeFacts,
  formulaOfExpression,
  parameterFormula,
  partsOf,
  valueFormula,
} from '../../engine/node-facts.ts';
import { type Instance, type Outline, ownKeysOf } from '../../engine/outline.ts';
import { storedName } from '../../engine/tree-scope.ts';
import { keyOf, valueOf } from '../../model/argument.ts';
import { type KeySet, pathOf } from '../../model/field-path.ts';
import { dottedKeys } from '../../model/keys.ts';
import { parameterAt } from '../../model/node-type.ts';
import type { Project } from '../../model/project.ts';
import { typeOf } from './node-set.ts';

function keyAt({ scope }: Instance, known: KeySet, name: string): KeyFormula {
  const [key, ...fields] = pathOf(storedName(scope, name), known);
  return { kind: 'key', key, fields };
}

function factsOfBuiltIn(instance: Instance, known: KeySet): NodeFacts {
  const { node, args, children } = instance;
  const type = typeOf(node)!;
  const inScope = (formula: Formula): Formula => {
    if (formula.kind !== 'key')
      return 'parts' in formula ? ({ ...formula, parts: formula.parts.map(inScope) } as Formula) : formula;
    const { key, fields = [] } = keyAt(instance, known, formula.key);
    return { kind: 'key', key, fields: [...fields, ...(formula.fields ?? [])] };
  };
  const operands = args.map((argument, position): Formula => {
    const { holds, initial } = parameterAt(type, position)!;
    const key = keyOf(argument);
    if (key !== undefined) return parameterFormula(keyAt(instance, known, key), valueOf(initial));
    if (holds === 'writtenKey') return keyAt(instance, known, argument as string);
    return holds === 'expression'
      ? inScope(formulaOfExpression(argument as string))
      : valueFormula(valueOf(argument));
  });
  const { formulas = operands.filter(({ kind }) => kind !== 'value'), ...own } =
    type.facts?.(args, children.length, operands) ?? {};
  // The values that are tried for a numbered field make a list, whose fields cannot be set.
  const numbered = formulas
    .flatMap(partsOf)
    .flatMap((part) => (part.kind === 'assign' ? part.parts[0] : []))
    .filter(({ fields }) => fields?.some((field) => /^\d$/.test(field)));
  return {
    formulas: [...formulas, ...numbered.map((key) => parameterFormula(key, null))],
    neverFails: children.length === 0 && type.endings?.([], node).fails === false,
    ...own,
  };
}

export function factsOf(project: Project, outline: Outline): NodeFacts[] {
  const known = dottedKeys(project);
  const declared = new Map(project.tasks.map(({ name, writes }) => [name, writes]));
  return outline.map((instance): NodeFacts => {
    const { node, type, parent, children } = instance;
    const isReference = type.role === 'reference';
    const facts: NodeFacts =
      type.role === 'task' || isReference ? { formulas: [] } : factsOfBuiltIn(instance, known);
    const writes = type.role === 'task' ? declared.get(node.name!) : undefined;
    // A reference starts its tree's parameters and locals. Those of the entry count as its root's.
    const own = [...(parent ? [] : [instance]), ...(isReference ? children : [])].flatMap(ownKeysOf);
    const starts = own.map(({ key, value }): Formula => ({
      kind: 'assign',
      parts: [{ kind: 'key', key }, valueFormula(value)],
      isStart: true,
    }));
    return {
      ...facts,
      formulas: [...facts.formulas, ...starts],
      isTransparent: isReference && children.length > 0 && own.length === 0,
      loaded: own.map(({ key }) => key),
      writes: writes?.map((name) => keyAt(instance, known, name).key),
    };
  });
}
