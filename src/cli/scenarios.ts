import { InvalidArgumentError } from 'commander';
import { type Failure, coverageOf, describeFailure, runScenario } from '../debugger/scenarios/judge.ts';
import { finish, scenarioSandboxPending } from '../debugger/scenarios/replay.ts';
import { dialectOf } from '../dialects/loader.ts';
import type { OpenedFiles } from '../files/open.ts';
import { formatCount, plural } from '../model/limits.ts';
import { locate } from '../model/lookup.ts';
import { titleOf } from '../model/node-type.ts';
import type { Problem } from '../model/problem.ts';
import type { Id, Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';
import { findErrors } from '../model/validate.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import { isJunitReport, junitReport } from './junit.ts';
import { Exit, print, tell } from './output.ts';
import { type Overrides, entryNotice } from './overrides.ts';
import { mayReplace } from './overwriting.ts';
import { describeFinding, describePlace, examine, isError, needingCompanions } from './report.ts';
import { writeTextFiles } from './write-files.ts';

interface NodeReport {
  readonly id: Id;
  readonly file: string | null;
  readonly line: number | null;
}

interface Result {
  readonly name: string;
  readonly passed: boolean;
  readonly ticks: number;
  readonly failure: (Pick<Failure, 'message' | 'tick'> & { readonly node?: NodeReport }) | null;
}

interface TestReport {
  readonly scenarios: readonly Result[];
  readonly coverage: {
    readonly nodes: number;
    readonly ran: number;
    readonly neverRan: readonly (NodeReport & { readonly tree: string; readonly title: string })[];
  };
}

const NOTHING: TestReport = { scenarios: [], coverage: { nodes: 0, ran: 0, neverRan: [] } };

/** The ending keeps `--junit Guard.tickwood.json` from replacing a project. */
export function reportName(path: string): string {
  if (path.toLowerCase().endsWith('.xml')) return path;
  throw new InvalidArgumentError('It must end in .xml.');
}

function reportLosses({ text }: TextFile): string[] {
  return isJunitReport(text) ? [] : ['all of it, which is not a JUnit report'];
}

async function runAll({ document: { project }, placeOf }: OpenedFiles): Promise<TestReport> {
  const dialect = dialectOf(project);
  const reportNode = (id: Id): NodeReport => ({
    id,
    file: placeOf(id)?.file ?? null,
    line: placeOf(id)?.line ?? null,
  });
  await scenarioSandboxPending(project);
  const runs: ReadonlySet<Id>[] = [];
  const scenarios = project.scenarios.map((scenario): Result => {
    const { failure, replay, ran } = finish(runScenario(project, dialect, scenario));
    runs.push(ran);
    const id = replay && nodeInSetup(replay.setup, failure?.node ?? -1)?.instance.node.id;
    return {
      name: scenario.name,
      passed: !failure,
      ticks: replay?.run.recording.lastTick ?? 0,
      failure: failure ? { message: failure.message, tick: failure.tick, node: id && reportNode(id) } : null,
    };
  });
  const { total, missed } = coverageOf(project, runs);
  const neverRan = missed.map(({ node, tree }) => ({
    ...reportNode(node.id),
    tree: tree.name,
    title: titleOf(node, dialect),
  }));
  return { scenarios, coverage: { nodes: total, ran: total - missed.length, neverRan } };
}

const prefixOf = (node: NodeReport | undefined): string =>
  node?.file ? `${describePlace(node.file, node.line)}: ` : '';

function asText({ scenarios, coverage: { nodes, ran, neverRan } }: TestReport): string[] {
  const failed = scenarios.filter(({ passed }) => !passed).length;
  return [
    ...scenarios.flatMap(({ name, ticks, failure }) =>
      failure
        ? [`FAIL  ${name}`, `      ${prefixOf(failure.node)}${describeFailure(failure)}`]
        : [`pass  ${name} (${plural(ticks, 'tick')})`],
    ),
    '',
    `Coverage: ${formatCount(ran)} of ${plural(nodes, 'node')} ran.${neverRan.length > 0 ? ' These never did:' : ''}`,
    ...neverRan.map((node) => `      ${prefixOf(node)}${node.title} in ${node.tree}`),
    `${formatCount(scenarios.length - failed)} passed, ${formatCount(failed)} failed.`,
  ];
}

/** The missing trees that every scenario has a stub for, and a missing entry if every one names its tree. */
function metByScenarios(project: Project): Problem[] {
  if (project.scenarios.length === 0) return [];
  return findErrors(project, dialectOf(project)).filter(({ code, node }) => {
    const missing = code === 'unknown-tree' && locate(project, node!)?.node.name;
    return project.scenarios.every(({ tree, stubs }) =>
      code === 'no-entry' ? tree !== undefined : stubs.some(({ task }) => task === missing),
    );
  });
}

/** Having nothing to run is a failure, so that a build does not stay green once its scenarios are lost. */
export async function testScenarios(
  paths: readonly string[],
  { junit, json, force, ...overrides }: Overrides & { junit?: string; json?: boolean; force?: boolean },
): Promise<Exit> {
  if (junit !== undefined && !force && !(await mayReplace(junit, reportLosses))) return Exit.Problem;
  const { opened, findings: all } = await examine(paths, overrides);
  const findings = all.map(needingCompanions);
  const project = opened?.document.project;
  const met = project ? metByScenarios(project) : [];
  const errors = findings
    .filter((finding) => isError(finding) && !met.some(({ message }) => message === finding.message))
    .map(describeFinding);
  if (project?.scenarios.length === 0)
    errors.push(`${project.name} has no scenarios. Make one in the editor with "Save as test".`);
  [...errors, ...(project ? entryNotice(project) : [])].forEach(tell);
  const report = opened ? await runAll(opened) : NOTHING;
  const passed = errors.length === 0 && report.scenarios.every((result) => result.passed);
  if (json) await print([JSON.stringify({ passed, ...report })]);
  else if (report.scenarios.length > 0) await print(asText(report));
  if (junit !== undefined) {
    const cases = [
      ...(errors.length > 0 ? [{ name: 'The project', failure: errors.join('\n') }] : []),
      ...report.scenarios.map(({ name, failure }) => ({
        name,
        failure: failure ? describeFailure(failure) : undefined,
      })),
    ];
    await writeTextFiles([{ name: junit, text: junitReport(project?.name ?? paths[0]!, cases) }]);
  }
  return passed ? Exit.Fine : Exit.Problem;
}
