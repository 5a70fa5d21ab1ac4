import { describe, expect, test } from 'vitest';
import { runScenario } from '../debugger/scenarios/judge.ts';
import { finish } from '../debugger/scenarios/replay.ts';
import { compare, node, projectOf } from '../dialects/beehave/testing/build.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { allNodes } from '../model/lookup.ts';
import type { Json, Project } from '../model/project.ts';
import { example } from '../simulation/testing/play.ts';
import { coveringScenarios } from './cover.ts';
import { Exploration } from './exploration.ts';
import { findWay, routeBreaking } from './route.ts';
import { exploredFor } from './testing/explored.ts';
import { Walker } from './walker.ts';

/** Ample, since each of these is settled long before. */
const SECONDS = 30;

function explored(project: Project): Exploration {
  const exploration = new Exploration(project, dialectOf(project));
  finish(exploration.work(SECONDS));
  return exploration;
}

const wayTo = (project: Project, name = 'Goal') =>
  finish(
    findWay(
      project,
      dialectOf(project),
      allNodes(project).find(({ node }) => node.name === name)!.node.id,
      undefined,
      SECONDS,
    ),
  );

const script = (...lines: string[]) =>
  rootOf(lines.map((line) => line.replace(/^ +/, (indent) => '\t'.repeat(indent.length))).join('\n'));

describe('the way to a node', () => {
  test.each([
    ['Nothing needs to happen', script('sequence Aim Goal')],
    [
      'SeesEnemy fails, HasBombs fails, then 3 s pass',
      script('fallback', ' SeesEnemy', ' HasBombs', ' sequence Wait(3.0) Goal'),
    ],
    [
      'CanSee fails, then 1 s pass',
      script('fallback', ' CanSee', ' while', '  not CanSee', '  sequence Wait(1.0) Fail', ' Goal'),
    ],
    ['hp is 29', { ...script('sequence @check("hp < 30") Goal'), blackboard: [{ key: 'hp', value: 100 }] }],
    ['hp is 1, Heal sets hp to 9', script('sequence @check("hp == 1") Heal @check("hp == 9") Goal')],
    ['x is 5', script('sequence @check("x * 2 == 10") Goal')],
    ['foe is {"kind":"boss"}', script('sequence @check("foe.kind == \'boss\'") Goal')],
    ['foe is {"kind":"boss"}', script('sequence @set("foe.hp", "1") @check("foe.kind == \'boss\'") Goal')],
    [
      'x is 5',
      mainOf('<Sequence><Script code="MAX := 5"/><ScriptCondition code="x == MAX"/><Goal/></Sequence>'),
    ],
    ['Random picks Goal', script('random(999, 1) Aim Goal')],
    [
      'Space is pressed, then 1 s pass, then Space is released',
      script('sequence HoldKey("Space", 1.0) Goal'),
    ],
    ['600 s pass', script('sequence Wait(600.0) Goal')],
    ['A fails, B fails, C fails, D fails', script('fallback', ' race A B C D', ' Goal')],
    [
      'mode is "dock"',
      mainOf('<Switch2 variable="{mode}" case_1="idle" case_2="dock"><A/><Goal/><B/></Switch2>'),
    ],
    [
      'on is true',
      mainOf(
        '<Sequence><ScriptCondition code="on"/><Goal/><SetBlackboard output_key="on" value="0"/></Sequence>',
      ),
    ],
    ['Drive fails', mainOf('<RecoveryNode><Drive/><Goal/></RecoveryNode>')],
    ['hp is 3', projectOf(node('sequence', {}, compare('get_value("hp")', 2, '2'), 'Goal'))],
  ])('%s', (story, project) => expect(wayTo(project)).toMatchObject({ route: { story } }));

  test('needs no set-up for a missing tree or a control of the user’s own', () => {
    for (const project of [script('fallback', ' tree("Gone")', ' Goal'), mainOf('<Mine><A/><Goal/></Mine>')])
      expect(wayTo(project).verdict).toBe('reached');
  });
});

test.each([
  [
    'Check hp > 50, which comes before, never succeeds, given Check hp < 30.',
    script('sequence @check("hp < 30") @check("hp > 50") Goal'),
  ],
  [
    'Timeout 10 seconds always ends before Wait 20 seconds does.',
    script('@timeout(10.0)', ' sequence Aim Wait(20.0) Goal'),
  ],
  [
    'Check a == 2, which comes before, never succeeds, given Check a == 1.',
    script('sequence', ' @check("a == 1")', ' @timeout(1.0)', '  sequence @check("a == 2") Goal'),
  ],
  [
    'Timeout 1 second always ends before Wait 2 seconds does.',
    script('@timeout(1.0)', ' @timeout(9.0)', '  sequence Wait(2.0) Goal'),
  ],
  [
    'Wait 2 seconds, which comes before, never succeeds as part of Race.',
    script('race', ' Wait(1.0)', ' sequence Wait(2.0) Goal'),
  ],
  [
    'Check k < 5, which comes before, never succeeds, given Check k < 11 and Check k < 16.',
    script(
      '@reactiveFallback',
      ' @reactiveSequence',
      '  @check("k < 11")',
      '  sequence',
      '   @check("k < 16")',
      '   mute Aim',
      ' sequence @check("k < 5") Goal',
    ),
  ],
  ["Check 1 < 'a', which comes before, always faults.", script('fallback @check("1 < \'a\'") Goal')],
  ['Wait 1 second, which comes before, never fails.', script('fallback Wait(1.0) Goal')],
  ['Repeat for ever, which comes before, never succeeds.', script('sequence', ' repeat Aim', ' Goal')],
  ['Random never picks it: its weight is 0.', script('random(1, 0) Aim Goal')],
  ['Nothing in Root runs the tree Spare.', projectFromScript('tree("Root")\n\tAim\ntree("Spare")\n\tGoal')],
  [
    'Timeout msec=1000 always ends before Sleep msec=2000 does.',
    mainOf('<Timeout msec="1000"><Sequence><A/><Sleep msec="2000"/><Goal/></Sequence></Timeout>'),
  ],
  [
    'Time Limiter wait_time=0.5 always ends before Delayer wait_time=1.0 gets to it.',
    projectOf(node('time_limiter', { wait_time: '0.5' }, node('delayer', { wait_time: '1.0' }, 'Goal'))),
  ],
])('dead: %s', (reason, project) => expect(wayTo(project)).toEqual({ verdict: 'never', reason }));

describe('what can happen is never proved impossible', () => {
  const checking = (test: string) => script(`sequence @check("${test}") Goal`);
  const keys = (value: Json) => ['a', 'b'].map((key) => ({ key, value }));

  test.each([
    ['arithmetic', checking('x * x == 1369')],
    ['a true value that is not true', checking('x && x != true')],
    ['a false value that is not 0', checking('!x && x != 0 && x != null')],
    ['keys that start alike', { ...checking('a && b && a != b'), blackboard: keys({}) }],
    ['keys that start as booleans', { ...checking('a < b'), blackboard: keys(false) }],
    ['very large numbers', checking('a > 1e17 && b < -1e17')],
    ['a wait longer than any run', script('sequence Wait(2000.0) Goal')],
    [
      'a write that takes the type of the old value',
      mainOf(
        '<Sequence><SetBlackboard output_key="m" value="2"/><ScriptCondition code="m"/><Goal/></Sequence>',
      ),
    ],
  ])('%s', (_, project) => expect(exploredFor(project, 2).report().never).toEqual([]));

  test('a fraction in a port of whole numbers', () => {
    const check = '<BlackboardCheckInt value_A="{n}" value_B="1"><Goal/></BlackboardCheckInt>';
    const rules = [{ name: 'Rule', never: "succeeded('Goal') && n > 1" }];
    const project = {
      ...mainOf(check, { version: 3 }),
      rules,
      tasks: [{ name: 'Goal', kind: 'condition', parameters: [] } as const],
    };
    expect(exploredFor(project, 2).report().rules[0]!.verdict).not.toBe('holds');
  });
});

test('many guards on a few keys are all passed', () => {
  const behaviours = Array.from(
    { length: 60 },
    (_, at) => ` sequence @check("k${at % 2} < 10") Aim${at} Do${at}`,
  );
  expect(exploredFor(script('fallback', ...behaviours), 1).report().undecided).toEqual([]);
});

test('a walk stops at the deadline', () => {
  const { search, tree } = new Exploration(script('sequence Aim Goal'), dialectOf(script('Aim')))
    .explorers[0]!;
  search.deadline = 0;
  new Walker(search).walkFromStart(new Map([[tree.outline.at(-1)!, 0]]));
  expect(search.found).toBe(0);
});

describe('Guard', () => {
  const rule = { name: 'Fights first', never: "running('Patrol') && !failed('Combat')" };
  const guard = { ...example('guard'), rules: [rule] };
  const resuming = mapNodes(guard, (one) =>
    one.type === 'reactiveFallback' ? { ...one, type: 'fallback' } : one,
  );

  test('is covered, without its world, by a scenario for each character', () => {
    const exploration = explored(guard);
    expect(exploration.report()).toMatchObject({ nodes: 14, reached: 14, rules: [{ verdict: 'holds' }] });
    const scenarios = finish(coveringScenarios(exploration));
    expect(scenarios.map(({ tree }) => tree)).toEqual(['Root', 'Player']);
    for (const scenario of scenarios)
      expect(finish(runScenario(guard, dialectOf(guard), scenario)).failure).toBeUndefined();
  });

  test('breaks its rule in the second tick once its fallback resumes, and so do its scenarios', () => {
    expect(routeBreaking(explored(resuming), rule)).toMatchObject({ tick: 2 });
    const { failure } = finish(runScenario(resuming, dialectOf(guard), guard.scenarios[0]!));
    expect(failure).toMatchObject({
      tick: 2,
      message: expect.stringContaining('"Fights first" was broken by Guard'),
    });
  });
});
