// The tree that both pages show. A tick visits every node, and changes the status of 36% of them.

interface FileNode {
  readonly type: string;
  readonly name?: string;
  readonly children?: readonly FileNode[];
}

const SQUAD_NODES = 50;
const UNITS_A_SQUAD = 9;
const UNIT_NODES = 5;

function many<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A task that has the same surroundings at every size. */
export const LANDMARK = 'Aim_1_4';

/** The text of a project file with this many nodes, a multiple of 50. */
export function projectText(nodes: number): string {
  const behaviours: object[] = [];
  const task = (name: string): FileNode => ({ type: 'task', name });
  const unit = (id: string): FileNode => {
    behaviours.push({ task: `Fire_${id}`, kind: 'pattern', results: 'SF' });
    const children = ['Look', 'Aim', 'Fire'].map((verb) => task(`${verb}_${id}`));
    return { type: 'mute', children: [{ type: 'sequence', children }] };
  };
  const squads = many(nodes / SQUAD_NODES, (squad): FileNode => {
    // The first squad leaves room for the root.
    const spare = SQUAD_NODES - 1 - UNITS_A_SQUAD * UNIT_NODES - Number(squad === 0);
    const units = many(UNITS_A_SQUAD, (position) => unit(`${squad}_${position}`));
    const rest = many(spare, (position) => task(`Rest_${squad}_${position}`));
    return { type: 'sequence', children: [...units, ...rest] };
  });
  const trees = [{ name: 'Root', root: { type: 'sequence', children: squads } }];
  return JSON.stringify({ format: 'tickwood', version: 1, trees, behaviours });
}

export const CROWD = { nodes: 5000, trees: 300, keys: 500, breakpoints: 500 } as const;

/** All of `CROWD` at once. The tree "Marked" has a node for each breakpoint, and each small tree has a problem. */
export function crowdedProjectText(): string {
  const project = JSON.parse(projectText(CROWD.nodes)) as { trees: object[] };
  const marked = { type: 'sequence', children: many(CROWD.breakpoints - 1, () => ({ type: 'succeed' })) };
  const small = many(CROWD.trees - 2, (index) => ({ name: `Small_${index}`, root: { type: 'sequence' } }));
  return JSON.stringify({
    ...project,
    trees: [...project.trees, { name: 'Marked', root: marked }, ...small],
    blackboard: many(CROWD.keys, (index) => ({ key: `key_${index}`, value: index })),
  });
}
