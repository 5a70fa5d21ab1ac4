import { InvalidArgumentError } from 'commander';
import { finish, scenarioSandboxPending } from '../debugger/scenarios/replay.ts';
import { dialectOf } from '../dialects/loader.ts';
import { coveringScenarios } from '../explorer/cover.ts';
import { Exploration, type Report } from '../explorer/exploration.ts';
import { routeBreaking } from '../explorer/route.ts';
import { toJson } from '../files/convert.ts';
import type { OpenedFiles } from '../files/open.ts';
import { withCover } from '../model/edits/scenarios.ts';
import { firstOfEach } from '../model/header.ts';
import { formatCount, plural } from '../model/limits.ts';
import { locate } from '../model/lookup.ts';
import { mentionOf } from '../model/mention.ts';
import type { Id } from '../model/project.ts';
import { mayWrite } from './convert.ts';
import { Exit, print, tell } from './output.ts';
import { rememberOutput } from './outputs.ts';
import { type Overrides, entryNotice } from './overrides.ts';
import {
  allowingMismatches,
  describeFinding,
  describePlace,
  examine,
  isError,
  needingCompanions,
} from './report.ts';
import { writeTextFiles } from './write-files.ts';

export interface ExploreOptions extends Overrides {
  readonly seconds?: number;
  readonly save?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** Errors that the explorer works around, as the autopilot does. */
const WORKED_AROUND = new Set(['unknown-tree', 'no-entry']);

export function jsonName(path: string): string {
  if (path.toLowerCase().endsWith('.json')) return path;
  throw new InvalidArgumentError('It must end in .json.');
}

function placed({ placeOf }: OpenedFiles, node: Id): { node: Id; file: string | null; line: number | null } {
  return { node, file: placeOf(node)?.file ?? null, line: placeOf(node)?.line ?? null };
}

function asJson(opened: OpenedFiles, { nodes, reached, never, undecided, rules }: Report): string {
  return JSON.stringify({
    nodes,
    reached,
    never: never.map(({ node, reason }) => ({ ...placed(opened, node), reason })),
    undecided: undecided.map((node) => placed(opened, node)),
    rules,
  });
}

function asText(
  opened: OpenedFiles,
  exploration: Exploration,
  { nodes, reached, never, undecided, rules }: Report,
): string[] {
  const { project, dialect } = exploration;
  const line = (id: Id, verdict: string): string => {
    const { file, line: number } = placed(opened, id);
    return `${file ? `${describePlace(file, number)}: ` : ''}${mentionOf(locate(project, id)!.node, dialect)} ${verdict}`;
  };
  const missed = new Set([...never.map(({ node }) => node), ...undecided]);
  const isTop = (id: Id): boolean => !missed.has(locate(project, id)!.parent?.node.id as Id);
  return [
    ...never.filter(({ node }) => isTop(node)).map(({ node, reason }) => line(node, `never runs. ${reason}`)),
    ...undecided.filter(isTop).map((node) => line(node, 'is undecided.')),
    ...project.rules.map((rule, at) => {
      const route = routeBreaking(exploration, rule);
      return `Rule "${rule.name}" ${route ? `is broken in tick ${route.tick}. ${route.story}` : rules[at]!.verdict === 'holds' ? 'holds' : 'is undecided'}.`;
    }),
    `${formatCount(reached)} of ${plural(nodes, 'node')} can run, ${formatCount(never.length)} never can, and ${plural(undecided.length, 'is', 'are')} undecided.`,
  ];
}

async function save(
  exploration: Exploration,
  opened: OpenedFiles,
  paths: readonly string[],
  name: string,
  force?: boolean,
): Promise<boolean> {
  await scenarioSandboxPending(exploration.project);
  const scenarios = finish(coveringScenarios(exploration));
  const project = withCover(exploration.project, scenarios);
  const file = { name, text: toJson({ ...opened.document, project }, exploration.dialect) };
  if (!force && !(await mayWrite(file, paths, opened))) return false;
  await writeTextFiles([file]);
  await rememberOutput(file, paths);
  tell(`Wrote ${name}, with ${plural(scenarios.length, 'covering scenario')}.`);
  return true;
}

/** Only a broken rule is a failure. A node that never runs may be meant to. */
export async function explore(
  paths: readonly string[],
  { seconds, save: output, force, json, ...overrides }: ExploreOptions,
): Promise<Exit> {
  const { opened, findings: all } = await examine(paths, overrides);
  const findings = all
    .map(needingCompanions)
    .filter((finding) => isError(finding) || finding.code === 'unknown-node');
  const told = findings
    .map(allowingMismatches)
    .map((finding) =>
      WORKED_AROUND.has(finding.code) ? { ...finding, severity: 'warning' as const } : finding,
    );
  told.map(describeFinding).forEach(tell);
  if (!opened || told.some(isError)) return Exit.Problem;
  const { project } = opened.document;
  entryNotice(project).forEach(tell);
  const exploration = new Exploration(project, dialectOf(project));
  const guesses = exploration.explorers.flatMap(({ tree }) => tree.guesses);
  for (const guess of firstOfEach(guesses, ({ task }) => task))
    tell(
      `Assumed: ${guess.task} ${guess.kind === 'actsLike' ? `acts like ${guess.type}` : 'can give any result'}.`,
    );
  finish(exploration.work(seconds));
  const report = exploration.report();
  await print(json ? [asJson(opened, report)] : asText(opened, exploration, report));
  const isSaved = output === undefined || (await save(exploration, opened, paths, output, force));
  return isSaved && report.rules.every(({ verdict }) => verdict !== 'broken') ? Exit.Fine : Exit.Problem;
}
