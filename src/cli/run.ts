import { dialectOf } from '../dialects/loader.ts';
import { ENDLESS_TICK } from '../engine/events.ts';
import type { OpenedFiles } from '../files/open.ts';
import { groupBy } from '../model/lists.ts';
import { allNodes } from '../model/lookup.ts';
import type { Project, TreeNode } from '../model/project.ts';
import { withStubs } from '../model/scenario.ts';
import { standInOf } from '../model/stand-ins.ts';
import { type TaskBehaviour, subjectAndWrites } from '../model/task-behaviour.ts';
import { isConditionTask, simulatedTaskOf } from '../model/tasks.ts';
import { runBlockers, validate } from '../model/validate.ts';
import { loadAutopilot } from '../simulation/autopilot/load.ts';
import { behaviourIn } from '../simulation/behaviours.ts';
import { sandboxPending } from '../simulation/sandbox/sandbox.ts';
import { DEFAULT_SETTINGS } from '../simulation/simulation.ts';
import { type TraceLog, type TraceTick, traceRun } from '../simulation/trace.ts';
import { type StandIn, optionAdvice, standInFault } from './acts-like.ts';
import { Exit, print, tell } from './output.ts';
import { type Overrides, entryNotice } from './overrides.ts';
import {
  type Finding,
  allowingMismatches,
  describeFinding,
  describePlace,
  examine,
  findingsOf,
  isError,
  needingCompanions,
} from './report.ts';

export interface RunOptions extends Overrides {
  readonly ticks: number;
  readonly seed: number;
  readonly dt?: number;
  readonly stub?: readonly TaskBehaviour[];
  readonly actsLike?: readonly StandIn[];
  readonly autopilot?: boolean;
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

/** Names the first of the tasks that were called most, an action if there is one. */
function endlessTickAdvice(project: Project, { calls }: TraceTick): string[] {
  const counts = [...groupBy(calls, (name) => name)].map(([name, all]) => [name, all.length] as const);
  const most = Math.max(...counts.map(([, count]) => count));
  const looped = counts.flatMap(([name, count]) => (count > most / 2 ? name : []));
  const task = looped.find((name) => !isConditionTask(project, name)) ?? looped[0];
  return task === undefined ? [] : [`  If ${task} takes time, add --stub ${task}=RS.`];
}

/** A fault fails its node and the run goes on, as in a game, unless its tick would never end. The exit code then reports it. */
export async function run(paths: readonly string[], options: RunOptions): Promise<Exit> {
  const { ticks, seed, dt = DEFAULT_SETTINGS.dt, stub: stubs = [], actsLike = [], json } = options;
  const { opened, findings: all } = await examine(paths, options);
  const autopilot = options.autopilot ? await loadAutopilot() : undefined;
  const given = opened?.document.project;
  const entry = given && autopilot?.assumptionsOf(given).some(({ kind }) => kind === 'entry');
  const isSupplied = ({ code }: Finding): boolean =>
    !!autopilot && (code === 'unknown-tree' || (code === 'no-entry' && !!entry));
  const findings = all
    .map(needingCompanions)
    .map(allowingMismatches)
    .filter((finding) => !isSupplied(finding));
  findings
    // A loop that does not end in this run is reported as its fault.
    .filter(({ code }) => !MET_BY_OPTIONS.has(code) && code !== 'endless-loop')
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
  const writing = stubs.map((stub) => ({ ...subjectAndWrites(behaviourIn(saved, stub.task)), ...stub }));
  const stubbed = { ...saved, behaviours: withStubs(saved.behaviours, [...actsLike, ...writing]) };
  const held = (options.set ?? []).map(({ name }) => name);
  const { project, assumptions } = autopilot?.planHolding(stubbed, held) ?? {
    project: stubbed,
    assumptions: [],
  };
  for (const { name, text } of assumptions) tell(`assumed: ${name} ${text}`);
  reportUnusedStubs(project, stubs);
  const problems = validate(project, dialectOf(project));
  const blockers = runBlockers(project, dialectOf(project), problems);
  const unmet = problems.filter((problem) => MET_BY_OPTIONS.has(problem.code) && !blockers.includes(problem));
  findingsOf(unmet, opened, paths[0]!).map(describeFinding).forEach(tell);
  if (blockers.length > 0) {
    for (const { file, line, message } of findingsOf(blockers, opened, paths[0]!))
      tell(`${describePlace(file, line)}: error: The run cannot start. ${message}`);
    for (const advice of optionAdvice(project, blockers)) tell(`  ${advice}`);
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
      if (tick.logs.some(({ level, text }) => level === 'fault' && text.includes(ENDLESS_TICK))) {
        [...logs.filter((log) => log.includes(ENDLESS_TICK)), ...endlessTickAdvice(project, tick)].forEach(
          tell,
        );
        return;
      }
      if (json) logs.forEach(tell);
      yield* json ? [asJson(tick)] : [asText(tick, ticks), ...logs.map((log) => `  ${log}`)];
    }
  };
  await print(lines());
  return exit;
}
