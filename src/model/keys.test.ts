import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { disabling, rootOf } from '../dialects/core/testing/rig.ts';
import { keyUses } from './keys.ts';

test('arguments, expressions and written keys are uses, also where they do not run', () => {
  const body = 'sequence\n\tGo($n, $n)\n\t@set("n", "n + foe.hp")\n\t@check("broken = 1")';
  const project = disabling(rootOf(body), 'Go');
  const tree = { ...project.trees[0]!, loose: [rootOf('Wait($__proto__)').trees[0]!.root!] };
  tree.loose[0] = { ...tree.loose[0]!, id: 'loose' as typeof tree.id };
  const uses = [...keyUses({ ...project, trees: [tree] }, core)].map(
    ([key, all]) =>
      `${key}: ${all.map(({ located, access }) => `${located.node.type} ${access}s`).join(', ')}`,
  );
  expect(uses).toEqual(['n: task reads, set reads, set writes', 'foe: set reads', '__proto__: wait reads']);
});
