import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { setNodeFields } from '../../../model/edits/update.ts';
import type { Id, Project, TaskDeclaration } from '../../../model/project.ts';
import { findErrors, validate } from '../../../model/validate.ts';
import { core } from '../dialect.ts';
import { coreProjects } from '../testing/arbitraries.ts';
import { Rig, disabling, rootOf } from '../testing/rig.ts';
import { projectFromScript } from '../testing/script.ts';

const logic = ({ trees }: Project) =>
  JSON.stringify(trees, (key, value) => (key === 'id' ? undefined : value));
const messages = (project: Project) => validate(project, core).map(({ message }) => message);

/** Expects one warning, whose fix leaves no problem, and gives the fixed project. */
function fixing(project: Project, code: string, message: string): Project {
  const problems = validate(project, core);
  expect(problems).toMatchObject([{ severity: 'warning', code, message: expect.stringContaining(message) }]);
  const fixed = problems[0]!.fix!.apply(project);
  expect(messages(fixed)).toEqual([]);
  return fixed;
}

describe('a child that can never run', () => {
  test.each([
    [
      'sequence Fail A B',
      'A and 1 later child can never run: Fail, which comes before, never succeeds',
      'sequence Fail',
    ],
    ['fallback\n\tmute A\n\tB', 'never fails', 'fallback mute A'],
    ['sequence\n\trepeat A\n\tB', 'never succeeds', 'sequence repeat A'],
    ['sequence Running B', 'never ends', 'sequence Running'],
    ['random(1, 0, 2) A B C', 'B can never run: a weight of 0', 'random(1, 2) A C'],
  ])('%j', (body, message, wanted) => {
    expect(logic(fixing(rootOf(body), 'unreachable', message))).toBe(logic(rootOf(wanted)));
  });

  test.each([
    'sequence\n\trepeat(2) A\n\tB',
    'fallback\n\trepeat A\n\tB',
    'fallback\n\t@timeout(1.0) Running\n\tB',
    'parallel Running B',
  ])('%j is sound', (body) => expect(messages(rootOf(body))).toEqual([]));

  test('disabled children do not count', () => {
    expect(messages(disabling(rootOf('sequence Fail A'), 'fail'))).toEqual([]);
    expect(messages(disabling(rootOf('sequence Fail A'), 'A'))).toEqual([]);
  });

  test('an edit to a referenced tree is seen by the trees that run it', () => {
    const project = projectFromScript('tree "Root"\n\tsequence tree "Sub" B\ntree "Sub"\n\tsequence A Fail');
    expect(validate(project, core)).toMatchObject([{ code: 'unreachable', node: 'Root.3' }]);
    expect(messages(setNodeFields(project, 'Sub.3' as Id, { disabled: true }))).toEqual([]);
  });

  test('deleting it changes no run', () => {
    fc.assert(
      fc.property(coreProjects, (project) => {
        for (const { code, fix } of validate(project, core)) {
          const fixed = code === 'unreachable' && fix?.apply(project);
          if (fixed) expect(new Rig(fixed).ticks(25)).toEqual(new Rig(project).ticks(25));
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('a condition that is not rechecked', () => {
  const stubs = { Chase: 'R' };

  test.each([
    ['sequence HasTarget Chase', '@reactiveSequence HasTarget Chase'],
    ['sequence HasTarget Wait(5.0)', '@reactiveSequence HasTarget Wait(5.0)'],
    ['sequence HasTarget Aim Chase', '@reactiveSequence\n\tHasTarget\n\tsequence Aim Chase'],
    ['sequence Look HasTarget Running', 'sequence\n\tLook\n\t@reactiveSequence HasTarget Running'],
  ])('%j', (body, wanted) => {
    const fixed = fixing(rootOf(body, stubs), 'stale-condition', 'HasTarget is tested once');
    expect(logic(fixed)).toBe(logic(rootOf(wanted)));
  });

  test('the fix halts the action, and does not repeat the steps before it', () => {
    const project = rootOf('sequence HasTarget Aim Chase', { ...stubs, HasTarget: 'SSF' });
    expect(new Rig(fixing(project, 'stale-condition', 'while Chase runs')).ticks(3)).toEqual([
      '+HasTarget +Aim +Chase R',
      '+HasTarget .Chase R',
      '+HasTarget !Chase F',
    ]);
  });

  test.each([
    'sequence HasTarget Fire',
    'sequence HasTarget Wait(0.5)',
    'sequence HasTarget Fire Wait(10.0)',
    'sequence Isolate Chase',
    'sequence IsKeyDown("A") Chase',
    'sequence\n\tHasTarget\n\twhile IsNear Chase',
    'while\n\tHasTarget\n\tsequence HasTarget Chase',
    'sequence\n\t@check("!alert")\n\t@set("alert", "true")\n\tChase',
  ])('%j is left alone', (body) => expect(messages(rootOf(body, stubs))).toEqual([]));

  test('a declaration says what is a condition, whatever its name', () => {
    const declaring = (name: string, kind: TaskDeclaration['kind']) =>
      messages({ ...rootOf(`sequence ${name} Chase`, stubs), tasks: [{ name, kind, parameters: [] }] });
    expect(declaring('敵が見える', 'condition')).toHaveLength(1);
    expect(declaring('CanOpener', 'action')).toEqual([]);
  });
});

describe('a key that nothing sets', () => {
  test.each([
    ['sequence @check("k < 3") Go($k)', 0],
    ['@check("k != null")', null],
    ['Wait($k)', 1],
    ['Go($k)', null],
  ])('%j', (body, value) => {
    const fixed = fixing(rootOf(body), 'unset-key', '"k" is read');
    expect(fixed.blackboard).toEqual([{ key: 'k', value }]);
    const rig = new Rig(fixed);
    rig.tick();
    expect(rig.logs).toEqual([]);
  });

  test('only nodes that run count as readers or writers', () => {
    const project = rootOf('sequence @set("k", "1") Go($k)');
    expect(messages(project)).toEqual([]);
    expect(messages(disabling(project, 'set'))).toHaveLength(1);
    expect(messages(disabling(project, 'set', 'Go'))).not.toContainEqual(expect.stringContaining('"k"'));
  });

  test('a misspelt key is not offered for declaring', () => {
    const project = { ...rootOf('Go($helth)'), blackboard: [{ key: 'health', value: 1 }] };
    expect(validate(project, core)).toMatchObject([
      { message: expect.stringContaining('mean "health"?'), fix: undefined },
    ]);
  });
});

describe('arguments', () => {
  const tasks: TaskDeclaration[] = [
    { name: 'Go', kind: 'action', parameters: [{ name: 'speed', kind: 'float', default: { float: 2.5 } }] },
  ];

  test.each([
    ['Go', 'Go needs a value for speed.', 'Go(2.5)'],
    ['Go(3)', 'Go, speed: 3 is of the wrong type', 'Go(3.0)'],
    ['Go(1.0, 2)', 'Go takes 1 argument, but has 2.', 'Go(1.0)'],
  ])('%s does not fit its declaration', (body, message, wanted) => {
    expect(logic(fixing({ ...rootOf(body), tasks }, 'task-arguments', message))).toBe(logic(rootOf(wanted)));
  });

  test('a key stands in for a value of any type', () => {
    expect(messages({ ...rootOf('Go($k)'), tasks, blackboard: [{ key: 'k', value: 1 }] })).toEqual([]);
  });

  test.each([
    ['space', 'Space'],
    ['left shift', 'LeftShift'],
    ['1', 'Alpha1'],
    ['up', 'UpArrow'],
  ])('the key "%s" is %s', (name, wanted) => {
    const fixed = fixing(rootOf(`WaitKeyDown("${name}")`), 'unknown-key-name', `no key named "${name}"`);
    expect(fixed.trees[0]!.root!.args).toEqual([wanted]);
  });
});

test("any warning's fix removes it and makes no error", () => {
  fc.assert(
    fc.property(coreProjects, fc.boolean(), (generated, declared) => {
      const project = declared ? generated : { ...generated, blackboard: [] };
      for (const { code, node, message, fix } of validate(project, core)) {
        const fixed = fix?.apply(project);
        if (!fixed) continue;
        expect(findErrors(fixed, core)).toEqual([]);
        expect(validate(fixed, core)).not.toContainEqual(expect.objectContaining({ code, node, message }));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
