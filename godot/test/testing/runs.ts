import { expect } from 'vitest';
import { coreNodes } from '../../../src/dialects/core/node-set.ts';
import { projectFromScript } from '../../../src/dialects/core/testing/script.ts';
import type { TraceCase } from '../../../src/dialects/core/testing/traces.ts';
import { Agent } from '../../../src/engine/agent.ts';
import { type Listener, OUTSIDE } from '../../../src/engine/events.ts';
import { hotSwap } from '../../../src/engine/hot-swap.ts';
import { isRunning } from '../../../src/engine/node-logic.ts';
import { outlineTree } from '../../../src/engine/outline.ts';
import { Program } from '../../../src/engine/program.ts';
import { contextOf } from '../../../src/engine/scoped-context.ts';
import { STATUS_LETTERS, statusOfLetter } from '../../../src/engine/status.ts';
import type { TaskContext } from '../../../src/engine/task.ts';
import { Team } from '../../../src/engine/team.ts';
import { writeProjectJson } from '../../../src/model/json/write.ts';
import { entryTree } from '../../../src/model/lookup.ts';
import type { Project } from '../../../src/model/project.ts';
import { projectTasks } from '../../../src/model/tasks.ts';
import { answerCases } from './godot.ts';

export interface Run {
  project: Project;
  seed: number;
  /** Above 1, that many agents run it in one team, and take each step in turn. */
  teamSize?: number;
  /** Without a listener, both runtimes jump past sequences and fallbacks. */
  isWatched?: boolean;
  /** A dt to tick by, a project to swap to, null to halt, or an event. */
  steps: (number | Project | null | Post)[];
}

/** For the team, or else for its first agent. */
interface Post {
  event: string;
  value: unknown;
  toTeam: boolean;
}

const isProject = (step: Run['steps'][number]): step is Project =>
  typeof step === 'object' && step !== null && 'trees' in step;

/** What happened in one step: the live link's events, and what the tasks were told. */
interface Step {
  events: unknown[][];
  told: unknown[][];
  blackboard?: Record<string, unknown>;
  running?: number[];
}

export const resultsOf = ({ behaviours }: Project): Record<string, string> =>
  Object.fromEntries(
    behaviours.flatMap((stub) => (stub.kind === 'pattern' ? [[stub.task, stub.results]] : [])),
  );

export function playInGodot(runs: Run[]): Step[][] {
  const cases = runs.map(({ project, seed, steps, teamSize = 1, isWatched = true }) => {
    const versions = [project, ...steps.filter(isProject)];
    return {
      project: writeProjectJson(project),
      tasks: [
        ...new Set(versions.flatMap((version) => projectTasks(version, coreNodes).map(({ name }) => name))),
      ],
      results: resultsOf(project),
      seed,
      teamSize,
      isWatched,
      steps: steps.map((step) => (isProject(step) ? writeProjectJson(step) : step)),
    };
  });
  const { answers, errors } = answerCases('runs', cases);
  expect(errors).toBe('');
  return answers;
}

export function playInEngine({ project, seed, steps, teamSize = 1, isWatched = true }: Run): Step[] {
  let now: Step;
  const results = resultsOf(project);
  const record = (mark: string, name: string, task: TaskContext) =>
    void now.told.push([mark, name, task.args, task.state, task.clock, task.blackboard.get('n')]);
  const taskNamed = (name: string) => ({
    tick(actor: unknown, agent: TaskContext) {
      const [calls, task] = [actor as Map<string, number>, contextOf(agent as Agent)];
      task.state = ((task.state as number | undefined) ?? 0) + 1;
      record(task.isStarting ? '+' : '.', name, task);
      if (name === 'E') task.blackboard.set('flag', !task.blackboard.get('flag'));
      const [letters, count] = [results[name] ?? 'S', calls.get(name) ?? 0];
      calls.set(name, count + 1);
      return statusOfLetter(letters[count % letters.length]);
    },
    halt: (_: unknown, agent: TaskContext) => record('!', name, contextOf(agent as Agent)),
  });
  const compile = (version: Project) =>
    new Program(outlineTree(version, entryTree(version, coreNodes)!, coreNodes), {
      taskNamed,
      keys: version.blackboard,
    });
  const listener: Listener = {
    enter: (node, starting) => void now.events.push([starting ? 'start' : 'resume', node]),
    result: (node, status) => now.events.push([STATUS_LETTERS[status], node]),
    halt: (node, by) => now.events.push(['halt', node, by]),
    write: (node, key, value) => now.events.push(['write', node, key, value]),
    log: (node, level, text) => now.events.push(['log', node, level, text]),
    scores: (node, scores) => now.events.push(['scores', node, scores]),
    event: (name, value) => now.events.push(['event', name, value]),
    timer: (node, { length, unit, lingers = false }) =>
      now.events.push(['timer', node, length, unit, lingers]),
  };
  const blackboard = project.blackboard.map(({ key, value }) => [key, value] as const);
  const [team, program] = [teamSize > 1 ? new Team() : undefined, compile(project)];
  const agents = Array.from(
    { length: teamSize },
    (_, place) => new Agent(program, new Map(), { seed: seed + place, blackboard, team }),
  );
  return steps.flatMap((step) => {
    if (step !== null && typeof step === 'object' && !isProject(step)) {
      ((step.toTeam && team) || agents[0]!).send(step.event, step.value);
      return [];
    }
    return agents.map((agent) => {
      now = { events: [], told: [] };
      agent.listener = isWatched ? listener : undefined;
      if (step === null) agent.haltNode(0, OUTSIDE);
      else if (typeof step === 'number') agent.runTick(step);
      else hotSwap(agent, compile(step));
      const running = [...agent.snapshot().progress].flatMap((word, at) => (isRunning(word) ? [at] : []));
      return { ...now, blackboard: Object.fromEntries(agent.blackboard.entries()), running };
    });
  });
}

export function expectTracesInGodot(traces: TraceCase[]) {
  const played = playInGodot(
    traces.map(({ source, leaves, dt, ticks }) => ({
      project: projectFromScript(source, leaves),
      seed: 1,
      steps: ticks.map(() => dt),
    })),
  );
  traces.forEach(({ name, ticks }, at) => {
    const seen = played[at]!.map(({ told, events }) => {
      const named = (marks: string) =>
        told.flatMap(([mark, task]) => (marks.includes(mark as string) ? [task] : []));
      return { calls: named('+.'), starts: named('+'), halts: named('!'), root: events.at(-1)![0] };
    });
    expect(seen, name).toMatchObject(ticks);
  });
}
