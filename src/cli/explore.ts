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
import {
  type JudgingOptions,
  type Outcome,
  caseOf,
  isShown,
  judgeProjects,
  passedOverNotice,
} from './judging.ts';
import { type Exit, UsageError, tell } from './output.ts';
import { rememberOutput } from './outputs.ts';
import { entryNotice } from './overrides.ts';
import {
  type Finding,
  type Report as Examined,
  allowingMismatches,
  describeFiles,
  describeFinding,
  describePlace,
  isError,
  needingCompanions,
} from './report.ts';
import { writeTextFiles } from './write-files.ts';

export interface ExploreOptions extends JudgingOptions {
  readonly seconds?: number;
  readonly save?: string;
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

function asJson(opened: OpenedFiles, { nodes, reached, never, undecided, rules }: Report): object {
  return {
    nodes,
    reached,
    never: never.map(({ node, reason }) => ({ ...placed(opened, node), reason })),
    undecided: undecided.map((node) => placed(opened, node)),
    rules,
  };
}

function describeReach(reports: readonly Report[]): string {
  const total = (count: (report: Report) => number): number =>
    reports.reduce((sum, report) => sum + count(report), 0);
  const [nodes, reached] = [total((report) => report.nodes), total((report) => report.reached)];
  const [never, undecided] = [
    total((report) => report.never.length),
    total((report) => report.undecided.length),
  ];
  return `${formatCount(reached)} of ${plural(nodes, 'node')} can run, ${formatCount(never)} never can, and ${plural(undecided, 'is', 'are')} undecided.`;
}

/** A dead branch is a warning, and a broken rule an error. */
function describeReport(
  opened: OpenedFiles,
  firstPath: string,
  exploration: Exploration,
  { never, undecided, rules }: Report,
): Omit<Outcome, 'json'> {
  const { project, dialect } = exploration;
  const about = (id: Id, verdict: string): Finding => {
    const { file, line } = placed(opened, id);
    const message = `${mentionOf(locate(project, id)!.node, dialect)} ${verdict}`;
    return { severity: 'warning', code: 'never-runs', message, file: file ?? firstPath, line };
  };
  const missed = new Set([...never.map(({ node }) => node), ...undecided]);
  const isTop = (id: Id): boolean => !missed.has(locate(project, id)!.parent?.node.id as Id);
  const dead = never
    .filter(({ node }) => isTop(node))
    .map(({ node, reason }) => about(node, `never runs. ${reason}`));
  const open = undecided.filter(isTop).map((node) => about(node, 'is undecided.'));
  const verdicts = project.rules.map((rule, at) => {
    const [route, { verdict }] = [routeBreaking(exploration, rule), rules[at]!];
    const words = route
      ? `is broken in tick ${route.tick}. ${route.story}`
      : verdict === 'holds'
        ? 'holds'
        : 'is undecided';
    return { name: rule.name, verdict, message: `Rule "${rule.name}" ${words}.` };
  });
  const broken = verdicts.flatMap(({ verdict, message }): Finding[] =>
    verdict === 'broken'
      ? [{ severity: 'error', code: 'broken-rule', message, file: firstPath, line: null }]
      : [],
  );
  return {
    lines: [
      ...[...dead, ...open].map(({ file, line, message }) => `${describePlace(file, line)}: ${message}`),
      ...verdicts.map(({ message }) => message),
    ],
    findings: [...dead, ...broken],
    cases: verdicts.map(({ name, verdict, message }) => ({
      name,
      ...(verdict === 'broken' && { failure: message }),
      ...(verdict === 'undecided' && { skipped: message }),
    })),
  };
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

interface Explored extends Outcome {
  readonly report?: Report;
}

async function exploreProject(
  { opened, findings: all, files }: Examined,
  isOneOfSeveral: boolean,
  paths: readonly string[],
  { seconds, save: output, force, strict }: ExploreOptions,
): Promise<Explored> {
  if (isOneOfSeveral && output !== undefined)
    throw new UsageError('--save writes one project, but there are several. Name the files of one.');
  const told = all
    .map(needingCompanions)
    .filter((finding) => isShown(finding, strict) || finding.code === 'unknown-node')
    .map(allowingMismatches)
    .map((finding): Finding =>
      WORKED_AROUND.has(finding.code) ? { ...finding, severity: 'warning' } : finding,
    );
  told.map(describeFinding).forEach(tell);
  if (!opened || told.some(isError)) {
    const json = { nodes: 0, reached: 0, never: [], undecided: [], rules: [], problems: told };
    return {
      json: isOneOfSeveral ? json : undefined,
      lines: [],
      findings: told,
      cases: [caseOf('The project', told)],
    };
  }
  const { project } = opened.document;
  const exploration = new Exploration(project, dialectOf(project));
  const guesses = exploration.explorers.flatMap(({ tree }) => tree.guesses);
  const assumed = firstOfEach(guesses, ({ task }) => task).map(
    (guess) =>
      `Assumed: ${guess.task} ${guess.kind === 'actsLike' ? `acts like ${guess.type}` : 'can give any result'}.`,
  );
  for (const notice of [...entryNotice(project), ...assumed])
    tell(isOneOfSeveral ? `${files[0]}: ${notice}` : notice);
  finish(exploration.work(seconds));
  const report = exploration.report();
  const { lines, findings, cases } = describeReport(opened, files[0]!, exploration, report);
  if (output !== undefined && !(await save(exploration, opened, paths, output, force)))
    told.push({
      severity: 'error',
      code: 'not-saved',
      message: 'It was not replaced.',
      file: output,
      line: null,
    });
  const reach = describeReach([report]);
  return {
    json: asJson(opened, report),
    lines: isOneOfSeveral
      ? [`${describeFiles(files)}: ${reach}`, ...lines.map((line) => `  ${line}`)]
      : [...lines, reach],
    findings: [...told, ...findings],
    cases: [
      caseOf('The project', [...told, ...findings.filter((finding) => !isError(finding))], strict),
      ...cases,
    ],
    report,
  };
}

/** Only a broken rule is a failure. A node that never runs may be meant to, so it fails only under `--strict`. */
export function explore(paths: readonly string[], options: ExploreOptions): Promise<Exit> {
  return judgeProjects<Explored>(paths, options, {
    outcomeOf: (report, isOneOfSeveral) => exploreProject(report, isOneOfSeveral, paths, options),
    sumUp(outcomes, others) {
      const reports = outcomes.flatMap(({ report }) => report ?? []);
      const rules = reports.flatMap((report) => report.rules);
      const broken = rules.filter(({ verdict }) => verdict === 'broken').length;
      const unexplored = outcomes.length - reports.length;
      const parts = [
        `${plural(outcomes.length, 'project')}${unexplored > 0 ? `, ${formatCount(unexplored)} with errors` : ''}: `,
        describeReach(reports),
        rules.length > 0 ? ` Broken rules: ${formatCount(broken)} of ${formatCount(rules.length)}.` : '',
        passedOverNotice(others),
      ];
      return { lines: [parts.join('')] };
    },
  });
}
