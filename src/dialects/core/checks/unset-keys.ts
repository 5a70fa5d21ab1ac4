import { bindExpression } from '../../../engine/expression.ts';
import { valueFault } from '../../../engine/key-access.ts';
import { ExpressionError } from '../../../engine/operators.ts';
import { keyOf, valueOf } from '../../../model/argument.ts';
import { declareKey } from '../../../model/edits/simulation.ts';
import { pathOf } from '../../../model/field-path.ts';
import { type KeyUse, dottedKeys, keyUses } from '../../../model/keys.ts';
import { parameterAt } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Json, Project, TreeNode } from '../../../model/project.ts';
import { startingArgument } from '../../../model/tasks.ts';
import { nearNameFinder } from '../../../model/validate-names.ts';
import { coreNodes } from '../node-set.ts';
import { WITHOUT_AGENT } from '../nodes/expressions.ts';
import { declaredParameter } from './types.ts';
import { warning } from './warning.ts';

/** A value that the node can work with: its parameter's usual one, or the emptiest that its expression accepts. */
function startingValue(key: string, node: TreeNode, project: Project): Json {
  const { blackboard } = project;
  const type = coreNodes.nodeTypes.get(node.type);
  const dotted = dottedKeys(project);
  const paths = node.args.map((argument) => pathOf(keyOf(argument) ?? '', dotted));
  const position = paths.findIndex(([owner]) => owner === key);
  if (position >= 0) {
    const parameter = type?.role === 'task' ? undefined : declaredParameter(project, node, position);
    const initial = parameter && startingArgument(parameter);
    const usual = initial === undefined || keyOf(initial) ? null : valueOf(initial);
    return paths[position]!.slice(1).reduceRight<Json>((value, field) => ({ [field]: value }), usual);
  }
  const source = node.args.find((argument, at) =>
    [...(parameterAt(type!, at)?.keysRead?.(argument) ?? [])].includes(key),
  );
  const { evaluate } = bindExpression(source as string, WITHOUT_AGENT);
  const accepts = (value: Json): boolean => {
    try {
      const result = evaluate({
        get: (name) => blackboard.find((entry) => entry.key === name)?.value ?? value,
      });
      const wanted = type!.expects === 'key' ? undefined : type!.expects;
      return !wanted || (result !== null && !valueFault({ key, value, type: wanted }, result));
    } catch (error) {
      if (error instanceof ExpressionError) return false;
      throw error;
    }
  };
  return [null, 0, '', [], { x: 0, y: 0 }].find(accepts) ?? null;
}

/** One warning for each key that is read but neither declared nor written, on its first reader. */
export function unsetKeys(project: Project): Problem[] {
  const uses = [...keyUses(project, coreNodes)];
  const first = (all: readonly KeyUse[], wanted: KeyUse['access']): KeyUse | undefined =>
    all.find(({ located, access }) => located.live && access === wanted);
  const written = uses.filter(([, all]) => first(all, 'write')).map(([key]) => key);
  const characters = project.world?.characters ?? [];
  const declared = [...project.blackboard, ...characters.flatMap(({ blackboard }) => blackboard)].map(
    ({ key }) => key,
  );
  const sensed = characters.some(({ sight }) => sight > 0) ? ['target'] : [];
  const inCode = (key: string): boolean =>
    project.behaviours.some((behaviour) => behaviour.kind === 'code' && behaviour.code.includes(key));
  const known = new Set([...declared, ...written, ...sensed, ...uses.map(([key]) => key).filter(inCode)]);
  let nearKey: ReturnType<typeof nearNameFinder> | undefined;
  return uses.flatMap(([key, all]) => {
    const reader = known.has(key) ? undefined : first(all, 'read')?.located;
    if (!reader) return [];
    const near = (nearKey ??= nearNameFinder(known))(key);
    const advice = near ? `Did you mean "${near}"?` : 'Declare it, even if your game sets it.';
    const fix = {
      label: `Declare "${key}"`,
      apply: (edited: Project) => declareKey(edited, key, startingValue(key, reader.node, edited)),
    };
    const message = `The key "${key}" is read, but never declared or written. ${advice}`;
    return [warning(reader, 'unset-key', message, near ? undefined : fix)];
  });
}
