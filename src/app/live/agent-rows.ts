// The Live list's rows and counts.
import type { Activity, GameListing } from '../../live/protocol.ts';
import { groupBy } from '../../model/lists.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { matchesWords } from '../session/search.ts';

type Agent = GameListing['agents'][number];

/** What each game last said, by its id. */
export type Surveys = Readonly<Record<string, readonly Activity[] | undefined>>;

/** Without an agent, the game's heading. */
export interface AgentRow {
  readonly game: GameListing;
  readonly agent?: Agent;
}

export interface ListChoices {
  readonly query: string;
  readonly activity?: string;
  readonly isSorted: boolean;
  /** Games, by id. */
  readonly folded: readonly string[];
}

interface Doing {
  /** One for each task, so that an agent with parallel tasks counts under each. */
  readonly activities: readonly string[];
  readonly text: string;
}

function activitiesIn({ tasks, running }: Activity): string[] {
  return running ? tasks : tasks.map((task) => `last: ${task}`);
}

const doingByAgent = memoByIdentity((survey: readonly Activity[]) => {
  const byAgent = new Map<string, Doing>();
  for (const one of survey) {
    const activities = activitiesIn(one);
    const doing = { activities, text: activities.join(', ') };
    for (const agent of one.agents) byAgent.set(agent, doing);
  }
  return byAgent;
});

export function doingOf(surveys: Surveys, game: GameListing, agent: Agent): Doing | undefined {
  const survey = surveys[game.id];
  return survey && doingByAgent(survey).get(agent.id);
}

export function activityCounts(games: readonly GameListing[], surveys: Surveys): Map<string, number> {
  const counts = new Map<string, number>();
  for (const one of games.flatMap(({ id }) => surveys[id] ?? []))
    for (const activity of activitiesIn(one))
      counts.set(activity, (counts.get(activity) ?? 0) + one.agents.length);
  return counts;
}

const idsOf = memoByIdentity((game: GameListing) => new Set(game.agents.map(({ id }) => id)));

export function isGone(game: GameListing, agent: Agent): boolean {
  return !idsOf(game).has(agent.id);
}

/** The agents of `earlier` keep their rows, gone or not, and new ones follow them. */
export function agentRows(
  games: readonly GameListing[],
  earlier: readonly GameListing[],
  surveys: Surveys,
  { query, activity, isSorted, folded }: ListChoices,
): AgentRow[] {
  return games.flatMap((game) => {
    const textOf = (agent: Agent): string => doingOf(surveys, game, agent)?.text ?? '';
    if (folded.includes(game.id)) return [{ game }];
    const kept = earlier.find(({ id }) => id === game.id) ?? game;
    let agents = [...kept.agents, ...game.agents.filter(({ id }) => !idsOf(kept).has(id))];
    if (activity !== undefined)
      agents = agents.filter((agent) => doingOf(surveys, game, agent)?.activities.includes(activity));
    if (query !== '')
      agents = agents.filter((agent) => matchesWords(`${agent.name} ${textOf(agent)}`, query));
    if (isSorted)
      agents = [...groupBy(agents, textOf)]
        .toSorted(([one], [other]) => Number(one === '') - Number(other === '') || one.localeCompare(other))
        .flatMap(([, members]) => members);
    return [{ game }, ...agents.map((agent) => ({ game, agent }))];
  });
}
