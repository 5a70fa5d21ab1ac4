import type { Project } from '../../../model/project.ts';
import { runBlockers, validate } from '../../../model/validate.ts';
import { Play } from '../../../simulation/testing/play.ts';
import { traceRun } from '../../../simulation/trace.ts';
import { btcpp } from '../dialect.ts';
import { type Setup, mainOf, ticksOf } from '../testing/xml-project.ts';
import { describe, expect, test } from 'vitest';

function expectTicks(body: string, setup: Setup, expected: string) {
  const ticks = expected.split(' | ');
  expect(ticksOf(mainOf(body, setup), ticks.length)).toEqual(ticks);
}

function boardAfter(body: string, setup: Setup, ticks = 1) {
  const play = new Play(mainOf(body, setup));
  play.ticks(ticks);
  expect(play.faults).toEqual([]);
  return Object.fromEntries(play.simulation.blackboards()[0]!);
}

const tree = (id: string, body: string) => `<BehaviorTree ID="${id}">${body}</BehaviorTree>`;

describe('timers, at four ticks a second', () => {
  test.each([
    ['<Sleep msec="500"/>', {}, 'R | R | S | R'],
    ['<Sleep msec="0"/>', {}, 'S'],
    [
      '<ReactiveSequence><C/><Sleep msec="500"/></ReactiveSequence>',
      { C: 'SFSSS' },
      'C R | C F | C R | C R | C S',
    ],
    // The expiry's wake-up is still pending after the failure, and buys the next tick a second pass.
    ['<Timeout msec="500"><A/></Timeout>', { A: 'R' }, 'A R | A R | !A F | A A R'],
    ['<Timeout msec="500"><A/></Timeout>', { A: 'RS' }, 'A R | A S | A R | A S'],
    ['<Timeout msec="0"><A/></Timeout>', { A: 'R' }, 'A R | A R | A R'],
    ['<Delay delay_msec="500"><A/></Delay>', { A: 'RS' }, 'R | R | A A S | R | R'],
    ['<Parallel><Sleep msec="250"/><A/></Parallel>', { A: 'R' }, 'A R | A A R | A R'],
    [
      '<PipelineSequence><RateController hz="2"><P/></RateController><F/></PipelineSequence>',
      { F: 'R' },
      'P F R | F R | P F R | F R | P F R',
    ],
    [
      '<ReactiveSequence><RateController hz="1"><P/></RateController><F/></ReactiveSequence>',
      { F: 'R' },
      'P F R | P F R',
    ],
  ])('%s', (body, stubs, expected) => expectTicks(body, { stubs }, expected));

  test('a timeout halts its child at expiry, before anything is ticked', () => {
    const body =
      '<ReactiveSequence><ScriptCondition code="!halted"/><Timeout msec="250"><A _onHalted="halted = true"/></Timeout></ReactiveSequence>';
    const play = new Play(mainOf(body, { stubs: { A: 'R' }, keys: { halted: false } }), { dt: 0.25 });
    expect(play.ticks(2)).toBe('RF');
    expect(play.count('F Main.2')).toBe(1);
  });
});

describe('leaves and entries', () => {
  test('a condition runs again where an action repeats its result', () => {
    const stubs = { B: 'R' };
    expectTicks('<PipelineSequence><A/><B/></PipelineSequence>', { stubs }, 'A B R | B R');
    expectTicks('<PipelineSequence><Condition ID="A"/><B/></PipelineSequence>', { stubs }, 'A B R | A B R');
  });

  test.each([
    ['<SkipUnlessUpdated entry="k"><AlwaysSuccess/></SkipUnlessUpdated>', 'SKSK'],
    ['<WaitValueUpdate entry="{k}"><AlwaysSuccess/></WaitValueUpdate>', 'SRSR'],
    ['<WasEntryUpdated entry="k"/>', 'SFSF'],
  ])('%s notices a write of an equal value', (body, results) => {
    const play = new Play(mainOf(body, { keys: { k: 1 } }));
    expect(play.ticks(2) + play.write('k', 1).ticks(2)).toBe(results);
  });

  test('a loop uses up a queue on the blackboard', () => {
    const body = '<LoopInt queue="{q}" value="{v}"><Script code="sum += v"/></LoopInt>';
    expect(boardAfter(body, { keys: { q: [1, 2, 3], sum: 0 } }, 4)).toEqual({ q: [], sum: 6, v: 3 });
  });

  test('each call of a subtree has its own scope, and unsets only its own keys', () => {
    const more = tree(
      'T',
      '<Sequence><Script code="n += 1; out := n; gone := 1"/><UnsetBlackboard key="gone"/><UnsetBlackboard key="out"/></Sequence>',
    );
    const body = '<Sequence><SubTree ID="T" n="1" out="{a}"/><SubTree ID="T" n="5" out="{b}"/></Sequence>';
    expect(boardAfter(body, { more }, 2)).toEqual({ a: 3, b: 7, 'T › n': 3, 'T 2 › n': 7 });
  });

  test('an unset entry is gone although a port names it', () => {
    const after = (code: string) =>
      `<Sequence><UnsetBlackboard key="k"/><Script code="${code}"/><Sleep msec="{k}" _skipIf="true"/></Sequence>`;
    expect(ticksOf(mainOf(after('k = 2')), 1)[0]).toContain('k is not on the blackboard');
    expect(boardAfter(after("k := 'x'"))).toEqual({ k: 'x' });
  });

  test("a subtree gets its model's defaults, and sees enums", () => {
    const more = `${tree('T', '<Script code="@x := n + RED"/>')}<TreeNodesModel><SubTree ID="T"><input_port name="n" default="4"/></SubTree></TreeNodesModel>`;
    expect(boardAfter('<SubTree ID="T"/>', { more, keys: { RED: 1 } }).x).toBe(5);
  });

  test.each([
    [4, 'B S'],
    [3, 'C S'],
  ] as const)('a Switch whose case is an enum, in version %i, gives %s', (version, ticks) => {
    const body = '<Switch2 variable="{m}" case_1="RED" case_2="BLUE"><A/><B/><C/></Switch2>';
    expectTicks(body, { version, keys: { m: 2, RED: 1, BLUE: 2 } }, ticks);
  });

  test('a tree from a file that is not open is a stub', () => {
    expectTicks('<SubTree ID="Elsewhere"/>', { stubs: { Elsewhere: 'RF' } }, 'Elsewhere R | Elsewhere F');
  });
});

describe('Nav2', () => {
  test.each([
    ['<NonblockingSequence><A/><B/></NonblockingSequence>', { A: 'RS', B: 'RRS' }, 'A B R | A B R | B S'],
    [
      '<PersistentSequence current_child_idx="{at}"><A/><B/></PersistentSequence>',
      { B: 'RS' },
      'B R | B S | A B R',
    ],
    [
      '<PipelineSequence><SingleTrigger><A/></SingleTrigger><B/></PipelineSequence>',
      { B: 'R' },
      'A B R | !B F | A B R',
    ],
    [
      '<PipelineSequence><DistanceController><P/></DistanceController><F/></PipelineSequence>',
      { F: 'R', DistanceController: 'FS' },
      'P F R | F R | P F R',
    ],
    [
      '<PathLongerOnApproach><A/></PathLongerOnApproach>',
      { PathLongerOnApproach: 'SF', A: 'RF' },
      'S | A R | A F',
    ],
    ['<PauseResumeController><A/><B/></PauseResumeController>', { A: 'RS' }, 'A R | A S'],
  ])('%s', (body, stubs, expected) => expectTicks(body, { stubs, keys: { at: 1 } }, expected));

  test('a node that depends on ROS says once that it is a stub', () => {
    const run = traceRun(mainOf('<GoalUpdater><A/></GoalUpdater>'), btcpp);
    expect(run.next().value.logs).toMatchObject([
      { level: 'warning', text: expect.stringContaining('is a stub') },
    ]);
    expect(run.next().value.logs).toEqual([]);
  });
});

describe("the user's own controls", () => {
  const project = mainOf('<Sequence><A/><Twice num_cycles="2"><B/></Twice></Sequence>');
  const actingLike = (type: string): Project => ({
    ...project,
    behaviours: [{ task: 'Twice', kind: 'actsLike', type }],
  });

  test('run as what they act like, with their own ports', () => {
    expect(ticksOf(actingLike('Repeat'), 1)).toEqual(['A B B S']);
  });

  test.each([
    project,
    actingLike('RecoveryNode'),
    actingLike('Sleep'),
    actingLike('Nonsense'),
    actingLike('Delay'),
  ])('otherwise the run cannot start', (unknown) => {
    expect(runBlockers(unknown, btcpp, validate(unknown, btcpp))).toMatchObject([{ code: 'no-stand-in' }]);
  });
});

describe('version 3', () => {
  test.each([
    ['<ReactiveSequence><C/><Repeat num_cycles="2"><A/></Repeat></ReactiveSequence>', {}, 'C A A S'],
    [
      '<ReactiveSequence><C/><SequenceStar><A/><B/></SequenceStar></ReactiveSequence>',
      { C: 'SFS', B: 'R' },
      'C A B R | C !B F | C A B R',
    ],
    ['<SequenceStar><A/><B/></SequenceStar>', { B: 'FS' }, 'A B F | B S'],
    ['<Parallel success_threshold="1"><A/><B/></Parallel>', { A: 'R' }, 'A B !A S'],
    ['<RetryUntilSuccesful num_attempts="2"><A/></RetryUntilSuccesful>', { A: 'F' }, 'A A F'],
    ['<BlackboardCheckInt value_A="{k}" value_B="1"><A/></BlackboardCheckInt>', {}, 'A S'],
    [
      '<BlackboardCheckString value_A="{none}" value_B="" return_on_mismatch="SUCCESS"><A/></BlackboardCheckString>',
      {},
      'S',
    ],
    ['<RoundRobin><A/><B/></RoundRobin>', {}, 'A S | B S | A S'],
    ['<A _skipIf="true"/>', {}, 'A S'],
    ['<Parallel threshold="1"><A/><B/></Parallel>', { A: 'R' }, 'A B !A S'],
    ['<Parallel threshold="1"><A/><B/></Parallel>', { A: 'F' }, 'A B S'],
    ['<Parallel><A/></Parallel>', {}, '[Parallel: success_threshold needs a value.] F'],
    ['<Sequence><Sleep seconds="2"/><A/></Sequence>', { Sleep: 'RS' }, 'Sleep R | Sleep A S'],
    [
      '<RecoveryNode number_of_retries="{k}"><A/><SetBlackboard output_key="k" value="3"/></RecoveryNode>',
      { A: 'F' },
      'A A F | A A F',
    ],
    [
      '<ReactiveSequence><C/><Timeout msec="500"><A/></Timeout></ReactiveSequence>',
      { C: 'SFSSSS', A: 'R' },
      'C A R | C !A F | C A R | C A R | C A R | C A R',
    ],
  ])('%s', (body, stubs, expected) => expectTicks(body, { version: 3, stubs, keys: { k: '1' } }, expected));

  test.each(['<WhileDoElse><A/><B/></WhileDoElse>', '<SubTree ID="T" n="{k}"/>', '<SubTree ID="T" n="2"/>'])(
    '%s throws',
    (body) => {
      const more = tree('T', '<Repeat num_cycles="{n}"><A/></Repeat>');
      expect(ticksOf(mainOf(body, { version: 3, more, keys: { k: 1 } }), 1)[0]).toMatch(/^\[.*\] F$/);
    },
  );

  test.each([
    ['<SubTree ID="T" p="k"/>', { k: 'v' }],
    ['<SubTree ID="T" __shared_blackboard="true"/>', { p: 'v' }],
    ['<SubTreePlus ID="T" __autoremap="true"/>', { p: 'v' }],
    ['<SubTreePlus ID="T" p="k"/>', { 'T › p': 'v' }],
  ])('%s', (body, board) => {
    expect(
      boardAfter(body, { version: 3, more: tree('T', '<SetBlackboard output_key="p" value="v"/>') }),
    ).toEqual(board);
  });
});

describe('a tick that cannot go on', () => {
  test.each([
    [
      '<Sequence><Repeat name="Culprit" num_cycles="-1"><Repeat num_cycles="3"><A/></Repeat></Repeat></Sequence>',
      4,
    ],
    [
      '<ReactiveSequence><Repeat name="Culprit" num_cycles="2"><A/></Repeat><Repeat num_cycles="2"><B/></Repeat></ReactiveSequence>',
      4,
    ],
    [
      '<Inverter><RetryUntilSuccessful name="Culprit" num_attempts="-1"><AlwaysFailure/></RetryUntilSuccessful></Inverter>',
      3,
    ],
    ['<RecoveryNode name="Culprit" number_of_retries="2000000000"><AlwaysFailure/><A/></RecoveryNode>', 4],
  ] as const)('%s stops at the cap, naming the node', (body, version) => {
    const play = new Play(mainOf(body, { version }));
    expect(play.ticks(1)).toBe('F');
    expect(play.faults).toEqual([
      expect.stringMatching(/^Culprit: The tick was stopped after going round 10,000 times/),
    ]);
  });

  test('a long loop with an end is not cut short', () => {
    expect(
      boardAfter('<Repeat num_cycles="5000"><Script code="n += 1"/></Repeat>', { keys: { n: 0 } }),
    ).toEqual({ n: 5000 });
  });

  test('a script error halts what runs, and no fallback or decorator hides it', () => {
    const body =
      '<Parallel><A/><ForceSuccess><Fallback><Script code="x = 1"/><B/></Fallback></ForceSuccess></Parallel>';
    for (const tick of ticksOf(mainOf(body, { stubs: { A: 'R' } }), 2))
      expect(tick).toMatch(/^A !A \[Script: In code: x is not on the blackboard.*\] F$/);
  });

  test('an error in _onHalted still lets the other nodes be halted', () => {
    const body = '<Parallel success_count="1"><A _onHalted="x = 1"/><B/><C/></Parallel>';
    expect(ticksOf(mainOf(body, { stubs: { A: 'R', B: 'R' } }), 1)[0]).toMatch(
      /^A B C !A !B \[A: In _onHalted.*\] F$/,
    );
  });
});
