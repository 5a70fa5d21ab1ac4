import { projectFromScript } from '../../dialects/core/testing/script.ts';

export const TEN_MINUTES = 10 * 60 * 60;

const sequenceOf = (leaf: string, count: number) =>
  projectFromScript(`tree("Root")\n\tsequence${`\n\t\t${leaf}`.repeat(count)}`);

/** A tree whose every node is visited in every tick. */
export const busyTree = (nodes: number) => sequenceOf('Work', nodes - 1);

export const writingTree = (writes: number) => ({
  ...sequenceOf('@set("n", "n + 0.1")', writes),
  blackboard: [{ key: 'n', value: 0 }],
});
