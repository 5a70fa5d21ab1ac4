import { expect, test } from 'vitest';
import { loadProject } from '../../library/load.ts';
import { leaf, node, project, task } from '../../library/testing/projects.ts';
import { gameFolder, typeErrors } from '../../library/testing/type-check.ts';
import type { TaskDeclaration } from '../../model/project.ts';
import { writeTypes } from './typescript.ts';

const AWKWARD = [
  '__proto__',
  'a"b',
  '巡回',
  '<script>',
  'new',
  'constructor',
  'two\nlines\u2028',
  '1st',
  '\\',
];
const LABELS = ['class', 'class', 'two words', 'this', 'null', 'new', 'typeof'];

const root = node(
  'sequence',
  task('Move', { float: 1 }, { key: 'target' }),
  task('Move', { int: 2 }),
  task('Say', 'hi', true, { enum: 'Mood.Calm' }),
  leaf('set', 'seen', 'hp > 1'),
  { ...task('Off'), disabled: true },
  ...AWKWARD.map((name) => task(name, { key: name })),
);
const blackboard = [
  { key: 'hp', value: 3 },
  { key: 'route', value: [{ x: 1, 'a"b': 'text' }] },
  { key: 'target', value: null },
  ...AWKWARD.map((key) => ({ key, value: 1 })),
];
const tasks: TaskDeclaration[] = [
  {
    name: 'Move',
    kind: 'action',
    description: 'Ends */ a comment,\nor tries to.',
    parameters: [{ name: 'speed', kind: 'float' }],
  },
  { name: 'Unused', kind: 'action', parameters: LABELS.map((name) => ({ name, kind: 'int' })) },
];

const GAME = `
import { compile } from 'tickwood';
import type { Board, Tasks } from './types.ts';

interface Orc { hp: number }
interface OrcBoard extends Board { target: Orc | null }

const tasks: Tasks<Orc, OrcBoard> = {
  Move: { tick: (orc, { args: [speed, target] }) => orc.hp * speed > (target?.hp ?? 0) },
  Say: async (_, { args: [text, loud, mood], blackboard }) => {
    text satisfies string, loud satisfies boolean, mood satisfies string;
    // @ts-expect-error
    blackboard.set('hp', 'full');
  },
  ${AWKWARD.map((name) => `[${JSON.stringify(name)}]: (orc, { args }) => args[0] > orc.hp,`).join('\n')}
};
const agent = compile<Orc, OrcBoard>('', tasks).spawn({ hp: 1 }, { blackboard: { hp: 2 } });
agent.blackboard.get('route')[0]!['a"b'] satisfies string;
agent.blackboard.get('seen');
// @ts-expect-error
agent.blackboard.get('unheard');
// @ts-expect-error
const withoutMove: Tasks<Orc, OrcBoard> = { ...tasks, Move: undefined };

const inferred = compile('', tasks).spawn({ hp: 1 });
inferred.blackboard.get('target')?.hp satisfies number | undefined;
// @ts-expect-error
inferred.actor.mana;
`;

const squad = loadProject(
  project(
    node('sequence', leaf('on', 'noise'), task('Look'), {
      type: 'tree',
      name: 'Se"arch',
      args: [{ int: 1 }],
    }),
    {
      version: 2,
      blackboard: [
        { key: 'alert', value: 'calm', oneOf: ['calm', 'se"arch'], description: 'Ends */ here' },
        { key: 'spot', value: null, type: 'vector' },
        { key: 'tries', value: 'many' },
      ],
    },
    {
      name: 'Se"arch',
      parameters: [{ name: 'radius', kind: 'float' }],
      locals: [{ key: 'tries', value: 0 }],
      root: node('sequence', task('Look'), task('Sweep', { key: 'radius' }, { key: 'spot.x' })),
    },
  ),
);

const SQUAD_GAME = `
import { compile } from 'tickwood';
import type { Board, EventName, Tasks, TreeName } from './squad.ts';

const tasks: Tasks<string> = {
  Look: (_, { blackboard }) => {
    // @ts-expect-error
    blackboard.get('radius') satisfies number;
    // @ts-expect-error
    blackboard.set('alert', 'serach');
    return blackboard.get('spot')?.x === 1;
  },
  Sweep: (_, { args: [radius, x], blackboard }) => radius * (x ?? 0) > blackboard.get('tries'),
};
compile<string, Board>('', tasks).spawn('').blackboard.get('tries') satisfies string;
compile('', tasks).spawn('').blackboard.get('alert') satisfies 'calm' | 'se"arch';
'Se"arch' satisfies TreeName, 'noise' satisfies EventName;
`;

test('the exported types check a game, whatever things are called', () => {
  const types = writeTypes({ ...loadProject(project(root, { blackboard })), tasks });
  expect(types).toContain('Move: Task<Actor, B, readonly [speed: number, argument2?: B["target"]]>;');
  const empty = writeTypes(loadProject(project(leaf('fail'))));
  expect(
    typeErrors(
      gameFolder({
        'types.ts': types,
        'empty.ts': empty,
        'game.ts': GAME,
        'squad.ts': writeTypes(squad),
        'squad-game.ts': SQUAD_GAME,
      }),
    ),
  ).toBe('');
});

test('a field has the type that its starting value shows', () => {
  const game = loadProject(project(task('Go', { key: 'at.x' }, { key: 'at.z' })));
  const code = writeTypes({ ...game, blackboard: [{ key: 'at', value: { x: 1 } }] });
  expect(code).toContain('[argument1: B["at"]["x"], argument2: unknown]');
  expect(code).not.toContain('at.x');
});
