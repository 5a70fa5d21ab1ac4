import type { Status } from '../../engine/status.ts';
import type { TaskContext } from '../../engine/task.ts';
import { keyOf, valueOf } from '../../model/argument.ts';
import type { Json } from '../../model/project.ts';
import { WORLD_ACTIONS } from './actions.ts';
import type { Arena } from './arena.ts';
import { TaskFault, WorldCall } from './call.ts';

/** What one character's tasks can do in the world, whether they are ready-made or the user's code. */
export interface WorldAccess {
  /** Runs a ready-made task for this tick. Undefined arguments take their defaults. Throws a `TaskFault`. */
  act(name: string, args: readonly unknown[], task: TaskContext): Status | boolean;
  /** The arena, its characters and this character's name, as plain data. */
  describe(): Json;
}

export function worldAccess(arena: Arena, self: number): WorldAccess {
  return {
    act(name, given, task) {
      const action = WORLD_ACTIONS.get(name);
      if (!action) throw new TaskFault(`The world has no ready-made task named "${name}".`);
      const args = [...given];
      action.parameters.forEach((parameter, position) => {
        if (args[position] !== undefined) return;
        const key = keyOf(parameter.default);
        args[position] = key === undefined ? valueOf(parameter.default!) : task.blackboard.get(key);
      });
      return action.run(new WorldCall(arena, self, task, args));
    },
    describe() {
      const { width, height, waypoints, walls } = arena.world;
      const { time, pointer, bodies } = arena.state;
      const characters = bodies.map(({ name, x, y, colour }, index) => {
        const { radius, speed, team = null } = arena.character(index);
        return {
          name,
          x,
          y,
          colour,
          health: arena.healthOf(index),
          radius,
          speed,
          team,
          isUp: arena.isUp(index),
        };
      });
      return {
        width,
        height,
        time,
        pointer: pointer ? { x: pointer.x, y: pointer.y } : null,
        self: characters[self]!,
        characters,
        waypoints: waypoints.map(({ name, at }) => ({ name, x: at.x, y: at.y })),
        walls: walls.map((wall) => ({ x: wall.at.x, y: wall.at.y, width: wall.width, height: wall.height })),
      };
    },
  };
}
