import { describe, expect, test } from 'vitest';
import { Replay, finish } from '../../debugger/scenarios/replay.ts';
import { node, projectOf } from '../../dialects/beehave/testing/build.ts';
import { mainOf } from '../../dialects/btcpp/testing/xml-project.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import type { Project } from '../../model/project.ts';
import { compareBehaviour } from './compare.ts';

const compared = (before: Project, after: Project) =>
  finish(compareBehaviour(before, after, dialectOf(after)));

/** Each leading space is a level. */
const script = (lines: string) =>
  projectFromScript(
    `tree "Root"\n${lines.replaceAll('|', '\n').replaceAll(/^ */gm, (indent) => '\t'.repeat(indent.length + 1))}`,
  );

describe('scripts', () => {
  test.each([
    ['nested sequences', 'sequence| A| B| C', 'sequence| A| sequence|  B|  C'],
    ['a double negation', 'fallback| A| B', 'fallback| not|  not|   A| B'],
    ['De Morgan’s law', 'not| sequence|  A|  B', 'fallback| not|  A| not|  B'],
    ['a check said another way', 'sequence| @check("hp < 5")| A', 'sequence| @check("!(hp >= 5)")| A'],
    ['a node that cannot run', 'sequence| A| Fail| B', 'sequence| A| Fail'],
    ['a change beside a long wait', 'sequence| Wait(500.0)| sequence|  A|  B', 'sequence| Wait(500.0)| A| B'],
  ])('%s is proved the same', (_, before, after) => {
    expect(compared(script(before), script(after))).toMatchObject({ verdict: 'same' });
  });

  test.each([
    ['fallback| A| B', 'fallback| B| A', 1, 'In tick 1 the old version calls A, and the new one calls B.'],
    ['Go(3)', 'Go(4)', 1, 'In tick 1 the old version calls Go with 3, and the new one calls Go with 4.'],
    [
      'sequence| A| B',
      '@reactiveSequence| A| B',
      2,
      'B keeps running, then 1 tick passes. In tick 2 the old version calls B, and the new one calls A.',
    ],
    [
      'sequence| @check("hp < 5")| A',
      'sequence| @check("hp <= 5")| A',
      1,
      'hp is 5. In tick 1 the old version calls nothing, and the new one calls A.',
    ],
    [
      'sequence| Wait(3.0)| A',
      'sequence| Wait(4.0)| A',
      181,
      'the old version calls A, and the new one calls nothing.',
    ],
    ['A', 'mute| A', 1, 'A fails. In tick 1 the old version fails, and the new one succeeds.'],
    [
      '@set("hp", "1")',
      '@set("hp", "2")',
      1,
      'the old version leaves hp at 1, and the new one leaves hp at 2.',
    ],
  ])('%s differs from %s', (before, after, tick, reason) => {
    expect(compared(script(before), script(after))).toMatchObject({
      verdict: 'differs',
      tick,
      reason: expect.stringContaining(reason),
    });
  });

  test('a starting value counts', () => {
    const project = script('sequence| @check("hp < 5")| A');
    const starting = (value: number) => ({ ...project, blackboard: [{ key: 'hp', value }] });
    expect(compared(starting(1), starting(9))).toMatchObject({ verdict: 'differs', tick: 1 });
  });

  test('so does that of a local of the entry', () => {
    const starting = (n: number) =>
      projectFromScript(`tree "Root" @locals(n = ${n})\n\tsequence\n\t\t@check("n < 1")\n\t\tA`);
    expect(compared(starting(0), starting(2))).toMatchObject({ verdict: 'differs', tick: 1 });
  });

  test('each character is compared with itself, and its run starts with its own values', () => {
    const project = projectFromScript(
      'tree "Root"\n\tsequence\n\t\t@check("hp < 5")\n\t\tA\ntree "Other"\n\tB',
    );
    const cast = (...roles: [tree: string, hp: number][]) => {
      const characters = roles.map(([tree, value], at) => ({
        name: `C${at}`,
        tree,
        blackboard: [{ key: 'hp', value }],
      }));
      return { ...project, world: { characters } } as never as Project;
    };
    expect(compared(cast(['Root', 1], ['Other', 1]), cast(['Other', 1], ['Root', 1])).verdict).toBe(
      'differs',
    );
    const after = cast(['Root', 9], ['Root', 1]);
    const found = compared(cast(['Root', 9], ['Root', 9]), after);
    if (found.verdict !== 'differs') throw new Error(found.reason);
    const replay = new Replay(after, dialectOf(after), found.after.scenario, true);
    replay.tick();
    expect(replay.run.agents[0]!.calls!.map(([task]) => task)).toEqual(['A']);
  });

  test('what would take arithmetic is not called the same', () => {
    expect(compared(script('@check("a + b > 1")'), script('@check("b + a > 1")')).verdict).toBe('undecided');
  });

  test('a long story is told by its ends', () => {
    const tasks = Array.from({ length: 40 }, (_, at) => `| T${at}`).join('');
    expect(compared(script(`fallback${tasks}`), script(`fallback${tasks}| Last`)).reason).toContain(
      'T3 fails, 32 more things happen, T36 fails',
    );
  });

  test('a version that cannot run is named', () => {
    expect(compared(script('A'), script('not')).reason).toMatch(/^The new version cannot run/);
  });
});

describe('XML', () => {
  const more = (body: string) => ({ more: `<BehaviorTree ID="Sub">${body}</BehaviorTree>` });
  const whole = mainOf('<Sequence><Find at="{goal}"/><Go to="{goal}"/></Sequence>');
  const calling = (ports: string) =>
    mainOf(`<Sequence><Find at="{goal}"/><SubTree ID="Sub" ${ports}/></Sequence>`, more('<Go to="{spot}"/>'));

  test('a subtree is the same only if its keys are mapped', () => {
    expect(compared(whole, calling('spot="{goal}"')).verdict).toBe('same');
    expect(compared(whole, calling('')).reason).toContain('calls Go with an unconnected key');
    expect(compared(calling('spot="1"'), calling('spot="2"')).reason).toContain(
      'calls Go with to 1, and the new one calls Go with to 2',
    );
  });

  test('a subtree resets a RateController, which then forgets its rate', () => {
    const rate = '<RateController hz="1"><Plan/></RateController>';
    const [before, after] = [rate, '<SubTree ID="Sub" _autoremap="true"/>'].map((first) =>
      mainOf(`<PipelineSequence>${first}<Drive/></PipelineSequence>`, more(rate)),
    );
    expect(compared(before!, after!)).toMatchObject({ verdict: 'differs', tick: 2 });
  });

  test('a control that is not simulated is the same only if it is unchanged', () => {
    const gated = (metres: number, body = '<Sequence><A/><B/></Sequence>') =>
      mainOf(`<DistanceController distance="${metres}">${body}</DistanceController>`);
    expect(compared(gated(1), gated(5)).reason).toContain('rules of DistanceController are not simulated');
    expect(compared(gated(1), gated(1, '<Sequence><A/><Sequence><B/></Sequence></Sequence>')).verdict).toBe(
      'same',
    );
  });

  test('deleting another key is not the same', () => {
    const [before, after] = ['a', 'b'].map((key) => mainOf(`<UnsetBlackboard key="${key}"/>`));
    expect(compared(before!, after!).verdict).not.toBe('same');
  });

  test('a new model tells of a default that held all along', () => {
    const modelled = (usual: number) =>
      mainOf('<A/>', {
        more: `<TreeNodesModel><Action ID="A"><input_port name="p" default="${usual}"/></Action></TreeNodesModel>`,
      });
    expect(compared(mainOf('<A/>'), modelled(1)).verdict).toBe('same');
    expect(compared(modelled(1), modelled(2)).verdict).toBe('differs');
  });

  test('a tree that is converted to version 4 can be proved the same', () => {
    const body = '<Fallback><A/><B/></Fallback>';
    expect(compared(mainOf(body, { version: 3 }), mainOf(body)).verdict).toBe('same');
  });
});

test('in beehave, a default that is written out is the same, and another limit is not', () => {
  const limited = (ports: Record<string, number>) =>
    projectOf(node('beehave_tree', {}, node('repeater', ports, 'A')));
  expect(compared(limited({}), limited({ repetitions: 1 })).verdict).toBe('same');
  expect(compared(limited({}), limited({ repetitions: 2 })).verdict).toBe('differs');
});

test('in beehave, a tree that the game ticks another way is not the same', () => {
  const ticked = (thread: number) => projectOf(node('beehave_tree', { process_thread: thread }, 'A'));
  expect(compared(ticked(0), ticked(1)).verdict).toBe('undecided');
});
