import { hasElapsed } from '../../engine/clock.ts';
import { Status } from '../../engine/status.ts';
import type { Point, TaskParameter } from '../../model/project.ts';
import { TaskFault, type WorldAction, type WorldCall } from './call.ts';
import { advance, direction, distance, inside, slide } from './geometry.ts';

const { Running, Succeeded, Failed } = Status;

const ARRIVAL = 10;
/** How far past touching a blow still lands. */
const REACH = 16;
/** Health is rounded to stay readable, but finely enough for the slowest healing to add up. */
const HEALTH_STEPS = 1e5;
const LONGEST_SPEECH = 80;

const target = (name: string): TaskParameter => ({ name, kind: 'string', default: { key: 'target' } });
const number = (name: string, float: number): TaskParameter => ({ name, kind: 'float', default: { float } });
const text = (name: string, value: string): TaskParameter => ({ name, kind: 'string', default: value });

/** A place too near the edge to stand on counts as the nearest one that is not. */
function approach({ arena, self, task }: WorldCall, place: Point, within: number): Status {
  const goal = inside(arena.world, place, arena.character(self).radius);
  if (distance(arena.body(self), goal) <= within) return Succeeded;
  arena.walkTo(self, goal, task.dt);
  return Running;
}

function moveTo(call: WorldCall): Status {
  const goal = call.place(0);
  return goal ? approach(call, goal, call.number(1)) : Failed;
}

const LOOK_AHEAD = 40;
/** With no more than this to gain, it is cornered. */
const LEAST_GAIN = 1;
const DIAGONAL = Math.SQRT1_2;
/** As cosine and sine: straight away first, then ever further to either side. */
const TURNS = [
  [1, 0],
  [DIAGONAL, DIAGONAL],
  [DIAGONAL, -DIAGONAL],
  [0, 1],
  [0, -1],
] as const;

/** Takes whichever way gains most distance, so that it runs along walls instead of into them. */
function flee(call: WorldCall): Status {
  const { arena, self } = call;
  const [threat, body] = [call.place(0), arena.body(self)];
  if (!threat || distance(body, threat) >= call.number(1)) return Succeeded;
  const away = direction(threat, body);
  const gain = (way: Point): number =>
    distance(threat, slide(arena.world, body, advance(body, way, LOOK_AHEAD), arena.character(self).radius));
  const ways = TURNS.map(([cos, sin]) => ({
    x: away.x * cos - away.y * sin,
    y: away.x * sin + away.y * cos,
  }));
  const best = ways.reduce((better, way) => (gain(way) > gain(better) ? way : better));
  if (gain(best) < distance(threat, body) + LEAST_GAIN) return Succeeded;
  arena.walk(self, best, call.task.dt);
  return Running;
}

function patrol(call: WorldCall): Status {
  const { arena, self, args } = call;
  const route = args.length > 0 ? args : arena.world.waypoints.map(({ name }) => name);
  if (route.length === 0) throw new TaskFault('The world has no waypoints to patrol.');
  const leg = (arena.body(self).leg ?? 0) % route.length;
  const stop = call.place(leg, route[leg]);
  if (!stop || approach(call, stop, ARRIVAL) === Succeeded) arena.update(self, { leg: leg + 1 });
  return Running;
}

function wander(call: WorldCall): Status {
  const { arena, self, task } = call;
  const body = arena.body(self);
  const roll = (): number => (task.random() * 2 - 1) * call.number(0);
  const goal =
    (!task.isStarting && body.stroll) ||
    slide(arena.world, body, { x: body.x + roll(), y: body.y + roll() }, arena.character(self).radius);
  const isOver =
    approach(call, goal, ARRIVAL) === Succeeded ||
    (arena.isUp(self) && distance(body, arena.body(self)) < 0.01);
  arena.update(self, { stroll: isOver ? undefined : goal });
  return isOver ? Succeeded : Running;
}

function attack(call: WorldCall): Status {
  const { arena, self, task } = call;
  const victim = call.character(0);
  const isInReach =
    victim !== undefined &&
    arena.isUp(self) &&
    arena.isOpponent(self, victim) &&
    arena.gap(self, victim) <= REACH &&
    arena.isClear(arena.body(self), arena.body(victim));
  const windUp = (task.isStarting ? 0 : (arena.body(self).windUp ?? 0)) + task.dt;
  const lands = isInReach && hasElapsed(windUp, call.number(2));
  arena.update(self, { windUp: isInReach && !lands ? windUp : undefined });
  if (lands) arena.hurt(victim, call.number(1));
  return lands ? Succeeded : isInReach ? Running : Failed;
}

function shoot(call: WorldCall): boolean {
  const { arena, self } = call;
  const aim = call.place(0);
  if (!aim || !arena.isUp(self)) return false;
  arena.shoot(self, direction(arena.body(self), aim), call.number(1));
  return true;
}

function heal(call: WorldCall): Status {
  const { arena, self, task } = call;
  if (!arena.isUp(self)) return Failed;
  const full = arena.fullHealth(self);
  const gained = arena.healthOf(self) + call.number(0) * task.dt;
  if (arena.healthOf(self) >= full) return Succeeded;
  const health = Math.min(full, Math.round(gained * HEALTH_STEPS) / HEALTH_STEPS);
  arena.setHealth(self, health);
  return health >= full ? Succeeded : Running;
}

function swapColours(call: WorldCall): boolean {
  const { arena, self } = call;
  const other = call.character(0);
  if (other === undefined) return false;
  const { colour } = arena.body(self);
  arena.update(self, { colour: arena.body(other).colour });
  arena.update(other, { colour });
  return true;
}

function change(apply: (call: WorldCall) => Parameters<WorldCall['arena']['update']>[1]): WorldAction['run'] {
  return (call) => {
    call.arena.update(call.self, apply(call));
    return true;
  };
}

function test(holds: (call: WorldCall, place: Point) => boolean): WorldAction['run'] {
  return (call) => {
    const place = call.place(0);
    return !!place && holds(call, place);
  };
}

const ACTIONS: readonly WorldAction[] = [
  {
    name: 'MoveTo',
    kind: 'action',
    description:
      'Walks straight towards a character, a waypoint or a point, sliding along walls. It succeeds on coming within the distance.',
    parameters: [target('place'), number('within', ARRIVAL)],
    run: moveTo,
  },
  {
    name: 'Flee',
    kind: 'action',
    description: 'Runs away, and succeeds once it is that far off, is cornered or has nothing to flee from.',
    parameters: [target('from'), number('distance', 250)],
    run: flee,
  },
  {
    name: 'Patrol',
    kind: 'action',
    description: 'Walks between the waypoints that its arguments name, or all of them, for ever.',
    parameters: [],
    run: patrol,
  },
  {
    name: 'Wander',
    kind: 'action',
    description: 'Walks to a random point nearby, and succeeds there.',
    parameters: [number('range', 120)],
    run: wander,
  },
  {
    name: 'Attack',
    kind: 'action',
    description:
      'Winds up, then hurts an opponent and succeeds. It fails while that opponent is out of reach.',
    parameters: [target('who'), number('damage', 10), number('seconds', 0.5)],
    run: attack,
  },
  {
    name: 'Shoot',
    kind: 'action',
    description: 'Fires a shot towards a place, and succeeds.',
    parameters: [target('at'), number('damage', 10)],
    run: shoot,
  },
  {
    name: 'Heal',
    kind: 'action',
    description: 'Regains health at a rate a second, and succeeds when it is full.',
    parameters: [number('rate', 20)],
    run: heal,
  },
  {
    name: 'Say',
    kind: 'action',
    description: 'Shows a speech bubble for a time, and succeeds at once.',
    parameters: [text('text', 'Hello'), number('seconds', 2)],
    run: change((call) => ({
      speech: { text: call.text(0).slice(0, LONGEST_SPEECH), until: call.arena.state.time + call.number(1) },
    })),
  },
  {
    name: 'SetColour',
    kind: 'action',
    description: 'Takes a colour, given by its English name or as #rrggbb.',
    parameters: [text('colour', 'red')],
    run: change((call) => ({ colour: call.text(0).slice(0, LONGEST_SPEECH) })),
  },
  {
    name: 'SwapColours',
    kind: 'action',
    description: 'Trades colours with another character.',
    parameters: [target('who')],
    run: swapColours,
  },
  {
    name: 'HasTarget',
    kind: 'condition',
    description: 'Succeeds while the key target is set: that is, while an opponent is in sight.',
    parameters: [],
    run: ({ task }) => task.blackboard.get('target') !== null,
  },
  {
    name: 'CanSee',
    kind: 'condition',
    description: 'Succeeds if the place is within sight, with no wall between.',
    parameters: [target('place')],
    run: test(({ arena, self }, place) => arena.canSee(self, place)),
  },
  {
    name: 'IsNear',
    kind: 'condition',
    description: 'Succeeds if the place is nearer than the distance.',
    parameters: [target('place'), number('distance', 100)],
    run: test((call, place) => distance(call.arena.body(call.self), place) < call.number(1)),
  },
  {
    name: 'IsTouching',
    kind: 'condition',
    description: 'Succeeds while it touches that character.',
    parameters: [target('who')],
    run(call) {
      const other = call.character(0);
      return other !== undefined && call.arena.gap(call.self, other) <= 0;
    },
  },
  {
    name: 'HasColour',
    kind: 'condition',
    description: 'Succeeds while it has that colour.',
    parameters: [text('colour', 'red')],
    run: (call) => call.arena.body(call.self).colour.toLowerCase() === call.text(0).toLowerCase(),
  },
];

/** The world's ready-made tasks, by name. */
export const WORLD_ACTIONS: ReadonlyMap<string, WorldAction> = new Map(
  ACTIONS.map((action) => [action.name, action]),
);
