// Runs the explorer off the page's thread.
import { type Remote, expose, releaseProxy } from 'comlink';
import { type Work, scenarioSandboxPending } from '../../debugger/scenarios/replay.ts';
import { dialectOf, loadDialects } from '../../dialects/loader.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import { type Behaviour, compareBehaviour } from '../../explorer/compare/compare.ts';
import { coveringScenarios } from '../../explorer/cover.ts';
import { Exploration, type Report, type RuleVerdict } from '../../explorer/exploration.ts';
import { type Route, type Way, findWay, routeBreaking } from '../../explorer/route.ts';
import { firstOfEach } from '../../model/header.ts';
import { Refusal } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import type { Scenario } from '../../model/scenario.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';

export interface RuleResult {
  readonly verdict: RuleVerdict;
  /** The run that breaks it. */
  readonly route: Route | undefined;
}

export interface Explored {
  readonly report: Report;
  readonly guesses: readonly TaskBehaviour[];
  /** In the order of the project's rules. */
  readonly rules: readonly RuleResult[];
}

/** Is told how far a search has come, and says whether it is to go on. */
export type Progress = (report: Report | undefined) => boolean;

/** It has neither field if the search was cancelled before it had anything to show. */
export interface Reply<Value> {
  readonly value?: Value;
  readonly refusal?: string;
}

/** Gives undefined if the work was cancelled. */
type Perform = <Value>(work: Work<Value>, exploration?: Exploration) => Promise<Value | undefined>;

const PROGRESS_MS = 100;

async function reply<Value>(
  project: Project,
  progress: Progress,
  search: (perform: Perform) => Promise<Value | undefined>,
): Promise<Reply<Value>> {
  const page = progress as unknown as Remote<Progress>;
  let isWanted = true;
  const perform: Perform = async (work, exploration) => {
    while (isWanted) {
      for (const end = performance.now() + PROGRESS_MS; performance.now() < end;) {
        const step = work.next();
        if (step.done) return step.value;
      }
      isWanted = await page(exploration?.report());
    }
    return undefined;
  };
  try {
    await loadDialects([project.dialect]);
    return { value: await search(perform) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  } finally {
    page[releaseProxy]();
  }
}

function resultOfRule(exploration: Exploration, { rules }: Report, at: number): RuleResult {
  return { verdict: rules[at]!.verdict, route: routeBreaking(exploration, exploration.project.rules[at]!) };
}

async function explored(project: Project, perform: Perform, seconds?: number): Promise<Exploration> {
  const exploration = new Exploration(project, dialectOf(project));
  await perform(exploration.work(seconds), exploration);
  return exploration;
}

const SEARCHES = {
  /** If it is cancelled, it gives what it has found so far. */
  explore: (project: Project, progress: Progress, seconds?: number): Promise<Reply<Explored>> =>
    reply(project, progress, async (perform) => {
      const exploration = await explored(project, perform, seconds);
      const report = exploration.report();
      const guesses = exploration.explorers.flatMap(({ tree }) => tree.guesses);
      return {
        report,
        guesses: firstOfEach(guesses, ({ task }) => task),
        rules: project.rules.map((_, at) => resultOfRule(exploration, report, at)),
      };
    }),

  cover: (project: Project, progress: Progress, seconds?: number): Promise<Reply<Scenario[]>> =>
    reply(project, progress, async (perform) => {
      await scenarioSandboxPending(project);
      return perform(coveringScenarios(await explored(project, perform, seconds)));
    }),

  checkRule: (project: Project, progress: Progress, at: number): Promise<Reply<RuleResult>> =>
    reply(project, progress, async (perform) => {
      const exploration = new Exploration(project, dialectOf(project), { rule: project.rules[at] });
      await perform(exploration.work());
      return resultOfRule(exploration, exploration.report(), at);
    }),

  findWay: (
    project: Project,
    progress: Progress,
    id: Id,
    use?: InstanceKey,
    seconds?: number,
  ): Promise<Reply<Way>> =>
    reply(project, progress, (perform) => perform(findWay(project, dialectOf(project), id, use, seconds))),

  compare: (
    project: Project,
    progress: Progress,
    before: Project,
    seconds?: number,
  ): Promise<Reply<Behaviour>> =>
    reply(project, progress, (perform) =>
      perform(compareBehaviour(before, project, dialectOf(project), seconds)),
    ),
};

export type Searches = typeof SEARCHES;

expose(SEARCHES);
