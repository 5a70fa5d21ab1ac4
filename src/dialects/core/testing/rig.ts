import { expect } from 'vitest';
import { Agent, type AgentOptions } from '../../../engine/agent.ts';
import type { Listener } from '../../../engine/events.ts';
import { hotSwap } from '../../../engine/hot-swap.ts';
import { outlineTree } from '../../../engine/outline.ts';
import { Program } from '../../../engine/program.ts';
import { STATUS_LETTERS, statusOfLetter } from '../../../engine/status.ts';
import type { TaskTick } from '../../../engine/task.ts';
import { entryTree } from '../../../model/lookup.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import { findErrors } from '../../../model/validate.ts';
import { coreNodes } from '../node-set.ts';
import { projectFromScript } from './script.ts';

export interface TaskEvent {
  /** `+` starts a task, `.` calls it again, `!` halts it. */
  sign: '+' | '.' | '!';
  name: string;
  instance: string;
  /** Absent for a halt, and for a call that threw. */
  result?: ReturnType<TaskTick<unknown>>;
}

export const DEAF: Listener = { enter: () => undefined, result() {}, halt() {}, write() {}, log() {} };

/** One agent, with a record of all that its tasks are told. Tasks without `code` follow the project's stubs. */
export class Rig {
  agent: Agent;
  readonly events: TaskEvent[] = [];
  readonly logs: string[] = [];
  readonly code = new Map<string, TaskTick<unknown>>();
  calls = new Map<string, number>();

  constructor(project: Project, options: AgentOptions = {}) {
    const blackboard = project.blackboard.map(({ key, value }) => [key, value] as const);
    this.agent = new Agent(this.#compile(project), undefined, { blackboard, ...options });
  }

  /** Gives the tick's task events and the root's result, as in `+A .B !C R`. */
  tick(dt = 0.25): string {
    const from = this.events.length;
    const root = STATUS_LETTERS[this.agent.runTick(dt)];
    return [...this.#since(from), root].join(' ');
  }

  ticks(count: number, dt?: number): string[] {
    return Array.from({ length: count }, () => this.tick(dt));
  }

  /** Gives the root's results alone, as in `RRS`. */
  results(count: number, dt?: number): string {
    return this.ticks(count, dt)
      .map((tick) => tick.at(-1))
      .join('');
  }

  /** Gives the halts that the edit caused. */
  swap(project: Project): string {
    const from = this.events.length;
    this.agent = hotSwap(this.agent, this.#compile(project));
    return this.#since(from).join(' ');
  }

  #since(from: number): string[] {
    return this.events.slice(from).map(({ sign, name }) => sign + name);
  }

  #compile(project: Project): Program {
    expect(findErrors(project, coreNodes)).toEqual([]);
    const outline = outlineTree(project, entryTree(project, coreNodes)!, coreNodes);
    const record = (sign: TaskEvent['sign'], name: string, task: unknown): TaskEvent => {
      this.events.push({ sign, name, instance: outline[(task as Agent).node]!.key });
      return this.events.at(-1)!;
    };
    return new Program(outline, {
      keys: project.blackboard,
      onLog: (level, text) => this.logs.push(`${level}: ${text}`),
      taskNamed: (name) => ({
        tick: (actor, task) => {
          const event = record(task.isStarting ? '+' : '.', name, task);
          const results = project.behaviours.find(({ task }) => task === name)?.results ?? 'S';
          const call = this.calls.get(name) ?? 0;
          this.calls.set(name, call + 1);
          const code = this.code.get(name) ?? (() => statusOfLetter(results[call % results.length]));
          return (event.result = code(actor, task));
        },
        halt: (_, task) => void record('!', name, task),
      }),
    });
  }
}

/** A project whose Root holds the given lines. */
export function rootOf(body: string, stubs?: Record<string, string>): Project {
  return projectFromScript(`tree("Root")\n\t${body.replaceAll('\n', '\n\t')}`, stubs);
}

export function rig(body: string, stubs?: Record<string, string>, options?: AgentOptions): Rig {
  return new Rig(rootOf(body, stubs), options);
}

/** Changes every node of a project, children first. */
export function mapNodes(project: Project, change: (node: TreeNode) => TreeNode): Project {
  const visit = (node: TreeNode): TreeNode => change({ ...node, children: node.children.map(visit) });
  return {
    ...project,
    trees: project.trees.map((tree) => ({ ...tree, root: tree.root && visit(tree.root) })),
  };
}

/** Disables the nodes that have one of these names or types. */
export function disabling(project: Project, ...names: string[]): Project {
  return mapNodes(project, (node) =>
    names.includes(node.name ?? node.type) ? { ...node, disabled: true } : node,
  );
}
