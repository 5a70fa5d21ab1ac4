import type { LogLevel } from '../engine/events.ts';
import type { RunnableNodeSet } from '../engine/node-logic.ts';
import type { Instance } from '../engine/outline.ts';
import { type ResultLetter, letterOfResult } from '../engine/status.ts';
import type { Project } from '../model/project.ts';
import type { EventSink } from './run-event.ts';
import { DEFAULT_SETTINGS, type RunSettings, Simulation } from './simulation.ts';

export interface TraceLog {
  readonly level: LogLevel;
  readonly text: string;
  /** The node that logged it, if a node did. */
  readonly instance: Instance | undefined;
}

/** What one tick did. The lists name users' tasks only, in order and with repeats. */
export interface TraceTick {
  /** Counted from 1. */
  tick: number;
  calls: string[];
  starts: string[];
  halts: string[];
  root: ResultLetter;
  logs: TraceLog[];
}

function isStubbed({ type, children }: Instance): boolean {
  return type.role === 'task' || (type.role === 'reference' && children.length === 0);
}

function blankTick(tick: number): TraceTick {
  return { tick, calls: [], starts: [], halts: [], root: 'R', logs: [] };
}

/** Runs one more tick each time that it is asked, without end. The project must have no `runBlockers`. */
export function* traceRun(
  project: Project,
  dialect: RunnableNodeSet,
  settings: RunSettings = DEFAULT_SETTINGS,
): Generator<TraceTick, never> {
  let current = blankTick(1);
  const noteTask = (list: string[], node: number): void => {
    const task = tasks[node];
    if (task !== undefined) list.push(task);
  };
  const sink: EventSink = {
    enter(node, starting) {
      if (dialect.drive) return;
      noteTask(current.calls, node);
      if (starting) noteTask(current.starts, node);
    },
    task(node, event) {
      current[event].push(names[node]!);
    },
    result(node, status) {
      if (node === 0) current.root = letterOfResult(status);
    },
    detail(detail) {
      if (detail.kind === 'halt' && !dialect.drive) noteTask(current.halts, detail.node);
      if (detail.kind !== 'log') return;
      current.logs.push({ level: detail.level, text: detail.text, instance: instances[detail.node] });
    },
  };
  const simulation = new Simulation(project, dialect, sink, settings);
  const instances = simulation.setup.agents.flatMap(({ outline }) => outline);
  // A built-in leaf that runs as a stub goes by its type.
  const names = instances.map(({ node }) => node.name ?? node.type);
  const tasks = instances.map((instance) => (isStubbed(instance) ? instance.node.name : undefined));
  for (;;) {
    simulation.tick();
    yield current;
    // A tree that sits a tick out keeps its last result.
    current = { ...blankTick(current.tick + 1), root: current.root };
  }
}
