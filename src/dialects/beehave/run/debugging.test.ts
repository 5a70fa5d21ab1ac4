import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { eventsOfTick } from '../../../debugger/scan.ts';
import { nameAt, picture, recorded, stateOf } from '../../../debugger/testing/debug-run.ts';
import { falseClaimsInLastTick } from '../../../debugger/testing/false-claims.ts';
import { explanations } from '../../../debugger/testing/histories.ts';
import { Status } from '../../../engine/status.ts';
import { updateNode } from '../../../model/edits/update.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { beehave } from '../dialect.ts';
import { type Sketch, compare, node, projectOf, set, ticksOf } from '../testing/build.ts';

type Recording = ReturnType<typeof recorded>['recording'];

const frameAfter = (recording: Recording, tick = recording.lastTick) =>
  recording.frameAt(recording.endOf(tick));

function namesIn(recording: Recording, kind: string, tick = recording.lastTick) {
  return eventsOfTick(recording, recording.endOf(tick))
    .filter((event) => event.kind === kind)
    .map((event) => nameAt(frameAfter(recording, tick), event.node));
}

function explanation(project: Project, ticks: number, index: number): string {
  const { recording } = recorded(project, ticks, beehave);
  return explanations(recording, recording.endOf(ticks))[index]!.text;
}

test('an idle leaf’s interrupt is in the trace, but is no event', () => {
  const project = projectOf(node('selector', {}, 'A', 'B'), { stubs: { A: 'FS' } });
  expect(ticksOf(project, 2)[1]!.halts).toEqual(['B']);
  expect(namesIn(recorded(project, 2, beehave).recording, 'halt')).toEqual([]);
});

test('a running leaf’s interrupts are one event, which is explained', () => {
  const project = projectOf(node('selector_reactive', {}, 'A', 'B'), { stubs: { A: 'FR', B: 'R' } });
  expect(ticksOf(project, 2)[1]!.halts).toEqual(['B', 'B']);
  expect(namesIn(recorded(project, 2, beehave).recording, 'halt')).toEqual(['B']);
  expect(explanation(project, 2, 2)).toBe('Halted at tick 2: A has higher priority, and started.');
});

test('explanations give a decorator’s reason and the values read', () => {
  expect(explanation(projectOf(node('cooldown', { wait_time: 1 }, 'A')), 2, 0)).toBe(
    'Failed at tick 2, as it was cooling down.',
  );
  expect(explanation(projectOf(compare('get_value("hp")', 3, '5'), { board: { hp: 9 } }), 1, 0)).toBe(
    'Failed at tick 1, as hp was 9.',
  );
  expect(explanation(projectOf(set('hp', '1')), 1, 0)).toContain('hp has no quotes');
});

test.each([
  ['selector', {}, { A: 'F', B: 'R' }, 1, 'Not asked since tick 1, because selector resumes at B.'],
  ['sequence_star', {}, { B: 'F' }, 1, 'Not asked since tick 1, because sequence_star resumed at B.'],
  ['simple_parallel', { delay_mode: true }, { B: 'RS' }, 0, 'as that was its first child’s result.'],
])('%s with %j and %j is explained', (type, values, stubs, index, words) => {
  expect(explanation(projectOf(node(type, values, 'A', 'B'), { stubs }), 2, index)).toContain(words);
});

test('the picture stands through the frames that a tree sits out', () => {
  const project = projectOf(node('beehave_tree', { tick_rate: 3 }, 'A'), { stubs: { A: 'R' } });
  expect(picture(frameAfter(recorded(project, 3, beehave).recording))).toBe('beehave_tree:R A:R');
  expect(explanation(project, 3, 1)).toContain('Running since tick 1');
});

test('a forced result halts the branch, which then starts afresh', () => {
  const project = projectOf(node('sequence', {}, 'A', 'B'), { stubs: { B: 'R' } });
  const { run, recording } = recorded(project, 2, beehave);
  run.rewrite({ tick: 2, count: 1 }, { kind: 'force', status: Status.Failed });
  expect(picture(frameAfter(recording))).toBe('sequence:F B:halted');
  run.extend(project);
  expect(namesIn(recording, 'enter')).toEqual(['sequence', 'A', 'B']);
});

describe('an edit while running', () => {
  function enteredAfter(type: string, results: string, change: (children: readonly TreeNode[]) => Sketch[]) {
    const root = node(type, {}, 'A', 'B', 'C');
    const project = projectOf(root, { stubs: { B: results } });
    const { run, recording } = recorded(project, 1, beehave);
    const { children } = node(type, {}, ...change(root.children));
    run.extend(updateNode(project, root.id, (old) => ({ ...old, children })));
    return eventsOfTick(recording, recording.endOf(2))
      .flatMap((event) =>
        event.kind === 'enter'
          ? [`${event.starting ? '+' : ''}${nameAt(frameAfter(recording), event.node)}`]
          : [],
      )
      .slice(1);
  }

  test('keeps the running child wherever it goes', () => {
    expect(enteredAfter('sequence', 'R', (children) => ['X', ...children])).toEqual(['B']);
    expect(enteredAfter('sequence', 'R', ([a, b]) => [a!, node('inverter', {}, b!)])).toEqual([
      'inverter',
      'B',
    ]);
  });

  test('goes on from the place of a deleted child', () => {
    expect(enteredAfter('sequence', 'R', ([a, , c]) => [a!, 'X', c!])).toEqual(['+X', '+C']);
  });

  test('keeps an idle sequence_star on the child that failed', () => {
    expect(enteredAfter('sequence_star', 'F', (children) => children.slice(1))).toEqual(['+B']);
  });
});

const VALUES = { wait_time: 0.04, max_count: 2, repetitions: 2 };
const { branch } = fc.letrec<{ branch: Sketch; parent: Sketch }>((tie) => ({
  branch: fc.oneof({ maxDepth: 4 }, fc.constantFrom('A', 'B', 'C'), tie('parent'), tie('parent')),
  parent: fc
    .tuple(
      fc.constantFrom(
        ...[...beehave.nodeTypes.values()].filter((type) => type.children.max > 0 && !type.custom),
      ),
      fc.array(tie('branch'), { minLength: 2, maxLength: 3 }),
    )
    .map(([type, children]) => node(type.type, VALUES, ...children.slice(0, type.children.max))),
}));

test('any tree replays the same after a rewind, and nothing runs below a node that does not', () => {
  fc.assert(
    fc.property(branch, fc.integer({ min: 1, max: 15 }), (root, tick) => {
      const project = projectOf(root, { stubs: { A: 'RRS', B: 'SFR', C: 'FRRSS' } });
      const { run, recording } = recorded(project, 16, beehave);
      const last = frameAfter(recording);
      run.rewrite(recording.endOf(tick));
      while (recording.lastTick < 16) run.extend(project);
      expect(stateOf(frameAfter(recording))).toEqual(stateOf(last));
      expect(falseClaimsInLastTick(recording)).toEqual([]);
      for (const { index, parent } of last.setup.agents[0]!.outline)
        if (parent && last.statuses[index] === Status.Running)
          expect(last.statuses[parent.index]).toBe(Status.Running);
    }),
    { seed: 9, numRuns: 100 },
  );
});
