import { expect, test } from 'vitest';
import { writeGdscript } from './gdscript.ts';
import { rootOf } from './testing/rig.ts';

test('one method serves every use of a task', () => {
  const code = writeGdscript(rootOf('sequence\n\tMoveTo(1, "a", $x)\n\tMoveTo(2.5)'));
  expect(code).toContain(
    'func task_move_to(task: TickwoodTask, argument1: float, argument2: String = "", argument3: Variant = null) -> Tickwood.Status:',
  );
  expect(code).toContain('func _on_move_to_halted() -> void:');
});

test('a declaration gives the names, the types and the description', () => {
  const parameters = [{ name: 'Max Range', kind: 'int' as const }];
  const tasks = [{ name: 'HTTPReady', kind: 'condition' as const, description: 'One\nTwo', parameters }];
  const code = writeGdscript({ ...rootOf('HTTPReady($range)'), tasks });
  expect(code).toContain('## One\n## Two\n');
  expect(code).toContain('func task_http_ready(task: TickwoodTask, max_range: int) -> bool:');
  expect(code).not.toContain('halted');
});

test('tasks that would share a method are refused by name', () => {
  expect(() => writeGdscript(rootOf('sequence\n\tGoHome\n\tgo_home'))).toThrow(
    /"go_home" and "GoHome".*task_go_home/,
  );
});

test("a parameter hides none of Godot's members or functions", () => {
  const parameters = ['position', 'name', 'range', 'speed'].map((name) => ({ name, kind: 'int' as const }));
  const code = writeGdscript({
    ...rootOf('Go(1, 2, 3, 4)'),
    tasks: [{ name: 'Go', kind: 'action', parameters }],
  });
  expect(code).toContain('position2: int, name2: int, range2: int, speed: int');
});

test('a typed key gives its type, unless it starts as null, and its description stays a comment', () => {
  const code = writeGdscript({
    ...rootOf('Go($home, $up, $spot, $alert)'),
    blackboard: [
      { key: 'home', value: { x: 0, y: 0 }, type: 'vector' },
      { key: 'up', value: { x: 0, y: 1, z: 0 }, type: 'vector' },
      { key: 'spot', value: null, type: 'vector' },
      { key: 'alert', value: 'calm', oneOf: ['calm', 'search'], description: 'Tense\nfunc f():' },
    ],
  });
  expect(code).toContain('argument1: Vector2, argument2: Vector3, argument3: Variant, argument4: String)');
  expect(code).toContain('## - alert (String, "calm" or "search"): Tense\n## func f():\n');
});
