import { expect, test } from 'vitest';
import type { TaskDeclaration } from '../../../model/project.ts';
import { projectFromScript } from '../testing/script.ts';
import { writeCsharp } from './csharp.ts';

const skeleton = (calls: string, ...tasks: TaskDeclaration[]) =>
  writeCsharp({ ...projectFromScript(`tree "Root"\n\tsequence ${calls}`), name: 'night guard', tasks });
const signatures = (code: string) => code.match(/(?:void|bool) .*\)/g);

test('one member for each signature, and none for built-in tasks', () => {
  const code = skeleton('Go Go(1) Go(2) Go(1.0, "a", true) Wait(1)');
  expect(signatures(code)).toEqual([
    'void Go()',
    'void Go(int argument1)',
    'void Go(float argument1, string argument2, bool argument3)',
  ]);
  expect(code.match(/\[Task\]/g)).toHaveLength(3);
  expect(code).toContain('public class NightGuard : MonoBehaviour');
});

test('declarations give names, conditions, descriptions and the types of keys', () => {
  const parameters = [
    { name: 'max range', kind: 'float' },
    { name: 'class', kind: 'int' },
    { name: 'class', kind: 'int' },
  ] as const;
  const code = skeleton(
    'Sees($range, 1, 2)',
    { name: 'Sees', kind: 'condition', description: 'Near?\u2028} */', parameters },
    { name: 'lock', kind: 'action', parameters: [] },
  );
  expect(signatures(code)).toEqual(['void @lock()', 'bool Sees(float maxRange, int @class, int class2)']);
  expect(code).toContain('    // Near?\n    // } */\n    [Task]');
});

test('enums are declared, explained or left to Unity', () => {
  const code = skeleton('A(Mood.Angry) A(Mood.new) B(Game.Team.Red, KeyCode.Space)');
  expect(code.match(/.*enum .*/g)).toEqual([
    'public enum Mood { Angry, @new }',
    '// Your game must declare the enum Game.Team, with Red.',
  ]);
});

test("tasks may have the names of the class and of Panda's own", () => {
  const code = skeleton('NightGuard Task');
  expect(code).toContain('class NightGuard2 ');
  expect(code).toContain('global::Panda.Task.current.Succeed();');
});

test('whatever C# cannot express is named', () => {
  expect(() => skeleton('@task("Go left") A($target) B(@enum"x y")')).toThrow(/\$target.*"x y".*"Go left"/);
});

test("nothing hides one of Unity's types or members", () => {
  const parameters = ['transform', 'Time'].map((name) => ({ name, kind: 'int' as const }));
  const project = projectFromScript(
    'tree "Root"\n\tsequence Turn(Space.World) Play(Animation.Run) Invoke("x") Update enabled Debug Go(1, 2)',
  );
  const code = writeCsharp({
    ...project,
    name: 'camera',
    tasks: [{ name: 'Go', kind: 'action', parameters }],
  });
  expect(code).not.toContain('public enum');
  expect(code).toContain('class Camera2 ');
  expect(signatures(code)).toEqual(['void Go(int transform2, int Time2)', 'void Turn(Space argument1)']);
  expect(code.match(/(?<=#warning The task )\w+/g)!.toSorted()).toEqual([
    'Debug',
    'Invoke',
    'Play',
    'Update',
    'enabled',
  ]);
});
