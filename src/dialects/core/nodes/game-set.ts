import type { RunnableNodeSet } from '../../../engine/node-logic.ts';
import { BASIC_RULES } from './basics.ts';
import { BLACKBOARD_RULES } from './blackboard.ts';
import { CALL_RULES } from './calls.ts';
import { CHOICE_RULES } from './choices.ts';
import { COMPOSITE_RULES } from './composites.ts';
import { DECORATOR_RULES } from './decorators.ts';
import { INPUT_RULES } from './input.ts';
import { withTitle } from './record.ts';

const RULES = [
  COMPOSITE_RULES,
  DECORATOR_RULES,
  CHOICE_RULES,
  CALL_RULES,
  BLACKBOARD_RULES,
  BASIC_RULES,
  INPUT_RULES,
].flat();

/** The core nodes without the fields that only the editor reads: all that a game needs. */
export const gameNodes: RunnableNodeSet = {
  id: 'core',
  title: 'Core',
  nodeTypes: new Map(RULES.map((rules) => [rules.type, { ...withTitle(rules), description: '', group: '' }])),
  defaultEntry: 'Root',
};
