import type { Blackboard } from '../../engine/blackboard.ts';
import { hasElapsed } from '../../engine/clock.ts';
import { type Input, mouseControl } from '../../engine/input.ts';
import type { KeyDeclaration, Point } from '../../model/project.ts';
import type { Character, World } from '../../model/world.ts';
import { advance, crosses, direction, distance, passingDistance, slide } from './geometry.ts';
import { type Body, FULL_HEALTH, type Shot, type WorldState, startingBody, startingHealth } from './state.ts';
import { wallsNear } from './wall-grid.ts';

const SHOT = { speed: 320, most: 200 } as const;
const SECONDS_DOWN = 2;
const STEERING_KEYS = {
  left: ['A', 'LeftArrow'],
  right: ['D', 'RightArrow'],
  up: ['W', 'UpArrow'],
  down: ['S', 'DownArrow'],
} as const;

/** The rules of the world. Characters are given by their position in the world's list. */
export class Arena {
  readonly world: World;
  state: WorldState;
  readonly #keys: readonly KeyDeclaration[];
  readonly #boards: readonly (Blackboard | undefined)[];
  readonly #indexes: ReadonlyMap<unknown, number>;
  /** By character: those who are not of its team. */
  readonly #rivals: readonly (readonly number[])[];
  /** The largest radius of any character. */
  readonly #widest: number;

  /** `keys` are the project's starting values. `boards` has the blackboard of each character that has a tree. */
  constructor(
    world: World,
    state: WorldState,
    keys: readonly KeyDeclaration[],
    boards: ReadonlyMap<string | undefined, Blackboard>,
  ) {
    const { characters } = world;
    this.world = world;
    this.state = state;
    this.#keys = keys;
    this.#boards = characters.map(({ name }) => boards.get(name));
    this.#indexes = new Map(characters.map(({ name }, index) => [name, index]));
    this.#widest = Math.max(0, ...characters.map(({ radius }) => radius));
    const everyone = [...characters.keys()];
    this.#rivals = characters.map(({ team }, index) =>
      everyone.filter((other) => other !== index && (!team || characters[other]!.team !== team)),
    );
  }

  /** -1 if there is none. */
  indexOf(name: unknown): number {
    return this.#indexes.get(name) ?? -1;
  }

  character(index: number): Character {
    return this.world.characters[index]!;
  }

  body(index: number): Body {
    return this.state.bodies[index]!;
  }

  isUp(index: number): boolean {
    return this.body(index).downUntil === undefined;
  }

  update(index: number, patch: Partial<Body>): void {
    this.state = { ...this.state, bodies: this.state.bodies.with(index, { ...this.body(index), ...patch }) };
  }

  /** The gap between two bodies' edges: at most 0 while they touch. */
  gap(first: number, second: number): number {
    return (
      distance(this.body(first), this.body(second)) -
      this.character(first).radius -
      this.character(second).radius
    );
  }

  /** Within its sight, if it has one, and with no wall between. */
  canSee(index: number, point: Point): boolean {
    const [eye, { sight }] = [this.body(index), this.character(index)];
    return (sight === 0 || distance(eye, point) < sight) && this.isClear(eye, point);
  }

  /** Whether no wall is between two points. */
  isClear(from: Point, to: Point): boolean {
    return !wallsNear(this.world, from, to).some((wall) => crosses(from, to, wall));
  }

  /** Whether the other is up, and not of its team. */
  isOpponent(index: number, other: number): boolean {
    return this.isUp(other) && this.#rivals[index]!.includes(other);
  }

  /** Walks for `dt` seconds, or `most` units if that is less. */
  walk(index: number, way: Point, dt: number, most = Infinity): void {
    const [body, { speed, radius }] = [this.body(index), this.character(index)];
    if (this.isUp(index))
      this.update(index, {
        ...slide(this.world, body, advance(body, way, Math.min(speed * dt, most)), radius),
        facing: way,
      });
  }

  walkTo(index: number, point: Point, dt: number): void {
    this.walk(index, direction(this.body(index), point), dt, distance(this.body(index), point));
  }

  shoot(index: number, way: Point, damage: number): void {
    const { x, y, name } = this.body(index);
    this.update(index, { facing: way });
    this.state = {
      ...this.state,
      shots: [...this.state.shots.slice(1 - SHOT.most), { x, y, way, owner: name, damage }],
    };
  }

  /** A character's `health` key, where it has one, is the truth, so that trees and users can read and change it. */
  healthOf(index: number): number {
    const health = this.#boards[index]?.get('health');
    return typeof health === 'number' ? health : this.body(index).health;
  }

  fullHealth(index: number): number {
    return Math.max(startingHealth(this.character(index), this.#keys), FULL_HEALTH);
  }

  setHealth(index: number, health: number): void {
    this.update(index, { health });
    const board = this.#boards[index];
    if (typeof board?.get('health') === 'number' && board.get('health') !== health)
      board.set('health', health);
  }

  hurt(index: number, damage: number): void {
    const health = Math.max(0, this.healthOf(index) - damage);
    this.update(index, {
      hurtAt: this.state.time,
      downUntil: health > 0 ? undefined : this.state.time + SECONDS_DOWN,
    });
    this.setHealth(index, health);
  }

  /** What happens at the start of each tick, before any tree runs. */
  step(dt: number, input: Input, pointer: Point | undefined): void {
    this.state = { ...this.state, time: this.state.time + dt, pointer };
    this.world.characters.forEach((character, index) => {
      this.#recover(index);
      if (character.steered) this.#steer(index, dt, input);
    });
    if (this.state.shots.length > 0) {
      const shots = this.state.shots.flatMap((shot) => this.#fly(shot, dt) ?? []);
      this.state = { ...this.state, shots };
    }
    this.world.characters.forEach((_, index) => this.#look(index));
  }

  #recover(index: number): void {
    const { speech, downUntil, health } = this.body(index);
    if (speech && hasElapsed(this.state.time, speech.until)) this.update(index, { speech: undefined });
    if (downUntil !== undefined && hasElapsed(this.state.time, downUntil)) {
      const body = startingBody(this.character(index), this.#keys);
      this.update(index, { ...body, downUntil: undefined, goal: undefined });
      // One that began with no health would never get up.
      this.setHealth(index, body.health > 0 ? body.health : FULL_HEALTH);
    } else if (downUntil === undefined && this.healthOf(index) <= 0) this.hurt(index, 0);
    else if (health !== this.healthOf(index)) this.update(index, { health: this.healthOf(index) });
  }

  #steer(index: number, dt: number, { held, down }: Input): void {
    const push = (side: keyof typeof STEERING_KEYS): number =>
      Number(STEERING_KEYS[side].some((key) => held.has(key)));
    const keys = { x: push('right') - push('left'), y: push('down') - push('up') };
    if (keys.x !== 0 || keys.y !== 0) {
      this.update(index, { goal: undefined });
      return this.walk(index, direction({ x: 0, y: 0 }, keys), dt);
    }
    const goal =
      held.has(mouseControl(0)) || down.has(mouseControl(0)) ? this.state.pointer : this.body(index).goal;
    if (!goal) return;
    const before = this.body(index);
    this.walkTo(index, goal, dt);
    const isOver = distance(before, this.body(index)) < 0.01;
    this.update(index, { goal: isOver ? undefined : goal });
  }

  /** The shot a tick later, unless it has hit something or left the world. */
  #fly(shot: Shot, dt: number): Shot | undefined {
    const to = advance(shot, shot.way, SHOT.speed * dt);
    const owner = this.indexOf(shot.owner);
    if (owner < 0) return undefined;
    const flight = distance(shot, to);
    const victim = this.#nearestOpponent(
      owner,
      shot,
      flight + this.#widest + 1,
      (other) => passingDistance(shot, to, this.body(other)) <= this.character(other).radius,
    );
    if (victim !== undefined) {
      this.hurt(victim, shot.damage);
      return undefined;
    }
    const hasLeft = to.x < 0 || to.y < 0 || to.x > this.world.width || to.y > this.world.height;
    return hasLeft || !this.isClear(shot, to) ? undefined : { ...shot, ...to };
  }

  #look(index: number): void {
    const board = this.#boards[index];
    const { sight } = this.character(index);
    if (!board || sight === 0) return;
    const seen = this.isUp(index) ? this.#nearestOpponent(index, this.body(index), sight) : undefined;
    const target = seen === undefined ? null : this.body(seen).name;
    if (board.get('target') !== target) board.set('target', target);
  }

  /** Of those nearer to the point than `range`, with no wall between. Of two equally near, the first. */
  #nearestOpponent(
    index: number,
    from: Point,
    range: number,
    counts?: (other: number) => boolean,
  ): number | undefined {
    const { bodies } = this.state;
    let nearest: number | undefined;
    for (const other of this.#rivals[index]!) {
      const body = bodies[other]!;
      if (Math.abs(body.x - from.x) >= range || Math.abs(body.y - from.y) >= range) continue;
      const away = distance(from, body);
      if (away >= range || !this.isUp(other) || counts?.(other) === false || !this.isClear(from, body))
        continue;
      nearest = other;
      range = away;
    }
    return nearest;
  }
}
