// The tree language of format version 2, as a game meets it.
import { describe, expect, test } from 'vitest';
import { Status, Team, compile } from '../index.ts';

const node = (type, args = [], ...children) => ({ type, args, children });
const task = (name, ...args) => ({ type: 'task', name, args });
const run = (name, ...args) => ({ type: 'tree', name, args });
const set = (key, value) => node('set', [key, value]);
const key = (name) => ({ key: name });

/** A task's name gives its results: `A` runs, `S…` succeeds and `F…` fails. `Say` notes its arguments. */
function game(root, { trees = [], tasks = {}, entry = {}, ...more } = {}) {
  const calls = [];
  const errors = [];
  const usual = (name) => ({
    tick(_, { args }) {
      calls.push([name, ...args].join(':'));
      return name[0] === 'S' || (name[0] !== 'F' && Status.Running);
    },
    halt: () => calls.push(`!${name}`),
  });
  const program = compile(
    { format: 'tickwood', version: 2, trees: [{ name: 'Root', root, ...entry }, ...trees], ...more },
    { ...Object.fromEntries(['A', 'B', 'C', 'S', 'Say', 'F'].map((name) => [name, usual(name)])), ...tasks },
    { onError: ({ message }) => errors.push(message) },
  );
  const spawn = (options) => {
    const agent = program.spawn(null, options);
    const tick = (values = {}) => {
      for (const [name, value] of Object.entries(values)) agent.blackboard.set(name, value);
      const status = agent.tick(0.25);
      return [...calls.splice(0), status.slice('Status.'.length)[0]].join(' ');
    };
    return { agent, tick, get: (name) => agent.blackboard.get(name) };
  };
  return { program, spawn, errors, ...spawn() };
}

describe('parameters and locals', () => {
  const count = {
    name: 'Count',
    parameters: [
      { name: 'total', kind: 'key' },
      { name: 'step', kind: 'int', default: { int: 1 } },
    ],
    locals: [{ key: 'own', value: 10 }],
    root: node(
      'sequence',
      [],
      set('total', 'total + step'),
      set('own', 'own + step'),
      task('Say', key('own')),
    ),
  };

  test("a key is the caller's, and a literal, a default and a local start afresh", () => {
    const root = node('sequence', [], run('Count', key('a')), run('Count', key('b.n'), { int: 5 }));
    const { tick, get } = game(root, { trees: [count] });
    expect(tick({ a: 0, b: { n: 0 }, own: 'hidden' })).toBe('Say:11 Say:15 S');
    expect(tick()).toBe('Say:11 Say:15 S');
    expect([get('a'), get('b'), get('own')]).toEqual([2, { n: 10 }, 'hidden']);
  });

  test("a tree that it runs sees the agent's key, unless it is passed the local", () => {
    const inner = {
      name: 'Inner',
      parameters: [{ name: 'p', kind: 'key' }],
      root: task('Say', key('x'), key('p')),
    };
    const { tick } = game(run('Inner', key('x')), {
      trees: [inner],
      entry: { locals: [{ key: 'x', value: 'local' }] },
    });
    expect(tick({ x: 'agent' })).toBe('Say:agent:local S');
  });

  test("a task sees its node's blackboard, also after an await", async () => {
    const Slow = async (_, task) => {
      await Promise.resolve();
      task.blackboard.set('out', task.blackboard.get('own'));
    };
    const inner = { ...count, parameters: [{ name: 'out', kind: 'key' }], root: task('Slow') };
    const { tick, get } = game(run('Count', key('result')), { trees: [inner], tasks: { Slow } });
    tick();
    await Promise.resolve();
    expect([get('result'), get('out')]).toEqual([10, null]);
  });

  test('a reference must pass what the tree takes', () => {
    expect(() => game(run('Count'), { trees: [count] })).toThrow('Count needs a value for total.');
    expect(() => game(run('Count', { int: 1 }), { trees: [count] })).toThrow('it takes blackboard key');
    expect(() =>
      game(task('A'), { entry: { ...count, name: 'Root', locals: [{ key: 'step', value: 1 }] } }),
    ).toThrow('more than once');
  });
});

describe('keys and expressions', () => {
  test('a Set of a wrong value is a fault, and the game may write anything', () => {
    const blackboard = [{ key: 'alert', value: 'calm', oneOf: ['calm', 'search'] }];
    const { tick, get, errors } = game(set('alert', 'next'), { blackboard });
    expect([tick({ next: 'search' }), tick({ next: 'serach' }), get('alert')]).toEqual(['S', 'F', 'search']);
    expect(errors).toEqual([expect.stringContaining(`"alert" holds one of 'calm', 'search', not 'serach'.`)]);
    expect([tick({ alert: 3, next: null }), get('alert')]).toEqual(['S', null]);
  });

  test.each([
    ['round(-2.5) + round(2.5) + floor(-0.5) + ceil(0.2)', 1],
    ['clamp(7, 0, min(5, 6, 9)) * max(1, abs(-2)) + sqrt(9)', 13],
    ['(vec(1, 2) + vec(3, 4) - vec(1, 1)) * 2 / 4', { x: 1.5, y: 2.5 }],
    ['2 * vec(1, 2, 3)', { x: 2, y: 4, z: 6 }],
    ['distance(vec(0, 0), vec(3, 4)) + now()', 5.25],
    ['random() < 1', true],
  ])('%s', (source, value) => {
    const { tick, get } = game(set('out', source));
    expect([tick(), get('out')]).toEqual(['S', value]);
  });

  test.each([
    'sqrt(-1)',
    "abs('a')",
    'vec(1, 2) + vec(1, 2, 3)',
    'vec(1, 2) / 0',
    '1 / vec(1, 2)',
    'distance(1, 2)',
  ])('%s is a fault', (source) => {
    const { tick, errors } = game(set('out', source));
    expect([tick(), errors.length]).toEqual(['F', 1]);
  });

  test.each(['isRunning()', 'abs()', 'sin(1)', 'a.b()'])('%s is refused', (source) => {
    expect(() => game(node('check', [source]))).toThrow(/only in|takes 1|no function|method/);
  });
});

describe('teams and events', () => {
  const blackboard = [{ key: 'alert', value: 0, team: true }];

  test('a team key has one value for a team, across programs', () => {
    const team = new Team();
    const [first, loner] = [{ team }, {}].map(game(set('alert', 'alert + 1'), { blackboard }).spawn);
    first.tick();
    const second = game(set('alert', 'alert + 10'), { blackboard }).spawn({ team });
    second.tick();
    loner.tick();
    expect([first, second, loner].map(({ get }) => get('alert'))).toEqual([11, 11, 1]);
  });

  test('an event lasts for one tick, and the last value holds', () => {
    const team = new Team();
    const { agent, tick, get } = game(node('on', ['noise', 'at'])).spawn({ team });
    team.send('noise', 1);
    agent.send('noise', 2);
    expect([tick(), get('at'), tick()]).toEqual(['S', 2, 'F']);
    agent.send('noise', 3);
    team.send('noise');
    expect([tick(), get('at')]).toEqual(['S', null]);
  });

  test('Send reaches the rest of the team', () => {
    const team = new Team();
    const { spawn } = game(node('sequence', [], node('send', ['hi', 'me']), node('on', ['hi', 'from'])));
    const [a, b] = ['a', 'b'].map((me) => spawn({ team, blackboard: { me } }));
    expect([a.tick(), b.tick(), b.tick(), a.tick(), a.tick()]).toEqual(['F', 'S', 'F', 'S', 'F']);
    expect([a.get('from'), b.get('from')]).toEqual(['b', 'a']);
  });
});

describe('nodes', () => {
  test('switch ticks the new child before it halts the old', () => {
    const { tick } = game(node('switch', ['mode', 'a', { int: 2 }], task('A'), task('B'), task('S')));
    expect(['a', 2, '2'].map((mode) => tick({ mode }))).toEqual(['A R', 'B !A R', 'S !B S']);
    expect(game(node('switch', ['mode', 'a'], task('A'))).tick()).toBe('F');
    expect(() => game(node('switch', ['mode'], task('A'), task('B')))).toThrow(
      'needs a case for each child but the last',
    );
  });

  test('utility tries the highest first, and a tie goes to the running child', () => {
    const { tick } = game(
      node('utility', ['a', 'b + (isRunning() ? 1 : 0)', 'f'], task('A'), task('B'), task('F')),
    );
    const scores = [
      [1, 2, 3],
      [3, 2, 0],
      [3.5, 2, 0],
      [2, 2, 0],
      [0, -1, 1],
    ];
    expect(scores.map(([a, b, f]) => tick({ a, b, f }))).toEqual(['F B R', 'B R', 'A !B R', 'A R', 'F !A F']);
  });

  test('every starts its service at intervals, and halts it at the end', () => {
    const { tick } = game(node('every', [{ float: 0.5 }], task('F'), task('A')));
    expect([tick(), tick(), tick(), tick()]).toEqual(['F A R', 'A R', 'F A R', 'A R']);
    const waiting = game(node('every', [{ int: 9 }], task('A'), node('waitUntil', ['go'])));
    expect([waiting.tick(), waiting.tick({ go: true })]).toEqual(['A R', 'A !A S']);
  });

  test('forEach reads its list as it starts, and takes an item a tick', () => {
    const { tick, errors } = game(node('forEach', ['item', 'items'], task('Say', key('item'))));
    const ticks = [tick({ items: [1, 2] }), tick({ items: [] }), tick(), tick({ items: 3 })];
    expect(ticks).toEqual(['Say:1 R', 'Say:2 S', 'S', 'F']);
    expect(errors).toEqual([expect.stringContaining('It must give a list, not a number.')]);
  });
});
