import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { core } from '../../dialects/core/dialect.ts';
import { coreProjects } from '../../dialects/core/testing/arbitraries.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { Status } from '../../engine/status.ts';
import { openFiles } from '../../files/open.ts';
import { reloadFiles } from '../../files/reload.ts';
import { filesToSave } from '../../files/save.ts';
import { withProject } from '../../files/scripts.ts';
import { addScenario } from '../../model/edits/scenarios.ts';
import { setBehaviour } from '../../model/edits/simulation.ts';
import { renameTask } from '../../model/edits/tasks.ts';
import { updateNode } from '../../model/edits/update.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import type { Id, Project } from '../../model/project.ts';
import type { Change } from '../../simulation/change.ts';
import { applyRename } from '../../simulation/renaming/rename.ts';
import { sandboxPending } from '../../simulation/sandbox/sandbox.ts';
import { teamProjects } from '../../simulation/testing/arbitraries.ts';
import { example, heroProject } from '../../simulation/testing/play.ts';
import type { SimulatedRun } from '../simulated-run.ts';
import { recorded } from '../testing/debug-run.ts';
import { captureScenario } from './capture.ts';
import { describeFailure, runScenario } from './judge.ts';
import { finish } from './replay.ts';

const SCRIPT = 'tree("Root")\n\tsequence\n\t\tAim\n\t\tFire\n\t\tReload\n';
const gunner = setBehaviour(projectFromScript(SCRIPT), { task: 'Fire', kind: 'pattern', results: 'RRS' });

const capture = (run: SimulatedRun, project: Project) =>
  finish(captureScenario(run, run.recording.lastTick, project, core, 'Test'));

function verdictOf(project: Project) {
  const { failure } = finish(runScenario(project, core, project.scenarios.at(-1)!));
  return failure ? describeFailure(failure) : 'passed';
}

function withWritten(scenario: object, project = gunner) {
  const json = { ...JSON.parse(writeProjectJson(project)), scenarios: [{ name: 'Test', ...scenario }] };
  return readProjectJson({ name: 'a.json', text: JSON.stringify(json) }, [core]);
}

const status = (node: string, wanted: string, tick: number, when = 'at') => ({
  kind: 'status',
  node,
  status: wanted,
  tick,
  when,
});
const [AIM, FIRE, RELOAD] = ['Root.2', 'Root.3', 'Root.4'];

describe('a written scenario', () => {
  test.each([
    [[status(FIRE, 'running', 2), status(AIM, 'idle', 2), status(RELOAD, 'succeeded', 9, 'by')], 'passed'],
    [
      [status(FIRE, 'failed', 9), status(FIRE, 'halted', 3)],
      'Tick 3: Expected Fire to be halted, but it succeeded.',
    ],
    [
      [status(RELOAD, 'succeeded', 2, 'by')],
      'Tick 2: Expected Reload to succeed by now, but that has not happened.',
    ],
    [
      [status(FIRE, 'running', 1), status(AIM, 'succeeded', 1, 'then')],
      'Tick 1: Expected Aim to succeed after Fire, but it came first.',
    ],
    [[{ kind: 'never', node: RELOAD, tick: 2 }, status(AIM, 'succeeded', 4)], 'passed'],
    [[{ kind: 'never', node: RELOAD, tick: 9 }], 'Tick 3: Expected Reload never to run, but it ran.'],
    [[{ kind: 'blackboard', expression: 'n == 1', tick: 2 }], 'Tick 2: Expected n == 1, but n is not set.'],
    [
      [{ kind: 'blackboard', expression: '', tick: 2 }],
      'Expectation 1 has a mistake. The expression is empty.',
    ],
    [[status('lost', 'idle', 1)], 'Expectation 1 is about a node that is no longer in the tree (id "lost").'],
    [[{ ...status(AIM, 'idle', 1), agent: 'Bo' }], 'Expectation 1 is for "Bo", but no agent has that name.'],
    [[], 'It has no expectations.'],
  ])('%j gives: %s', (expectations, verdict) => {
    expect(verdictOf(withWritten({ expectations }))).toBe(verdict);
  });

  test('makes inputs at their anchors, in whatever order they are listed', () => {
    const stub = { task: 'Fire', kind: 'expression', expression: 'n == 2' };
    const inputs = [
      { tick: 1, kind: 'force', node: RELOAD, status: 'failed' },
      { tick: 1, kind: 'write', key: 'n', value: 3, anchor: { on: 'result', node: FIRE } },
      { tick: 1, kind: 'write', key: 'n', value: 2, anchor: { on: 'enter', node: FIRE } },
      { tick: 1, kind: 'stub', stub },
    ];
    const expectations = [status(RELOAD, 'failed', 1), { kind: 'blackboard', expression: 'n == 3', tick: 1 }];
    expect(verdictOf(withWritten({ inputs, expectations }))).toBe('passed');
    expect(verdictOf(withWritten({ inputs: inputs.slice(0, 3), expectations }))).toMatch(
      /Reload was not reached/,
    );
  });

  test('fails on a fault, and such a run is not saved', () => {
    const faulty = setBehaviour(gunner, { task: 'Aim', kind: 'expression', expression: 'n < 1' });
    expect(verdictOf(withWritten({ expectations: [status(AIM, 'failed', 1)] }, faulty))).toMatch(
      /^Tick 1: There was a fault/,
    );
    expect(() => capture(recorded(faulty, 2).run, faulty)).toThrow(/fault/);
  });

  test.each([0, 1.5, 100_001])('is refused with tick %d', (tick) => {
    expect(() => withWritten({ expectations: [status(AIM, 'idle', tick)] })).toThrow(/It must be/);
  });
});

describe('a saved run', () => {
  test('passes after being written and read, whatever was changed in it', () => {
    const change = fc.oneof(
      fc.record({
        kind: fc.constant('write'),
        agent: fc.constant(0),
        key: fc.constant('n'),
        value: fc.nat(5),
      }),
      fc.record({ kind: fc.constant('force'), status: fc.constantFrom(Status.Failed, Status.Succeeded) }),
      fc.constant({ kind: 'event', agent: 0, event: 'noise', value: 2 }),
    ) as fc.Arbitrary<Change>;
    const property = fc.property(
      fc.oneof(coreProjects, teamProjects),
      fc.array(fc.tuple(fc.nat(), change), { maxLength: 4 }),
      (project, changes) => {
        const { run, recording } = recorded(project, 2);
        for (const [place, made] of changes) {
          const { tick, count } = recording.endOf(recording.lastTick);
          run.rewrite({ tick, count: place % (count + 1) }, made);
          run.extend(project);
        }
        const { scenario, isFaithful } = capture(run, project);
        expect([verdictOf(withWritten(scenario, project)), isFaithful]).toEqual(['passed', true]);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test('keeps the pointer only where it matters', () => {
    const inputsAfterHovering = (project: Project) => {
      const { run } = recorded(project, 0);
      for (let x = 0; x < 30; x++)
        run.extend(project, { held: x === 9 ? ['Mouse0'] : [], pointer: { x: x * 9, y: 200 } });
      return capture(run, project).scenario.inputs.length;
    };
    expect(inputsAfterHovering(example('guard'))).toBe(2);
    expect(inputsAfterHovering(heroProject('MoveTo("pointer")'))).toBe(30);
  });

  test('says so if the tree was edited, and describes the tree as it is', () => {
    const { run } = recorded(gunner, 2);
    run.rewrite({ tick: 1, count: 2 }, { kind: 'force', status: Status.Failed });
    const edited = updateNode(gunner, 'Root.1' as Id, (node) => ({
      ...node,
      children: node.children.slice(1),
    }));
    run.extend(edited);
    const { scenario, isFaithful } = capture(run, edited);
    expect([isFaithful, verdictOf(addScenario(edited, scenario))]).toEqual([false, 'passed']);
  });

  test('is faithful when a value was changed just before saving', () => {
    const { run, recording } = recorded(gunner, 2);
    run.rewrite(recording.endOf(2), { kind: 'write', agent: 0, key: 'n', value: 1 });
    expect(capture(run, gunner).isFaithful).toBe(true);
  });

  test.each(['code', 'a stub'])(
    'tests the project’s code, if that was written during the run over %s',
    async (was) => {
      const coded = (result: string) =>
        setBehaviour(gunner, { task: 'Aim', kind: 'code', code: `const tick = () => ${result};` });
      const project = coded('1 < 2');
      await sandboxPending(project);
      const { run } = recorded(was === 'code' ? coded('true') : gunner, 2);
      [3, 4].forEach(() => run.extend(project));
      const { scenario } = capture(run, project);
      expect(verdictOf(addScenario(project, scenario))).toBe('passed');
      expect(verdictOf(addScenario(coded('false'), scenario))).toMatch(/^Tick 1: Expected Aim to succeed/);
    },
  );

  test('keeps a stub that was switched under its task’s old name', () => {
    const { run, recording } = recorded(gunner, 2);
    const stub = { task: 'Fire', kind: 'pattern', results: 'F' } as const;
    run.rewrite(recording.endOf(2), run.behavioursChange(recording.endOf(2), gunner, [stub]));
    const renamed = renameTask(gunner, core, 'Fire', 'Shoot');
    run.extend(renamed);
    expect(capture(run, renamed).scenario.inputs).toEqual([
      { tick: 3, kind: 'stub', stub: { ...stub, task: 'Shoot' } },
    ]);
  });

  test('gives what was done before a rename the new names', () => {
    const guard = setBehaviour(example('guard'), {
      task: 'Patrol',
      kind: 'expression',
      expression: 'n == 1',
    });
    const { run, recording } = recorded(guard, 2);
    run.rewrite(recording.endOf(1), { kind: 'write', agent: 0, key: 'n', value: 1 });
    const renames = [
      { kind: 'key', from: 'n', to: 'count' },
      { kind: 'thing', from: 'Guard', to: 'Sentry' },
    ] as const;
    const renamed = renames.reduce((project, rename) => applyRename(project, core, rename), guard);
    recording.renames.add(...renames);
    run.extend(renamed);
    const { inputs, stubs } = capture(run, renamed).scenario;
    expect(inputs).toMatchObject([{ kind: 'write', agent: 'Sentry', key: 'count' }]);
    expect(stubs).toContainEqual({ task: 'Patrol', kind: 'expression', expression: 'count == 1' });
  });

  test('outlasts switching a stub, and renaming a task or a character', () => {
    const saved = addScenario(gunner, capture(recorded(gunner, 5).run, gunner).scenario);
    const switched = setBehaviour(saved, { task: 'Fire', kind: 'pattern', results: 'F' });
    expect(verdictOf(renameTask(switched, core, 'Fire', 'Shoot'))).toBe('passed');
    const guard = example('guard');
    expect(
      verdictOf(
        applyRename({ ...guard, scenarios: guard.scenarios.slice(0, 1) }, core, {
          kind: 'thing',
          from: 'Guard',
          to: 'Sentry',
        }),
      ),
    ).toBe('passed');
  });
});

describe('in a companion', () => {
  const { document } = openFiles([{ name: 'Gunner.BT.txt', text: SCRIPT }], [core]);
  const project = addScenario(document.project, capture(recorded(gunner, 5).run, gunner).scenario);
  const tested = { ...document, project };
  const files = filesToSave(tested, core);

  test.each([
    [SCRIPT, /^passed/],
    [SCRIPT.replace('Aim', 'Succeed\n\t\tAim'), /^passed/],
    [
      SCRIPT.replace('Aim\n\t\tFire', 'Fire\n\t\tAim'),
      /^Tick 1: Expected Aim to succeed, but it did not run/,
    ],
    [SCRIPT.replace('\t\tAim\n', ''), /^Expectation 1 is about a node that is no longer/],
  ])('it follows its nodes when the script becomes %j elsewhere', (text, verdict) => {
    const changed = files.with(0, { ...files[0]!, text });
    expect(verdictOf(openFiles(changed, [core]).document.project)).toMatch(verdict);
    expect(verdictOf(reloadFiles(tested, files, changed, [core]).project)).toMatch(verdict);
  });

  test('a deleted node is not mistaken for the one that takes its place', () => {
    const edited = updateNode(project, 'Root.1' as Id, (node) => ({
      ...node,
      children: node.children.slice(1),
    }));
    const saved = filesToSave(withProject(tested, edited, project.trees[0]!.id, core), core, files);
    expect(verdictOf(openFiles(saved, [core]).document.project)).toMatch(/no longer in the tree/);
  });
});
