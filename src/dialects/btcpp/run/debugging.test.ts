import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LaneFlag, flagsAt } from '../../../debugger/lanes.ts';
import { addressOf, eventsOfTick } from '../../../debugger/scan.ts';
import { picture, recorded, stateOf } from '../../../debugger/testing/debug-run.ts';
import { falseClaimsInLastTick } from '../../../debugger/testing/false-claims.ts';
import { explanations } from '../../../debugger/testing/histories.ts';
import { Status } from '../../../engine/status.ts';
import { allNodes } from '../../../model/lookup.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { findErrors, validate } from '../../../model/validate.ts';
import { Play, example } from '../../../simulation/testing/play.ts';
import { disabling, mapNodes } from '../../core/testing/rig.ts';
import { readTraces } from '../../core/testing/traces.ts';
import { btcpp } from '../dialect.ts';
import { mainOf, projectFromXml } from '../testing/xml-project.ts';

type Recording = ReturnType<typeof recorded>['recording'];

const lastFrame = (recording: Recording) => recording.frameAt(recording.endOf(recording.lastTick));

function why(recording: Recording, node: number): string {
  return explanations(recording, recording.endOf(recording.lastTick))[node]!.text;
}

const DIRECTED = readTraces(new URL('../testing/traces-directed.jsonl', import.meta.url)).map(
  ({ source, leaves }) => projectFromXml(source, { stubs: leaves }),
);

describe('skips and reasons', () => {
  test('a skipped node is idle with a mark, in frames and lanes, and says why', () => {
    const body =
      '<Sequence><Inverter _skipIf="level > 20"><A/></Inverter><Inverter><B _skipIf="1"/></Inverter><C/></Sequence>';
    const { recording } = recorded(mainOf(body, { keys: { level: 80 } }), 1);
    const frame = lastFrame(recording);
    expect(picture(frame)).toBe('Sequence:S Inverter:skipped Inverter:skipped B:skipped C:S');
    expect(flagsAt(recording, addressOf(frame.setup, 1)!, 1)).toBe(LaneFlag.Skipped);
    expect([1, 2, 3].map((node) => why(recording, node))).toEqual([
      'Skipped at tick 1, as its _skipIf “level > 20” was true (level was 80).',
      'Not reached: Inverter was skipped, as its _skipIf “level > 20” was true (level was 80).',
      'Skipped at tick 1 because B was skipped (its _skipIf “1” was true).',
    ]);
  });

  test.each([
    [
      '<Sequence _while="n < 1"><Script code="n += 1"/><A/></Sequence>',
      2,
      'Halted at tick 2: Sequence stopped it, as its _while “n < 1” was false (n was 1).',
    ],
    ['<Timeout msec="10"><A/></Timeout>', 1, 'Halted at tick 2: Timeout stopped it, as its time was up.'],
    ['<A _failureIf="n == 0"/>', 0, 'Failed at tick 2, as its _failureIf “n == 0” was true (n was 0).'],
    ['<B path="{n}"/>', 0, 'Succeeded at tick 2: that is what the task returned.'],
    [
      '<Precondition if="n"><A/></Precondition>',
      1,
      'Not reached: Precondition failed, as “n” was false (n was 0).',
    ],
    ['<ScriptCondition code="n += 1; n == 9"/>', 0, 'Failed at tick 2, as “n += 1; n == 9” was false.'],
    [
      '<RetryUntilSuccessful num_attempts="2"><F/></RetryUntilSuccessful>',
      0,
      'Failed at tick 2, as its tries ran out. Before that, F failed.',
    ],
    [
      '<RetryUntilSuccessful num_attempts="2"><Script code="n = gone"/></RetryUntilSuccessful>',
      0,
      'Failed at tick 2, as an error stopped the tick. Before that, Script failed with an error.',
    ],
    [
      '<RecoveryNode><F/><B/></RecoveryNode>',
      0,
      'Failed at tick 2, as its retries ran out. Before that, F failed.',
    ],
    [
      '<TryCatch><F/><B/></TryCatch>',
      0,
      'Failed at tick 2, as an earlier child had failed. Before that, B succeeded.',
    ],
    ['<IfThenElse><B/><A/><F/></IfThenElse>', 3, 'Not reached: IfThenElse went to A instead.'],
    [
      '<WhileDoElse><Sequence><Once/></Sequence><A/><A/></WhileDoElse>',
      3,
      'Halted at tick 2: Sequence failed because Once failed, so WhileDoElse stopped it.',
    ],
    [
      '<Fallback><F/><A/></Fallback>',
      1,
      'Failed at tick 1: that is what the task returned. Not asked since tick 1, because Fallback resumes at A.',
    ],
    [
      '<SequenceWithMemory><B/><F/></SequenceWithMemory>',
      1,
      'Not asked since tick 1, because SequenceWithMemory resumed at F.',
    ],
  ])('%s', (body, node, sentence) => {
    const { recording } = recorded(
      mainOf(body, { stubs: { A: 'R', F: 'F', Once: 'SF' }, keys: { n: 0 } }),
      2,
    );
    expect(why(recording, node)).toBe(sentence);
  });

  test.each([
    [{}, 'a was not on the blackboard and b was not on the blackboard'],
    [{ a: 'x' }, 'b was not on the blackboard'],
    [{ a: 'x', b: 'y' }, 'a was "x" and b was "y"'],
  ])('a blackboard check with %j says what it found', (keys, reason) => {
    const body =
      '<BlackboardCheckString value_A="{a}" value_B="{b}" return_on_mismatch="FAILURE"><A/></BlackboardCheckString>';
    expect(why(recorded(mainOf(body, { keys, version: 3 }), 1).recording, 0)).toBe(
      `Failed at tick 1, as ${reason}.`,
    );
  });
});

test('a forced result halts the node, runs its post-conditions and steers its parent', () => {
  const project = mainOf('<RecoveryNode><A _onFailure="failed := 1"/><B/></RecoveryNode>', {
    stubs: { A: 'R', B: 'R' },
  });
  const { run, recording } = recorded(project, 2);
  run.rewrite({ tick: 2, count: 2 }, { kind: 'force', status: Status.Failed });
  expect(picture(lastFrame(recording))).toBe('RecoveryNode:R A:F B:R');
  expect(eventsOfTick(recording, recording.endOf(2))).toContainEqual({ kind: 'halt', node: 1, by: 1 });
  expect(lastFrame(recording).boards[0]!.get('failed')).toMatchObject({ value: 1, writer: 1 });
});

test('a run that is rewound to any tick goes on as it did', () => {
  for (const [at, project] of [...DIRECTED, example('robot')].entries()) {
    const { run, recording } = recorded(project, 135);
    const [events, frame] = [eventsOfTick(recording, recording.endOf(135)), stateOf(lastFrame(recording))];
    run.rewrite(recording.endOf(115 + (at % 15)));
    while (recording.lastTick < 135) run.extend(project);
    expect([eventsOfTick(recording, recording.endOf(135)), stateOf(lastFrame(recording))]).toEqual([
      events,
      frame,
    ]);
  }
});

describe('edits while running', () => {
  function edited(project: Project, edit: (project: Project) => Project) {
    const { run, recording } = recorded(project, 2);
    run.extend(edit(project));
    return lastFrame(recording);
  }
  const changing = (type: string, change: Partial<TreeNode>) => (project: Project) =>
    mapNodes(project, (node) => (node.type === type ? { ...node, ...change } : node));

  test('a sequence stays with its running child, or goes on if that is removed', () => {
    const project = mainOf('<Sequence><A/><B/><C/></Sequence>', { stubs: { B: 'R', C: 'R' } });
    expect(picture(edited(project, (old) => disabling(old, 'A')))).toBe('Sequence:R B:R');
    expect(picture(edited(project, (old) => disabling(old, 'B')))).toBe('Sequence:R A:S C:R');
  });

  test('a subtree keeps its entries under a new name, and takes an edited literal', () => {
    const more = '<BehaviorTree ID="T"><Script code="n += step"/></BehaviorTree>';
    const ports = [
      { name: 'n', value: '0' },
      { name: 'step', value: '10' },
    ];
    const { boards } = edited(
      mainOf('<SubTree ID="T" n="0" step="1"/>', { more }),
      changing('SubTree', { label: 'Count', ports }),
    );
    expect(Object.fromEntries([...boards[0]!].map(([key, { value }]) => [key, value]))).toEqual({
      'Count › n': 12,
      'Count › step': 10,
    });
  });

  test('whatever is removed and put back, the run goes on and every node can be explained', () => {
    fc.assert(
      fc.property(
        fc.nat(DIRECTED.length - 1),
        fc.nat(),
        fc.integer({ min: 1, max: 6 }),
        (which, pick, ticks) => {
          const project = DIRECTED[which]!;
          const nodes = allNodes(project);
          const { id } = nodes[pick % nodes.length]!.node;
          const without = mapNodes(project, (node) => (node.id === id ? { ...node, disabled: true } : node));
          fc.pre(findErrors(without, btcpp).length === 0);
          const { run, recording } = recorded(project, ticks);
          for (const next of [without, without, project, project]) {
            run.extend(next);
            expect(falseClaimsInLastTick(recording)).toEqual([]);
            const { statuses, setup } = lastFrame(recording);
            for (const { index, parent } of setup.agents[0]!.outline) {
              expect(why(recording, index)).not.toContain('undefined');
              if (parent && statuses[index] === Status.Running)
                expect(statuses[parent.index]).toBe(Status.Running);
            }
          }
        },
      ),
      { seed: 8, numRuns: 200 },
    );
  });
});

test('the robot example replans as it drives, recovers twice on its way back, and charges when low', () => {
  const robot = example('robot');
  const idOf = (name: string) => allNodes(robot).find(({ node }) => node.name === name)!.node.id;
  expect(validate(robot, btcpp)).toEqual([]);
  const play = new Play(robot);
  play.untilEvent(`S ${idOf('FollowPath')}`);
  expect([play.count(`S ${idOf('ComputePath')}`), play.read('recoveries')]).toEqual([3, 0]);
  play.until(() => play.read('delivered') === 1);
  expect([play.read('recoveries'), play.read('battery'), play.count(`R ${idOf('Charge')}`)]).toEqual([
    2, 40, 0,
  ]);
  play.untilEvent(`S ${idOf('Charge')}`);
  expect([play.read('battery'), play.faults]).toEqual([100, []]);
});
