import { describe, expect, test } from 'vitest';
import { CompileError, Status, Team, compile } from '../index.ts';
import { leaf, project, task, withId } from './testing/projects.ts';

const file = (trees: object[], rest = {}) => ({ format: 'tickwood', version: 2, trees, ...rest });
const tree = (name: string, root: object = leaf('succeed'), rest = {}) => ({ name, root, ...rest });

describe('an agent chooses its tree', () => {
  const trees = [tree('Boss', leaf('fail')), tree('Draft', task('Unwritten')), tree('Broken', leaf('wait'))];

  test('which is compiled on first use, and kept in its save', () => {
    const program = compile(project(leaf('succeed'), {}, ...trees));
    const boss = program.spawn(null, { tree: 'Boss' });
    expect([boss.tick(), program.spawn(null).tick()]).toEqual([Status.Failed, Status.Succeeded]);
    expect(program.restore(null, boss.save()).tick()).toBe(Status.Failed);
    expect(() => compile(project(leaf('fail'))).restore(null, boss.save())).toThrow(/restored.*"Boss"/s);
  });

  test.each([
    ['Bos', 'no tree named "Bos" to start from. There are: Boss, Draft, Broken.'],
    ['Draft', 'These tasks are missing: Unwritten.'],
    ['Broken', 'In tree "Broken": Wait needs a value for duration.'],
    [undefined, 'no tree named "Root"'],
  ])('and %s cannot run', (name, message) => {
    const spawn = () => compile(file(trees)).spawn(null, { tree: name });
    expect(spawn).toThrow(CompileError);
    expect(spawn).toThrow(message);
  });

  test('so only a lone file of version 1 needs an entry', () => {
    const old = file(trees, { version: 1 });
    expect(compile([old]).spawn(null, { tree: 'Boss' }).tick()).toBe(Status.Failed);
    expect(() => compile(old)).toThrow('no tree named "Root"');
    expect(() => compile(file(trees, { entry: 'Gone' }))).toThrow('no tree named "Gone"');
    expect(() => compile(file([tree('A'), tree('A')]))).toThrow('defined more than once');
  });
});

describe('several files', () => {
  const hp = { key: 'hp', value: 3 };
  const main = file([tree('Main', withId('n1', { type: 'tree', name: 'Heal' }))], {
    name: 'Guard',
    entry: 'Main',
    blackboard: [hp],
  });
  const shared = (...blackboard: object[]) =>
    file([tree('Heal', withId('n1', leaf('set', 'hp', 'hp + dose')))], { entry: 'Heal', blackboard });

  test('make one program, even where their ids are alike', () => {
    const library = shared({ ...hp, oneOf: [], team: false }, { key: 'dose', value: 2 });
    const agent = compile([main, JSON.stringify(library)]).spawn(null);
    expect([agent.tick(), agent.blackboard.get('hp')]).toEqual([Status.Succeeded, 5]);
  });

  test.each([
    [[main, shared(), file([tree('Main')])], 'File 3: Tree "Main" is also defined in File 1 (Guard).'],
    [
      [main, shared({ ...hp, team: true })],
      'File 2: The key "hp" is declared differently in File 1 (Guard).',
    ],
    [[main, '{}'], 'File 2: This JSON is not a Tickwood project'],
    [[], 'at least one file'],
  ])('are refused with the place: %#', (files, message) => {
    expect(() => compile(files)).toThrow(message);
  });
});

test.each([
  [{ parameters: {} }, {}, 'trees[0].parameters must be a list.'],
  [{ parameters: [{ kind: 'int' }] }, {}, 'trees[0].parameters[0] must be an object with a "name".'],
  [{ parameters: [{ name: 'a', kind: 'vec' }] }, {}, 'trees[0].parameters[0].kind must be "int", "float"'],
  [{ parameters: [{ name: 'a', kind: 'int', default: 1 }] }, {}, 'parameters[0].default: A number needs'],
  [{ locals: [null] }, {}, 'trees[0].locals[0] must be an object with a "key".'],
  [{}, { type: 'int' }, 'blackboard[0].type must be "number", "bool"'],
  [{}, { oneOf: ['a', 1] }, 'blackboard[0].oneOf[1] must be text.'],
  [{}, { team: 'red' }, 'blackboard[0].team must be true or false.'],
])('a bad declaration is named: %j %j', (own, declared, message) => {
  const json = file([tree('Root', leaf('fail'), own)], { blackboard: [{ key: 'k', ...declared }] });
  expect(() => compile(json)).toThrow(message);
});

describe('teams', () => {
  const program = compile(
    project(leaf('on', 'noise'), { blackboard: [{ key: 'alert', value: 0, team: true }] }),
  );

  test("a team's value holds against a declared or a saved one, but not against a given one", () => {
    const saved = program.spawn(null, { blackboard: { alert: 1 } }).save();
    const team = new Team();
    const first = program.restore(null, saved, { team });
    const after = (_: unknown) => first.blackboard.get('alert');
    expect([
      after(program.spawn(null, { team })),
      after(program.spawn(null, { team, blackboard: { alert: 2 } })),
      after(program.restore(null, saved, { team })),
      after(program.restore(null, saved, { team, blackboard: { alert: 3 } })),
    ]).toEqual([1, 2, 2, 3]);
    team.send('noise');
    expect(first.tick()).toBe(Status.Succeeded);
  });

  test('what is no team, and no name for an event, is refused', () => {
    const agent = program.spawn(null);
    expect(() => program.spawn(null, { team: 'red' as never })).toThrow('team must be what new Team() gave');
    expect(() => program.restore(null, agent.save(), { team: { send() {} } })).toThrow('new Team()');
    for (const target of [agent, new Team()])
      for (const name of ['', 3])
        expect(() => target.send(name as string)).toThrow("An event's name must be");
  });
});
