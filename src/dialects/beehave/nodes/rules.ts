import type { Instance } from '../../../engine/outline.ts';
import type { TaskWithHalt } from '../../../engine/task.ts';
import type { Project } from '../../../model/project.ts';
import type { Built } from '../properties.ts';
import type { Rules } from '../run/running-node.ts';
import { COMPOSITES } from './composites.ts';
import { DECORATORS } from './decorators.ts';
import { LEAVES } from './leaves.ts';
import { simpleParallel } from './parallel.ts';
import { RANDOM_COMPOSITES } from './random.ts';

/** What one node's rules are made from. */
export interface Blueprint {
  readonly project: Project;
  readonly instance: Instance;
  readonly built: Built;
  readonly taskNamed: (name: string) => TaskWithHalt<unknown>;
  /** Frames from one tick of the tree to the next. */
  readonly tickRate: number;
}

/** By node type. */
export type RuleBook = Readonly<Record<string, (blueprint: Blueprint) => Rules>>;

const RULES: RuleBook = {
  ...COMPOSITES,
  ...RANDOM_COMPOSITES,
  simple_parallel: simpleParallel,
  ...DECORATORS,
  ...LEAVES,
};

export function rulesOf(blueprint: Blueprint): Rules {
  return RULES[blueprint.instance.type.type]!(blueprint);
}
