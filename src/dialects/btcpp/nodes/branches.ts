import { SKIPPED, Status } from '../../../engine/status.ts';
import { parseNumber } from '../literals.ts';
import { optional } from '../ports.ts';
import { convert } from '../run/node-ports.ts';
import type { Rules, RunningNode } from '../run/running-node.ts';
import { isNear } from '../script/operators.ts';
import { ScriptError } from '../script/parse.ts';
import { type BtcppNodeType, control } from './record.ts';

const { Running, Succeeded, Failed } = Status;

function testCondition(node: RunningNode): Status {
  const result = node.child.tick();
  if (result === SKIPPED) throw new ScriptError('Its condition was skipped, which makes the library throw.');
  return result;
}

const ifThenElse: Rules = {
  tick(node) {
    if (node.position === 0) {
      const condition = testCondition(node);
      // With no third child the library leaves a failed condition as it is.
      if (condition === Running || (condition === Failed && node.children.length === 2)) return condition;
      node.position = condition === Succeeded ? 1 : 2;
    }
    const result = node.children[node.position]!.tick();
    return result === Running ? Running : node.finish(result);
  },
  onEdit(node) {
    node.position = Math.max(
      0,
      node.children.findIndex(({ isRunning }) => isRunning),
    );
  },
};

export const NEEDS_ELSE = 'In version 3 it needs three children, or it throws when it is ticked.';

const whileDoElse: Rules = {
  passesOverRunning: true,
  tick(node) {
    if (node.tree.version === 3 && node.children.length < 3) throw new ScriptError(NEEDS_ELSE);
    const condition = testCondition(node);
    if (condition === Running) return Running;
    const [chosen, other] = condition === Succeeded ? [1, 2] : [2, 1];
    if (chosen === node.children.length) return node.finish(Failed);
    node.resetChild(other);
    const result = node.children[chosen]!.tick();
    return result === Running ? Running : node.finish(result);
  },
};

function isSameCase(variable: unknown, value: unknown, { tree, entries }: RunningNode): boolean {
  if (variable === undefined || value === undefined) return false;
  if (convert('variable', 'string', variable) === convert('case', 'string', value)) return true;
  if (tree.version === 3) return false;
  const [first, second] = [variable, value].map((side) =>
    typeof side === 'string' ? (entries.enumValue(side) ?? parseNumber(side)) : Number(side),
  );
  return first !== undefined && second !== undefined && isNear(first, second);
}

const switching: Rules = {
  tick(node) {
    const { children, ports } = node;
    const variable = ports.find('variable');
    const chosen = children.findIndex(
      (_, at) => at === children.length - 1 || isSameCase(variable, ports.find(`case_${at + 1}`), node),
    );
    children.forEach(({ isRunning }, other) => isRunning && other !== chosen && node.resetChild(other));
    const result = children[chosen]!.tick();
    return result === Running || result === SKIPPED ? result : node.finish(result);
  },
  skipsCleanly: true,
};

const CONDITIONAL: Partial<BtcppNodeType> = {
  children: { min: 2, max: 3 },
  icon: 'question',
  choosesFrom: 1,
  passesSkip: (children) => children.slice(1).some(Boolean),
};

function switchOf(cases: number): BtcppNodeType {
  const names = Array.from({ length: cases }, (_, at) => `case_${at + 1}`);
  return control(`Switch${cases}`, {
    description: `Runs the child of the first of ${cases} cases that equals the variable, or else the last child.`,
    synonyms: ['case', 'match', 'state'],
    icon: 'question',
    choosesFrom: 0,
    children: { min: cases + 1, max: cases + 1 },
    childRoles: [...names, 'default'],
    ports: [
      optional('variable', 'string', 'What is compared, usually a {key}.'),
      ...names.map((name, at) => optional(name, 'string', `The value that picks child ${at + 1}.`)),
    ],
    interrupts: true,
    passesSkip: (children) => children.some(Boolean),
    rules: switching,
  });
}

export const BRANCHES: readonly BtcppNodeType[] = [
  control('IfThenElse', {
    description: 'Runs its first child once to choose a branch, and then stays with that branch.',
    childRoles: ['if', 'then', 'else'],
    resumes: 'running',
    ...CONDITIONAL,
    rules: ifThenElse,
  }),
  control('WhileDoElse', {
    description: 'Runs its first child every time to choose a branch, halting the other.',
    childRoles: ['while', 'do', 'else'],
    ...CONDITIONAL,
    interrupts: true,
    neverHaltsFirstChild: true,
    rules: whileDoElse,
  }),
  ...[2, 3, 4, 5, 6].map(switchOf),
];
