// The two trees as plain code, with no engine: the limit of what any engine could reach.
import type { Engine } from './contenders.ts';
import { type Actor, tasksGiving } from './tasks.ts';
import { WIDE_BRANCHES, WORKLOADS, type Workload } from './workloads.ts';

const RUNNING = 2;
const tasks = tasksGiving(1, 0, RUNNING);

interface Agent {
  readonly actor: Actor;
  /** The task that is running. */
  doing: 'Hide' | 'Flee' | 'Reload' | 'Chase' | 'Search' | 'Walk' | 'Rest' | undefined;
}

function prepare(actor: Actor): number {
  return tasks.IsAlive(actor) && (tasks.IsDead(actor) || tasks.IsHurt(actor) || tasks.Sense(actor));
}

function tickWide({ actor }: Agent): void {
  for (let branch = 0; branch < WIDE_BRANCHES; branch++) {
    const hasSucceeded =
      (prepare(actor) && (tasks.IsFar(actor) || tasks.IsLost(actor))) ||
      (prepare(actor) && (tasks.IsFar(actor) || tasks.IsBuried(actor))) ||
      (prepare(actor) && (tasks.IsFar(actor) || tasks.IsDead(actor))) ||
      (prepare(actor) && (tasks.IsFar(actor) || tasks.PickWaypoint(actor)));
    if (!hasSucceeded) return;
  }
}

function shootOrChase(actor: Actor): Agent['doing'] {
  return tasks.Aim(actor) && tasks.Shoot(actor) ? undefined : carryOn(actor, 'Chase');
}

/** Gives the task that is left running. No task that lasts ever fails. */
function carryOn(actor: Actor, doing: NonNullable<Agent['doing']>): Agent['doing'] {
  switch (doing) {
    case 'Hide':
      return tasks.Hide(actor) === RUNNING ? doing : void tasks.Heal(actor);
    case 'Flee':
      return tasks.Flee(actor) === RUNNING ? doing : void tasks.Heal(actor);
    case 'Reload':
      return tasks.Reload(actor) === RUNNING ? doing : shootOrChase(actor);
    case 'Chase':
      return tasks.Chase(actor) === RUNNING ? doing : undefined;
    case 'Search':
      return tasks.Search(actor) === RUNNING ? doing : undefined;
    case 'Walk':
      return tasks.Walk(actor) === RUNNING ? doing : carryOn(actor, 'Rest');
    case 'Rest':
      return tasks.Rest(actor) === RUNNING ? doing : undefined;
  }
}

function decide(actor: Actor): Agent['doing'] {
  tasks.Sense(actor);
  if (tasks.IsHurt(actor)) return carryOn(actor, tasks.HasCover(actor) ? 'Hide' : 'Flee');
  if (!tasks.HasTarget(actor)) return carryOn(actor, tasks.HearsNoise(actor) ? 'Search' : 'Walk');
  if (tasks.IsNear(actor)) return void tasks.Strike(actor);
  return tasks.HasAmmo(actor) ? shootOrChase(actor) : carryOn(actor, 'Reload');
}

function tickEnemy(agent: Agent): void {
  agent.doing = agent.doing ? carryOn(agent.actor, agent.doing) : decide(agent.actor);
}

export function handWritten(workload: Workload): Engine<Agent> {
  const tick = workload === WORKLOADS.wide ? tickWide : tickEnemy;
  return {
    spawn: (actor) => ({ actor, doing: undefined }),
    tickAll(agents) {
      for (const agent of agents) tick(agent);
    },
  };
}
