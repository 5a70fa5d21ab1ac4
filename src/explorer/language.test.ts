import { expect, test } from 'vitest';
import { finish } from '../debugger/scenarios/replay.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { allNodes } from '../model/lookup.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { example } from '../simulation/testing/play.ts';
import { findWay } from './route.ts';
import { exploredFor } from './testing/explored.ts';
import { call, core, finished, withSubtree } from './testing/small-trees.ts';

const task = (name: string): TreeNode => ({ ...core('task')(), name });
const check = (test: string) => core('check', test)();
const [sequence, fallback, goal] = [core('sequence'), core('fallback'), task('Goal')];

/** It has the keys and the condition of `finished`, and `inner` as the tree that `call` runs. */
const projectOf = (root: TreeNode, inner = task('A')): Project => ({
  ...finished(withSubtree(root, inner), [0, 0]),
  rules: [],
});

function wayTo(project: Project) {
  const { id } = allNodes(project).find(({ node }) => node.name === 'Goal')!.node;
  return finish(findWay(project, dialectOf(project), id, undefined, 30));
}

test.each([
  ['noise is sent', projectOf(sequence(core('on', 'noise')(), goal))],
  ['noise is sent with 7', projectOf(sequence(core('on', 'noise', 'n')(), check('n == 7'), goal))],
  [
    'noise is sent with {"loud":4}',
    projectOf(sequence(core('on', 'noise', 'heard')(), check('heard.loud == 4'), goal)),
  ],
  ['mood is "b"', projectOf(core('switch', 'mood', 'a', 'b')(task('A'), goal))],
  ['mood is null', projectOf(core('switch', 'mood', 'a', 'b')(task('A'), task('B'), goal))],
  ['n is 6', projectOf(core('utility', '5', 'n')(core('running')(), goal))],
  ['foes is [{"hp":3}]', projectOf(core('forEach', 'foe', 'foes')(sequence(check('foe.hp == 3'), goal)))],
  ['at is {"x":9,"y":9}', projectOf(sequence(check('distance(at, vec(9, 9)) < 1'), goal))],
  ['5 s pass', projectOf(sequence(core('waitUntil', 'now() > 5')(), goal))],
  ['random() gives 0.99', projectOf(sequence(check('random() > 0.99'), goal))],
  ['n is 2', projectOf(call({ key: 'n' }), sequence(check('p == 2'), goal))],
  ['A sets Sub’s own to 2', projectOf(call(), sequence(task('A'), check('own == 2'), goal))],
  [
    'count is 1, C sets count to 2',
    {
      ...projectOf(sequence(check('count == 1'), task('C'), check('count == 2'), goal)),
      tasks: [{ name: 'C', kind: 'condition', parameters: [], writes: ['count'] } as const],
    },
  ],
  [
    'mode is "go"',
    mainOf(
      `<Sequence><Script code="mode := 'stop'" _skipIf="mode == 'go'"/><Goal _while="mode == 'go'"/></Sequence>`,
    ),
  ],
  ['n is 3', mainOf('<Fallback><Goal _failureIf="n != 3"/><A/></Fallback>')],
])('the way to a node: %s', (story, project) => expect(wayTo(project)).toMatchObject({ route: { story } }));

test.each([
  ['Switch n never picks it.', projectOf(core('switch', 'n', { int: 1 }, { int: 1 })(task('A'), goal))],
  ['Utility never picks it.', projectOf(core('utility', '1', 'n ? 0 : -1')(task('A'), goal))],
  [
    'On noise, which comes before, never succeeds',
    projectOf(fallback(core('on', 'noise')(), sequence(core('on', 'noise')(), goal))),
  ],
  ['Check p == 2, which comes before, never succeeds', projectOf(call(), sequence(check('p == 2'), goal))],
  [
    'Check p != q, which comes before, never succeeds',
    projectOf(call({ key: 'n' }, { key: 'n' }), sequence(check('p != q'), goal)),
  ],
  ["Check mood == 'c', which comes before, never succeeds", projectOf(sequence(check("mood == 'c'"), goal))],
])('dead: %s', (reason, project) =>
  expect(wayTo(project)).toEqual({ verdict: 'never', reason: expect.stringContaining(reason) }),
);

test('what one use of a tree cannot do is not held against another', () => {
  const root = sequence(
    core('mute')(call({ key: 'n' }, { key: 'n' })),
    call({ key: 'n' }, { key: 'm' }),
    goal,
  );
  expect(exploredFor(projectOf(root, check('p != q')), 2).report()).toMatchObject({
    never: [],
    undecided: [],
  });
});

test.each([
  ['goal - me', 'distance(way, vec(0, 0, 0)) > 7'],
  ['(goal - me) * speed', 'way.x > 0'],
])('vectors are found for which %s makes %s', (value, wanted) => {
  const project = projectOf(sequence(core('set', 'way', value)(), check(wanted), goal));
  expect(exploredFor(project, 2).report().undecided).toEqual([]);
});

test('Squad is settled', () => {
  expect(exploredFor(example('squad'), 3).report()).toMatchObject({
    never: [],
    undecided: [],
    rules: [{ verdict: 'holds' }],
  });
});
