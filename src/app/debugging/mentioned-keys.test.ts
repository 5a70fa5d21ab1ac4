import { expect, test } from 'vitest';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { keyUses } from '../../model/keys.ts';
import { mentionedKeys } from './mentioned-keys.ts';

const keysOf = (project) => [...mentionedKeys(project, dialectOf(project), project.trees[0])];
const serve = (body: string) => `<BehaviorTree ID="Serve">${body}</BehaviorTree>`;

test('a subtree’s keys go by the scope that owns them, in each call', () => {
  const calls = '<SubTree ID="Serve" to="{table}" speed="2"/><SubTree ID="Serve" _autoremap="true"/>';
  const more = serve('<Pour into="{cups}" at="{to}" log="{@log}" own="{_own}"/>');
  expect(keysOf(mainOf(`<Sequence>${calls}</Sequence>`, { more }))).toEqual([
    'table',
    'Serve › cups',
    'log',
    'Serve › _own',
    'Serve › speed',
    'cups',
    'to',
    'Serve 2 › _own',
  ]);
});

test('in version 3, an "@" is part of the name', () => {
  const [three, four] = ([3, 4] as const).map((version) => mainOf('<Go to="{@k}"/>', { version }));
  expect([keysOf(three), keysOf(four)]).toEqual([['@k'], ['k']]);
  expect([...keyUses({ ...four!, settings: three!.settings }, dialectOf(three!)).keys()]).toEqual(['@k']);
  expect([...keyUses(four!, dialectOf(four!)).keys()]).toEqual(['k']);
});

test.each([
  ['calls itself', '<Sequence><Pour into="{cups}"/><SubTree ID="Serve"/></Sequence>', ['a', 'cups']],
  ['is empty', '', ['a']],
])('keys are listed though a subtree %s', (_, body, keys) => {
  expect(keysOf(mainOf('<SubTree ID="Serve" b="{a}"/>', { more: serve(body) }))).toEqual(keys);
});

test('a local is not a key of the agent', () => {
  const project = rootOf('A($target, $spot)');
  const trees = [{ ...project.trees[0], locals: [{ key: 'spot', value: 0 }] }];
  const behaviours = [{ task: 'A', kind: 'expression', expression: 'spot < hp' }];
  expect(keysOf({ ...project, trees, behaviours })).toEqual(['target', 'hp']);
});

test('the keys of stubs are listed too', () => {
  const behaviours = [
    { task: 'A', kind: 'expression', expression: 'hp.now < 3', writes: [{ key: 'ammo', value: 6 }] },
  ];
  expect(keysOf({ ...rootOf('A($target)'), behaviours })).toEqual(['target', 'ammo', 'hp']);
});
