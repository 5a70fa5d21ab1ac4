// Answers "does it behave differently?" for two versions of a project. See docs/diff.md.
import type { RunnableDialect } from '../../engine/driver.ts';
import { titleOf } from '../../model/node-type.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { scenarioOf } from '../playback.ts';
import type { Route } from '../route.ts';
import { NO_STORY, storyOf } from '../story.ts';
import { Comparison, type Finding } from './comparison.ts';
import { type Pair, both } from './equivalence.ts';
import { SAME_CALLS, SAME_EFFECTS } from './pair-runner.ts';
import { type Starts, pairedStarts } from './starts.ts';

/** Plain data. Each `reason` is one or two whole sentences. */
export type Behaviour =
  | {
      readonly verdict: 'same' | 'undecided';
      readonly reason: string;
      /** Set if a longer search might decide. */
      readonly isOpen?: true;
    }
  | {
      readonly verdict: 'differs';
      /** The first tick of the run in which they differ. */
      readonly tick: number;
      readonly reason: string;
      /** The same game, as it plays in each version. */
      readonly before: Route;
      readonly after: Route;
    };

/** With no time given, the effort is counted in levels, so that a slow machine says what a fast one does. */
const USUAL_LEVELS = 2;
const MOST_SECONDS = 10;

const listOf = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

function behaviourOf(
  projects: Pair<Project>,
  { runner, side, run, isGoal }: Finding,
  where: string,
): Behaviour {
  const { tick } = run;
  const story = storyOf(runner, run, isGoal);
  const { phrases, nodes } = runner.difference!;
  const sides = side === 0 ? ([0, 1] as const) : ([1, 0] as const);
  const [before, after] = both(sides, (at, version): Route => {
    const name = `Differs in tick ${tick}`;
    const scenario = scenarioOf(projects[version], runner, run, name, [runner, runner.follower][at]);
    return { scenario, tick, story, node: nodes?.[at] };
  });
  const told = `n tick ${tick}${where} the old version ${phrases[sides[0]]}, and the new one ${phrases[sides[1]]}.`;
  return {
    verdict: 'differs',
    tick,
    reason: story === NO_STORY ? `I${told}` : `${story}. I${told}`,
    before,
    after,
  };
}

/** Yields now and then. With `seconds`, it tries ever harder until they are up. A chosen entry runs alone. */
export function* compareBehaviour(
  before: Project,
  after: Project,
  dialect: RunnableDialect,
  seconds?: number,
  isEntryChosen = false,
): Generator<undefined, Behaviour> {
  const deadline = performance.now() + 1000 * (seconds ?? MOST_SECONDS);
  const projects = [before, after] as const;
  if (before.dialect !== after.dialect)
    return { verdict: 'undecided', reason: 'The versions are for different engines.' };
  let starts: Starts;
  try {
    starts = pairedStarts(projects, dialect, isEntryChosen);
  } catch (error) {
    if (error instanceof Refusal) return { verdict: 'undecided', reason: error.message };
    throw error;
  }
  const comparisons = starts.pairs.map((trees) => new Comparison(trees));
  const nameOf = ({ versions }: Comparison): string => versions[1].tree.tree.name;
  const breaking = (rule: typeof SAME_CALLS): Comparison | undefined =>
    comparisons.find((each) => each.hasBroken(rule));
  let open = comparisons;
  for (let level = 0; open.length > 0 && !breaking(SAME_CALLS); level++) {
    if (level > 0 && (performance.now() > deadline || (seconds === undefined && level === USUAL_LEVELS)))
      break;
    for (const comparison of open) if (!breaking(SAME_CALLS)) yield* comparison.round(deadline);
    open = open.filter(({ isProved }) => !isProved);
  }
  for (const rule of [SAME_CALLS, SAME_EFFECTS]) {
    const found = breaking(rule);
    if (found)
      return behaviourOf(projects, found.finding(rule), comparisons.length > 1 ? ` of ${nameOf(found)}` : '');
  }
  const standIn = open.find((each) => each.standIn)?.standIn;
  if (standIn)
    return {
      verdict: 'undecided',
      reason: `No run was found in which they differ, but the real rules of ${titleOf(standIn.node, dialect)} are not simulated.`,
    };
  if (open.length > 0)
    return {
      verdict: 'undecided',
      reason: 'No run was found in which they differ, and no proof that there is none.',
      isOpen: true,
    };
  const names = [...new Set(comparisons.map(nameOf))];
  const reason = `Whatever the game does, ${listOf(names)} ${names.length > 1 ? 'call' : 'calls'} the same tasks in the same ticks, at 60 ticks a second.`;
  return starts.isWhole
    ? { verdict: 'same', reason }
    : {
        verdict: 'undecided',
        reason: `${reason} But the versions differ in who runs them, or in what else runs.`,
      };
}
