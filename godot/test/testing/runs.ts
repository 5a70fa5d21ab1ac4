import { expect } from 'vitest';
import { coreNodes } from '../../../src/dialects/core/node-set.ts';
import { projectFromScript } from '../../../src/dialects/core/testing/script.ts';
import type { TraceCase } from '../../../src/dialects/core/testing/traces.ts';
import { Agent } from '../../../src/engine/agent.ts';
import { type Listener, OUTSIDE } from '../../../src/engine/events.ts';
import { hotSwap } from '../../../src/engine/hot-swap.ts';
import { outlineTree } from '../../../src/engine/outline.ts';
import { Program } from '../../../src/engine/program.ts';
import { STATUS_LETTERS, statusOfLetter } from '../../../src/engine/status.ts';
import type { TaskContext } from '../../../src/engine/task.ts';
import { writeProjectJson } from '../../../src/model/json/write.ts';
import { entryTree } from '../../../src/model/lookup.ts';
import type { Project } from '../../../src/model/project.ts';
import { projectTasks } from '../../../src/model/tasks.ts';
import { answerCases } from './godot.ts';

export interface Run {
  project: Project;
  seed: number;
  /** A dt to tick by, a project to swap to, or null to halt. */
  steps: (number | Project | null)[];
}

/** What happened in one step: the live link's events, and what the tasks were told. */
interface Step {
  events: unknown[][];
  told: unknown[][];
}

const resultsOf = ({ behaviours }: Project): Record<string, string> =>
  Object.fromEntries(
    behaviours.flatMap((stub) => (stub.kind === 'pattern' ? [[stub.task, stub.results]] : [])),
  );

export function playInGodot(runs: Run[]): Step[][] {
  const cases = runs.map(({ project, seed, steps }) => {
    const versions = [project, ...steps.filter((step) => typeof step === 'object' && step !== null)];
    return {
      project: writeProjectJson(project),
      tasks: [
        ...new Set(versions.flatMap((version) => projectTasks(version, coreNodes).map(({ name }) => name))),
      ],
      results: resultsOf(project),
      seed,
      steps: steps.map((step) => (step && typeof step === 'object' ? writeProjectJson(step) : step)),
    };
  });
  const { answers, errors } = answerCases('runs', cases);
  expect(errors).toBe('');
  return answers;
}

export function playInEngine({ project, seed, steps }: Run): Step[] {
  let now: Step;
  const results = resultsOf(project);
  const calls = new Map<string, number>();
  const record = (mark: string, name: string, task: TaskContext) =>
    void now.told.push([mark, name, task.args, task.state, task.clock]);
  const taskNamed = (name: string) => ({
    tick(_: unknown, task: TaskContext) {
      task.state = ((task.state as number | undefined) ?? 0) + 1;
      record(task.isStarting ? '+' : '.', name, task);
      const [letters, count] = [results[name] ?? 'S', calls.get(name) ?? 0];
      calls.set(name, count + 1);
      return statusOfLetter(letters[count % letters.length]);
    },
    halt: (_: unknown, task: TaskContext) => record('!', name, task),
  });
  const compile = (version: Project) =>
    new Program(outlineTree(version, entryTree(version, coreNodes)!, coreNodes), { taskNamed });
  const listener: Listener = {
    enter: (node, starting) => void now.events.push([starting ? 'start' : 'resume', node]),
    result: (node, status) => now.events.push([STATUS_LETTERS[status], node]),
    halt: (node, by) => now.events.push(['halt', node, by]),
    write: (node, key, value) => now.events.push(['write', node, key, value]),
    log: (node, level, text) => now.events.push(['log', node, level, text]),
    timer: (node, { length, unit, lingers = false }) =>
      now.events.push(['timer', node, length, unit, lingers]),
  };
  const blackboard = project.blackboard.map(({ key, value }) => [key, value] as const);
  let agent = new Agent(compile(project), undefined, { seed, blackboard });
  return steps.map((step) => {
    now = { events: [], told: [] };
    agent.listener = listener;
    if (step === null) agent.haltNode(0, OUTSIDE);
    else if (typeof step === 'number') agent.runTick(step);
    else agent = hotSwap(agent, compile(step));
    return now;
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
