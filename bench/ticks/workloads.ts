import type { TaskName } from './tasks.ts';

export type Shape =
  TaskName | { readonly type: 'sequence' | 'fallback'; readonly children: readonly Shape[] };

export interface Workload {
  readonly tree: Shape;
  readonly mayRun: boolean;
  readonly agents: number;
  /** For how many ticks the contenders' calls are compared. */
  readonly checkedTicks: number;
}

const sequence = (...children: Shape[]): Shape => ({ type: 'sequence', children });
const fallback = (...children: Shape[]): Shape => ({ type: 'fallback', children });

/** Nine nodes, whose result is that of the last. */
const attempt = (last: TaskName): Shape =>
  sequence('IsAlive', fallback('IsDead', 'IsHurt', 'Sense'), fallback('IsFar', last));

export const WIDE_BRANCHES = 27;

/** 1 + 27 × 37 nodes. Only a last child ever ends its parent, so every tick visits them all. */
const WIDE = sequence(
  ...Array.from({ length: WIDE_BRANCHES }, () =>
    fallback(attempt('IsLost'), attempt('IsBuried'), attempt('IsDead'), attempt('PickWaypoint')),
  ),
);

/** 30 nodes. */
const ENEMY = sequence(
  'Sense',
  fallback(
    sequence('IsHurt', fallback(sequence('HasCover', 'Hide'), 'Flee'), 'Heal'),
    sequence(
      'HasTarget',
      fallback(
        sequence('IsNear', 'Strike'),
        sequence(fallback('HasAmmo', 'Reload'), 'Aim', 'Shoot'),
        'Chase',
      ),
    ),
    sequence('HearsNoise', 'Search'),
    sequence('Walk', 'Rest'),
  ),
);

export const WORKLOADS = {
  wide: { tree: WIDE, mayRun: false, agents: 1, checkedTicks: 100 },
  crowd: { tree: ENEMY, mayRun: true, agents: 10_000, checkedTicks: 30 },
} as const satisfies Record<string, Workload>;

export type WorkloadName = keyof typeof WORKLOADS;

/** Builds an engine's own form of a tree, from the leaves up. */
export function foldShape<Node>(
  shape: Shape,
  task: (name: TaskName) => Node,
  composite: (type: 'sequence' | 'fallback', children: Node[]) => Node,
): Node {
  if (typeof shape === 'string') return task(shape);
  return composite(
    shape.type,
    shape.children.map((child) => foldShape(child, task, composite)),
  );
}
