import { declareKey } from '../../../model/edits/simulation.ts';
import type { Project } from '../../../model/project.ts';
import { comparisonOf, formulaOf } from '../expression/formula.ts';
import { quote } from '../../shared/godot-values.ts';
import { type NodeCheck, propertyFix, warning } from './finding.ts';

const bareExpressions: NodeCheck = ({ node, built }) =>
  [...formulaOf(built).terms].flatMap(([name, { bare }]) => {
    if (bare === undefined) return [];
    if (bare === '') return [warning('empty-expression', `its ${name} is empty, so it always fails.`)];
    const meant = name === 'key' ? quote(bare) : `get_value(${quote(bare)})`;
    const fix =
      name === 'key' || name === 'left_operand'
        ? propertyFix(`Write ${meant}`, node, name, quote(meant))
        : undefined;
    const advice =
      name === 'key'
        ? 'A key needs quotes.'
        : `Write ${meant} for a key’s value, or ${quote(bare)} for text.`;
    return [
      warning('unquoted-key', `its ${name} is the expression ${bare}, so it always fails. ${advice}`, fix),
    ];
  });

const zeroLimit: NodeCheck = ({ built }) => {
  const name = built.type?.type === built.node.type ? built.type.limitProperty : undefined;
  if (!name || built.number(name) > 0) return [];
  return [
    warning(
      'zero-limit',
      `its ${name} is ${built.number(name)}, so it always fails without ticking its child.`,
    ),
  ];
};

const endlessParallel: NodeCheck = ({ node, built }) => {
  const name = 'secondary_node_repeat_count';
  if (!built.value('delay_mode') || built.number(name) === 0) return [];
  const message = `with delay_mode on, it never ends if its second child uses up its ${name} before the first has ended.`;
  return [warning('endless-parallel', message, propertyFix('Remove the limit', node, name, '0'))];
};

const orderedMissingKey: NodeCheck = ({ built, isSupplied }) => {
  if (built.node.type !== 'blackboard_compare' || !/[<>]/.test(comparisonOf(built))) return [];
  const keys = new Set([...formulaOf(built).terms.values()].flatMap(({ lookup }) => lookup ?? []));
  return [...keys]
    .filter((key) => !isSupplied(key))
    .map((key) =>
      warning(
        'unset-key',
        `"${key}" has no starting value, and no node sets it. While it is missing, ${comparisonOf(built)} is a script error that counts as success. Give it a starting value, or a default: get_value(${quote(key)}, 0).`,
        { label: `Start "${key}" at 0`, apply: (project: Project) => declareKey(project, key, 0) },
      ),
    );
};

/** Things that Godot accepts, but that do not do what they seem to. */
export const LIKELY_MISTAKES: readonly NodeCheck[] = [
  bareExpressions,
  zeroLimit,
  endlessParallel,
  orderedMissingKey,
];
