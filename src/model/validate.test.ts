import { describe, expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { disabling, mapNodes, rootOf } from '../dialects/core/testing/rig.ts';
import { projectFromScript } from '../dialects/core/testing/script.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import type { Project } from './project.ts';
import { analyseReferences } from './references.ts';
import { argumentFault } from './validate-node.ts';
import { findErrors, runBlockers, validate } from './validate.ts';

const codes = (project: Project) => findErrors(project, core).map(({ code }) => code);
const blockers = (project: Project) =>
  runBlockers(project, core, validate(project, core)).map(({ code }) => code);

/** Root, then `count` trees that each run the next as `body` says, then one with a single task. */
function chain(count: number, body: (next: string) => string): Project {
  const links = Array.from({ length: count }, (_, at) => `tree "T${at}"\n\t${body(`tree "T${at + 1}"`)}`);
  return projectFromScript(['tree "Root"\n\ttree "T0"', ...links, `tree "T${count}"\n\tA`].join('\n'));
}

describe('nodes', () => {
  test.each([
    ['sequence', 'child-count', 'Sequence takes at least 1 child, but has none.'],
    ['while A', 'child-count', 'While takes exactly 2 children, but has 1.'],
    ['A\n\tB', 'child-count', 'A takes no children, but has 1.'],
    ['Wait', 'bad-parameter', 'Wait needs a value for duration.'],
    ['Wait(1, 2)', 'bad-parameter', 'Wait takes 1 argument, but has 2.'],
    ['RealtimeWait(1)', 'bad-parameter', 'such as 1.0.'],
    ['random("a") A', 'bad-parameter', 'Random, weight: "a" is of the wrong type'],
    ['@check("a = 1")', 'bad-parameter', 'To compare, write ==.'],
    ['@set("", "1")', 'bad-parameter', 'The key is empty.'],
    ['tree "Gone"', 'unknown-tree', 'There is no tree named "Gone".'],
    ['tree "root"', 'unknown-tree', 'case-sensitive: write "Root".'],
    ['tree "Root"', 'cycle', 'Root → Root'],
  ])('%j', (body, code, message) => {
    expect(findErrors(rootOf(body), core)).toEqual([
      { severity: 'error', code, message: expect.stringContaining(message), tree: 'Root.0', node: 'Root.1' },
    ]);
  });

  test.each([
    [{ type: 'Sequence' }, 'write "sequence"'],
    [{ type: '__proto__' }, 'no node type "__proto__"'],
    [{ name: '' }, 'needs the name of the task'],
  ])('%o', (change, message) => {
    const project = mapNodes(rootOf('A'), (node) => ({ ...node, ...change }));
    expect(findErrors(project, core)).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  test('every parameter accepts its own initial value', () => {
    const parameters = [...core.nodeTypes.values()].flatMap(({ parameters, rest }) =>
      parameters.concat(rest ?? []),
    );
    expect(parameters.filter((parameter) => argumentFault(parameter, parameter.initial))).toEqual([]);
  });

  test('disabled and loose branches are neither checked nor counted', () => {
    expect(codes(disabling(rootOf('sequence A while tree "Root"'), 'while'))).toEqual([]);
    expect(codes(disabling(rootOf('not A B'), 'B'))).toEqual([]);
    expect(codes(disabling(rootOf('not A'), 'A'))).toEqual(['child-count']);
    expect(codes(disabling(rootOf('A'), 'A'))).toEqual(['empty-tree']);
    const { trees, ...rest } = projectFromScript('tree "Root"\n\tA\ntree "Parked"\n\twhile');
    expect(codes({ ...rest, trees: [{ ...trees[0]!, loose: [trees[1]!.root!] }] })).toEqual([]);
  });
});

describe('trees', () => {
  test.each([
    ['tree "ROOT"\n\tA', []],
    ['tree "Main"\n\tA', ['no-entry']],
    ['tree "Root"', ['empty-tree']],
    ['tree "Root"\n\tA\ntree "root"\n\tA', ['duplicate-tree']],
    ['tree "Root"\n\tA\ntree "x"\n\tA\ntree "X"\n\tA', []],
  ])('%j has %o', (script, wanted) => {
    expect(codes(projectFromScript(script))).toEqual(wanted);
    expect(blockers(projectFromScript(script))).toEqual(wanted);
  });

  test('a project can name its entry', () => {
    expect(codes({ ...projectFromScript('tree "Main"\n\tA'), entry: 'Main' })).toEqual([]);
    expect(codes({ ...rootOf('A'), entry: 'Main' })).toEqual(['no-entry']);
  });

  test('only errors that the run reaches stop it', () => {
    const others = '\ntree "P"\n\ttree "Q"\ntree "Q"\n\twhile tree "P"';
    expect(blockers(projectFromScript(`tree "Root"\n\tA${others}`))).toEqual([]);
    expect(blockers(projectFromScript(`tree "Root"\n\ttree "P"${others}`))).toEqual(['child-count', 'cycle']);
  });
});

describe('references', () => {
  test('sizes are those of the expanded trees', () => {
    const project = chain(2, (next) => `sequence ${next} ${next}`);
    expect(analyseReferences(project, core).expanded.get(project.trees[0]!)).toEqual({ nodes: 14, depth: 6 });
    expect(codes(project)).toEqual([]);
  });

  test('40 trees that each use the next twice are refused without being expanded', () => {
    const errors = findErrors(
      chain(40, (next) => `sequence ${next} ${next}`),
      core,
    );
    expect(errors).toMatchObject([{ code: 'too-large', message: expect.stringContaining('60,000 nodes') }]);
  });

  test('a chain of references counts towards the nesting limit', () => {
    expect(blockers(chain(198, (next) => next))).toEqual([]);
    expect(blockers(chain(199, (next) => next))).toEqual(['too-large']);
    expect(blockers(chain(20_000, (next) => next))).toEqual(['too-large']);
  });

  test('a long loop is named briefly', () => {
    const project = chain(30, (next) => next.replace('T30', 'T0'));
    expect(findErrors(project, core).map(({ message }) => message)).toEqual([
      'A tree cannot run itself: T0 → T1 → T2 → T3 → T4 → T5 → T6 → T7 → … → T0.',
    ]);
  });
});

test.each(['btcpp', 'beehave'])('a %s tree cannot have locals, which its files would drop', (dialect) => {
  const script = projectFromScript('tree "Root"\n\tA');
  const project = { ...script, dialect, trees: [{ ...script.trees[0], locals: [{ key: 'n', value: 0 }] }] };
  const faultOf = (of: Project) => validate(of, dialectOf(of)).find(({ code }) => code === 'bad-tree-key');
  expect(faultOf(project)).toMatchObject({ severity: 'error' });
  expect(faultOf(faultOf(project)!.fix!.apply(project))).toBeUndefined();
});
