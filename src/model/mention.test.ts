import { expect, it } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { setNodeFields } from './edits/update.ts';
import { locate } from './lookup.ts';
import { landmarkOf, mentionOf } from './mention.ts';
import { idOf } from './testing/shape.ts';

it('names a leaf by its arguments, unless it has a label', () => {
  const { root } = rootOf(`sequence\n\tWait(2.0)\n\tSay("${'a'.repeat(40)}")\n\tIdle`).trees[0]!;
  const nodes = [root!, ...root!.children, { ...root!.children[0]!, label: 'Pause' }];
  expect(nodes.map((node) => mentionOf(node, core))).toEqual([
    'Sequence',
    'Wait 2 seconds',
    `Say "${'a'.repeat(31)}…`,
    'Idle',
    'Pause',
  ]);
});

it('places a node by the nearest label above it', () => {
  const plain = rootOf('sequence\n\tfallback A B');
  const labelled = setNodeFields(plain, idOf(plain, 'sequence'), { label: 'Phase 1' });
  const landmarks = [plain, labelled].map((project) => landmarkOf(locate(project, idOf(project, 'B'))!));
  expect(landmarks).toEqual([undefined, 'Phase 1']);
});
