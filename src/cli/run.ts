import { dialectOf } from '../dialects/loader.ts';
import type { OpenedFiles } from '../files/open.ts';
import { allNodes } from '../model/lookup.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { withStubs } from '../model/scenario.ts';
import { standInOf } from '../model/stand-ins.ts';
import type { TaskBehaviour } from '../model/task-behaviour.ts';
import { simulatedTaskOf } from '../model/tasks.ts';
import { runBlockers, validate } from '../model/validate.ts';
import { sandboxPending } from '../simulation/sandbox/sandbox.ts';
import { DEFAULT_SETTINGS } from '../simulation/simulation.ts';
import { type TraceLog, type TraceTick, traceRun } from '../simulation/trace.ts';
import { type StandIn, optionAdvice, standInFault } from './acts-like.ts';
import { Exit, print, tell } from './output.ts';
import { type Overrides, entryNotice } from './overrides.ts';
import { describeFinding, describePlace, examine, findingsOf, isError, needingCompanions } from './report.ts';

export interface RunOptions extends Overrides {
  readonly ticks: number;
  readonly seed: number;
  readonly dt?: number;
  readonly stub?: readonly TaskBehaviour[];
  readonly actsLike?: readonly StandIn[];
  readonly json?: boolean;
}

/** Problems that an option may resolve. Those that remain are reported once the options are applied. */
const MET_BY_OPTIONS = new Set(['no-stand-in', 'needs-stub']);

const RESULT_WORDS = { R: 'running', S: 'succeeded', F: 'failed', K: 'skipped' } as const;

function reportUnusedStubs(project: Project, stubs: readonly TaskBehaviour[]): void {
  const dialect = dialectOf(project);
  const taskOf = (node: TreeNode): string | undefined => {
    const standIn = standInOf(project, dialect, node);
    return standIn?.needs === 'stub' ? standIn.task : simulatedTaskOf(project, dialect, node);
  };
  const names = [...new Set(allNodes(project).flatMap(({ node, live }) => (live && taskOf(node)) || []))];
  for (const { task } of stubs.filter((stub) => !names.includes(stub.task))) {
    const near = names.find((name) => name.toLowerCase() === task.toLowerCase());
    const hint = near ? ` Names are case-sensitive: write ${near}.` : '';
    tell(`warning: No tree calls a task named ${task}, so its stub does nothing.${hint}`);
  }
}

function asJson({ tick, calls, starts, halts, root }: TraceTick): string {
  return JSON.stringify({ tick, calls, starts, halts, root });
}

function asText({ tick, calls, halts, root }: TraceTick, lastTick: number): string {
  const parts = [
    `tick ${String(tick).padStart(String(lastTick).length)}`,
    RESULT_WORDS[root].padEnd(RESULT_WORDS.S.length),
    calls.join(', '),
    halts.length > 0 && `(halted ${halts.join(', ')})`,
  ];
  return parts.filter(Boolean).join('  ').trimEnd();
}

function describeLog({ level, text, instance }: TraceLog, tick: number, { placeOf }: OpenedFiles): string {
  const { file, line } = (instance && placeOf(instance.node.id)) ?? {};
  return `${file ? `${describePlace(file, line)}: ` : ''}${level} in tick ${tick}: ${text}`;
}

/** A fault fails its node and the run goes on, as in a game. The exit code then reports it. */
export async function run(paths: readonly string[], options: RunOptions): Promise<Exit> {
  const { ticks, seed, dt = DEFAULT_SETTINGS.dt, stub: stubs = [], actsLike = [], json } = options;
  const { opened, findings: all } = await examine(paths, options);
  const findings = all.map(needingCompanions);
  findings
    .filter(({ code }) => !MET_BY_OPTIONS.has(code))
    .map(describeFinding)
    .forEach(tell);
  const lacksEntry = findings.some(({ code }) => code === 'no-entry');
  if (lacksEntry && opened?.document.project.trees.length)
    tell('  Add --tree NAME to choose the tree to run.');
  if (!opened || lacksEntry || findings.some(isError)) return Exit.Problem;
  const { project: saved } = opened.document;
  entryNotice(saved).forEach(tell);
  const faults = actsLike.flatMap((standIn) => standInFault(saved, standIn) ?? []);
  for (const fault of faults) tell(`error: ${fault}`);
  if (faults.length > 0) return Exit.Usage;
  const project = { ...saved, behaviours: withStubs(saved.behaviours, [...actsLike, ...stubs]) };
  reportUnusedStubs(project, stubs);
  const problems = validate(project, dialectOf(project));
  const blockers = runBlockers(project, dialectOf(project), problems);
  const unmet = problems.filter((problem) => MET_BY_OPTIONS.has(problem.code) && !blockers.includes(problem));
  findingsOf(unmet, opened, paths[0]!).map(describeFinding).forEach(tell);
  if (blockers.length > 0) {
    findingsOf(blockers, opened, paths[0]!).forEach(({ file, line, message }, position) => {
      tell(`${describePlace(file, line)}: error: The run cannot start. ${message}`);
      const advice = optionAdvice(project, blockers[position]!);
      if (advice) tell(`  ${advice}`);
    });
    return Exit.Problem;
  }
  await sandboxPending(project);
  const trace = traceRun(project, dialectOf(project), { seed, dt });
  let exit: Exit = Exit.Fine;
  const lines = function* (): Generator<string> {
    for (let count = 0; count < ticks; count++) {
      const tick = trace.next().value;
      if (tick.logs.some(({ level }) => level === 'fault')) exit = Exit.Problem;
      const logs = tick.logs.map((log) => describeLog(log, tick.tick, opened));
      if (json) logs.forEach(tell);
      yield* json ? [asJson(tick)] : [asText(tick, ticks), ...logs.map((log) => `  ${log}`)];
    }
  };
  await print(lines());
  return exit;
}
