import type { Instance, Outline } from '../engine/outline.ts';
import { eventsAmong } from '../model/events.ts';
import { groupBy } from '../model/lists.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { NodeSet } from '../model/node-type.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { standInOf } from '../model/stand-ins.ts';

/** One agent of a run. */
export interface RunAgent {
  readonly id: string;
  readonly name: string;
  readonly outline: Outline;
  /** Added to its node indexes to make them unique across the run. */
  readonly offset: number;
  /** The indexes in its outline of the nodes that a game cannot report on. They have no events. */
  readonly unwatched?: readonly number[];
  /** Its source does not report skips, so a node without events may have been skipped. */
  readonly hidesSkips?: true;
}

/** Who is running which trees. It holds for a stretch of ticks, until the trees are edited. */
export interface RunSetup {
  readonly project: Project;
  readonly dialect: NodeSet;
  readonly agents: readonly RunAgent[];
  /** The number of nodes in all of the agents' outlines. */
  readonly size: number;
  /** Its source reports changes but no ticks: see `debugger/changes.ts`. */
  readonly isTickless?: true;
  /** It stands for a stretch whose changes were lost. */
  readonly isGap?: true;
}

/** The agent and the node that a run-wide node index stands for. */
export function nodeInSetup(
  setup: RunSetup,
  node: number,
): { agent: number; instance: Instance } | undefined {
  const agent = setup.agents.findLastIndex(({ offset }) => offset <= node);
  const member = setup.agents[agent];
  const instance = member?.outline[node - member.offset];
  return instance && { agent, instance };
}

const sharingOf = memoByIdentity(({ project, agents }: RunSetup) => {
  const teamNames = new Map(project.world?.characters.map(({ name, team }) => [name, team]));
  const names = agents.map(({ id }) => teamNames.get(id));
  const alone = agents.map((_, agent) => [agent]);
  const members = groupBy(agents.keys(), (agent) => names[agent]);
  return {
    keys: new Set(project.blackboard.flatMap(({ key, team }) => (team ? key : []))),
    alone,
    teams: names.map((name, agent) => (name === undefined ? alone[agent]! : members.get(name)!)),
  };
});

/** The agent and its teammates, by their places in the setup. */
export function teamOf(setup: RunSetup, agent: number): readonly number[] {
  return sharingOf(setup).teams[agent]!;
}

/** The agents for which a key changes when it is written to this one's blackboard. */
export function holdersOf(setup: RunSetup, agent: number, key: string): readonly number[] {
  const { keys, teams, alone } = sharingOf(setup);
  return (keys.has(key) ? teams : alone)[agent]!;
}

/** The events that the agents' trees name, each once. */
export const eventsInSetup = memoByIdentity(({ agents }: RunSetup): readonly string[] =>
  eventsAmong(agents.flatMap(({ outline }) => outline)),
);

/** The names of the tasks that the agents' trees call, and of the stubs that stand in for their nodes, each once. */
export function tasksInSetup(setup: RunSetup): string[] {
  const stubOf = (node: TreeNode): string | undefined => {
    const standIn = standInOf(setup.project, setup.dialect, node);
    return standIn?.needs === 'actsLike' ? undefined : standIn?.task;
  };
  const names = setup.agents.flatMap(({ outline }) =>
    outline.flatMap(({ type, node }) => (type.role === 'task' ? node.name! : (stubOf(node) ?? []))),
  );
  return [...new Set(names)];
}
