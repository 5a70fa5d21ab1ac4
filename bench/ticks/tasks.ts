/** An enemy. Its numbers are all whole, so that tasks allocate nothing. */
export interface Actor {
  /** A hash of the calls that it has had, in order. */
  calls: number;
  luck: number;
  health: number;
  ammo: number;
  distance: number;
  /** Ticks left of the running task. */
  busy: number;
}

export function createActor(seed: number): Actor {
  return { calls: 0, luck: seed, health: 100, ammo: seed % 7, distance: seed % 64, busy: 0 };
}

function called(actor: Actor, task: number): Actor {
  actor.calls = (Math.imul(actor.calls, 31) + task) & 0xfffffff;
  return actor;
}

/** A number from 0 to 63. */
function roll(actor: Actor): number {
  actor.luck = (Math.imul(actor.luck, 1664525) + 1013904223) & 0xfffffff;
  return actor.luck >> 22;
}

/** Whether a task that lasts this many ticks has more to go. */
function isBusy(actor: Actor, ticks: number): boolean {
  actor.busy = (actor.busy || ticks) - 1;
  return actor.busy > 0;
}

export type TaskName =
  | `Is${'Alive' | 'Dead' | 'Hurt' | 'Near' | 'Far' | 'Lost' | 'Buried'}`
  | `Has${'Ammo' | 'Target' | 'Cover'}`
  | ('HearsNoise' | 'Sense' | 'Aim' | 'Shoot' | 'Strike' | 'PickWaypoint')
  | ('Hide' | 'Flee' | 'Heal' | 'Reload' | 'Chase' | 'Search' | 'Walk' | 'Rest');

export type Tasks<Result> = Readonly<Record<TaskName, (actor: Actor) => Result>>;

/** The one set of task bodies, giving an engine's own three results. */
export function tasksGiving<Result>(success: Result, failure: Result, running: Result): Tasks<Result> {
  return {
    IsAlive: (actor) => (called(actor, 1).health > 0 ? success : failure),
    IsDead: (actor) => (called(actor, 2).health <= 0 ? success : failure),
    IsHurt: (actor) => (called(actor, 3).health < 40 ? success : failure),
    IsNear: (actor) => (called(actor, 4).distance < 8 ? success : failure),
    IsFar: (actor) => (called(actor, 5).distance > 1000 ? success : failure),
    IsLost: (actor) => (called(actor, 6).distance < 0 ? success : failure),
    IsBuried: (actor) => (called(actor, 7).health < -100 ? success : failure),
    HasAmmo: (actor) => (called(actor, 8).ammo > 0 ? success : failure),
    HasTarget: (actor) => (called(actor, 9).distance < 32 ? success : failure),
    HasCover: (actor) => (roll(called(actor, 10)) < 32 ? success : failure),
    HearsNoise: (actor) => (roll(called(actor, 11)) < 16 ? success : failure),
    Sense(actor) {
      actor.distance = roll(called(actor, 12));
      return success;
    },
    Aim: (actor) => (roll(called(actor, 13)) < 48 ? success : failure),
    Shoot(actor) {
      called(actor, 14).ammo--;
      return success;
    },
    Strike(actor) {
      called(actor, 15).health -= 25;
      return success;
    },
    PickWaypoint(actor) {
      roll(called(actor, 16));
      return success;
    },
    Heal(actor) {
      called(actor, 17).health = 100;
      return success;
    },
    Reload(actor) {
      called(actor, 18).ammo = 6;
      return isBusy(actor, 3) ? running : success;
    },
    Hide: (actor) => (isBusy(called(actor, 19), 4) ? running : success),
    Flee: (actor) => (isBusy(called(actor, 20), 6) ? running : success),
    Chase: (actor) => (isBusy(called(actor, 21), 5) ? running : success),
    Search: (actor) => (isBusy(called(actor, 22), 4) ? running : success),
    Walk: (actor) => (isBusy(called(actor, 23), 8) ? running : success),
    Rest: (actor) => (isBusy(called(actor, 24), 3) ? running : success),
  };
}
