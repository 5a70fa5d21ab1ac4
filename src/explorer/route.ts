// Answers "how can this happen?" for one node or rule.
import type { RunnableDialect } from '../engine/driver.ts';
import type { Instance, InstanceKey } from '../engine/outline.ts';
import type { Id, Project } from '../model/project.ts';
import type { Rule } from '../model/rule.ts';
import type { Scenario } from '../model/scenario.ts';
import { isEntry, nodeOfEvent } from './events.ts';
import { cheapest, soonest } from './exhaust.ts';
import { Exploration } from './exploration.ts';
import { scenarioOf } from './playback.ts';
import type { Run } from './question.ts';
import type { Runner } from './runner.ts';
import { flawsOf } from './search.ts';
import { shorten } from './shorten.ts';
import { storyOf } from './story.ts';

/** A run that shows something, as plain data. */
export interface Route {
  /** It has no expectations. */
  readonly scenario: Scenario;
  /** Its last tick, in which the node is entered or at whose end the rule is broken. */
  readonly tick: number;
  /** The index of the node that is entered, among those of the scenario's run. */
  readonly node?: number;
  /** What the game does, in a sentence without its full stop. */
  readonly story: string;
}

export type Way =
  | { readonly verdict: 'reached'; readonly route: Route }
  | { readonly verdict: 'never'; readonly reason: string }
  | { readonly verdict: 'undecided' };

const MENDING_MILLISECONDS = 1000;
const SHORTENING = { ticks: 4000, milliseconds: 150 } as const;

/** It leaves the runner just after the route's last tick. */
function shortRoute(
  project: Project,
  runner: Runner,
  found: Run,
  isGoal: () => boolean,
  compare: typeof soonest,
  name: string,
): Route {
  const run = shorten(runner, found, isGoal, compare, {
    ticks: SHORTENING.ticks,
    deadline: performance.now() + SHORTENING.milliseconds,
  });
  return {
    scenario: scenarioOf(project, runner, run, name),
    tick: run.tick,
    story: storyOf(runner, run, isGoal),
  };
}

/** The soonest run that was found to break the rule, if the exploration found any. */
export function routeBreaking({ project, explorers }: Exploration, rule: Rule): Route | undefined {
  for (const { search } of explorers) {
    const [bound, run] = [...search.broken].find(([other]) => other.rule === rule) ?? [];
    const { runner } = search;
    if (run)
      return shortRoute(project, runner, run, () => runner.broken.includes(bound!), soonest, rule.name);
  }
  return undefined;
}

/**
 * Looks for the run with the fewest interventions that enters the node, and if possible gets past its preconditions.
 * `use` picks one of its uses, if the trees
 * that run have that one. Throws a `Refusal` if they cannot run.
 */
export function* findWay(
  project: Project,
  dialect: RunnableDialect,
  id: Id,
  use?: InstanceKey,
  seconds?: number,
): Generator<undefined, Way> {
  let isWanted = ({ node }: Instance): boolean => node.id === id;
  const exploration = new Exploration(project, dialect, { node: (instance) => isWanted(instance) });
  // In a tree that is shown by itself, a key lacks the references that lead to that tree.
  const isUse = ({ key }: Instance): boolean => key === use || key.endsWith(`/${use}`);
  if (exploration.explorers.some(({ tree }) => tree.outline.some(isUse))) isWanted = isUse;
  yield* exploration.work(seconds);
  const deadline = performance.now() + MENDING_MILLISECONDS;
  const reasons: (string | undefined)[] = [];
  for (const explorer of exploration.explorers) {
    const { tree, search, reasons: own } = explorer;
    const uses = tree.outline.filter(isWanted);
    for (const instance of uses) explorer.mend(instance, deadline);
    reasons.push(...uses.map(({ index }) => own[index]));
    const [found] = uses
      .flatMap(({ index }) => search.sightings[index] ?? [])
      .toSorted((one, other) => flawsOf(one) - flawsOf(other) || cheapest(one.run, other.run));
    if (!found) continue;
    const { runner } = search;
    const entered = (): number | undefined =>
      runner.events.find(
        (event, place) =>
          isEntry(event) &&
          isWanted(tree.outline[nodeOfEvent(event)]!) &&
          (found.isIdle || !runner.idleEntries.includes(place)),
      );
    const route = shortRoute(project, runner, found.run, () => entered() !== undefined, cheapest, 'Route');
    return { verdict: 'reached', route: { ...route, node: nodeOfEvent(entered()!) } };
  }
  if (reasons.includes(undefined)) return { verdict: 'undecided' };
  const reason = reasons[0] ?? exploration.report().never.find(({ node }) => node === id)?.reason;
  return { verdict: 'never', reason: reason ?? 'It is disabled, or not attached to its tree.' };
}
