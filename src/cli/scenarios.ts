import { type Failure, coverageOf, describeFailure, runScenario } from '../debugger/scenarios/judge.ts';
import { finish, scenarioSandboxPending } from '../debugger/scenarios/replay.ts';
import { dialectOf } from '../dialects/loader.ts';
import type { OpenedFiles } from '../files/open.ts';
import { formatCount, plural } from '../model/limits.ts';
import { locate } from '../model/lookup.ts';
import { titleOf } from '../model/node-type.ts';
import type { Problem } from '../model/problem.ts';
import type { Id, Project } from '../model/project.ts';
import { findErrors } from '../model/validate.ts';
import { nodeInSetup } from '../simulation/run-setup.ts';
import type { TestCase } from './junit.ts';
import {
  type JudgingOptions,
  type Outcome,
  caseOf,
  fails,
  isShown,
  judgeProjects,
  passedOverNotice,
} from './judging.ts';
import { type Exit, tell } from './output.ts';
import { entryNotice } from './overrides.ts';
import {
  type Finding,
  type Report,
  describeFiles,
  describeFinding,
  describePlace,
  isError,
  needingCompanions,
} from './report.ts';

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

function describeResults(scenarios: readonly Result[]): string {
  const failed = scenarios.filter(({ passed }) => !passed).length;
  return `${formatCount(scenarios.length - failed)} passed, ${formatCount(failed)} failed.`;
}

function asText({ scenarios, coverage: { nodes, ran, neverRan } }: TestReport): string[] {
  return [
    ...scenarios.flatMap(({ name, ticks, failure }) =>
      failure
        ? [`FAIL  ${name}`, `      ${prefixOf(failure.node)}${describeFailure(failure)}`]
        : [`pass  ${name} (${plural(ticks, 'tick')})`],
    ),
    '',
    `Coverage: ${formatCount(ran)} of ${plural(nodes, 'node')} ran.${neverRan.length > 0 ? ' These never did:' : ''}`,
    ...neverRan.map((node) => `      ${prefixOf(node)}${node.title} in ${node.tree}`),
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

interface Tested extends Outcome {
  readonly scenarios: readonly Result[];
  readonly hasErrors: boolean;
}

function noScenarios(subject: string, file: string): Finding {
  const message = `${subject} has no scenarios. Make one in the editor with "Save as test".`;
  return { severity: 'error', code: 'no-scenarios', message, file, line: null };
}

async function testProject(
  { opened, findings: all, files }: Report,
  isOneOfSeveral: boolean,
  strict?: boolean,
): Promise<Tested> {
  const project = opened?.document.project;
  const met = project ? metByScenarios(project) : [];
  const problems = all
    .map(needingCompanions)
    .filter((finding) => isShown(finding, strict) && !met.some(({ message }) => message === finding.message));
  const isUntested = project?.scenarios.length === 0;
  const lack = isUntested && !isOneOfSeveral ? [noScenarios(project.name, files[0]!)] : [];
  const told = [...problems.map(describeFinding), ...lack.map(({ message }) => message)];
  [...told, ...(project && !(isUntested && isOneOfSeveral) ? entryNotice(project) : [])].forEach(tell);
  const report = opened ? await runAll(opened) : NOTHING;
  const { scenarios } = report;
  const failures = scenarios.flatMap(({ name, failure }): Finding[] => {
    if (!failure) return [];
    const { file, line = null } = failure.node ?? {};
    const message = `${name}: ${describeFailure(failure)}`;
    return [{ severity: 'error', code: 'failed-scenario', message, file: file ?? files[0]!, line }];
  });
  const findings = [...problems, ...lack, ...failures];
  const own: TestCase = {
    ...caseOf('The project', [...problems, ...lack], strict),
    ...(isUntested && { skipped: 'It has no scenarios.' }),
  };
  const lines = isOneOfSeveral
    ? [describeFiles(files), ...asText(report), '']
    : [...asText(report), describeResults(scenarios) + passedOverNotice(problems)];
  return {
    json: { passed: !findings.some((finding) => fails(finding, strict)), ...report },
    lines: scenarios.length > 0 ? lines : [],
    findings,
    cases: [
      ...(own.failure || own.skipped ? [own] : []),
      ...scenarios.map(({ name, failure }) => ({
        name,
        failure: failure ? describeFailure(failure) : undefined,
      })),
    ],
    scenarios,
    hasErrors: problems.some(isError),
  };
}

/** Having nothing to run is a failure, so that a build does not stay green once its scenarios are lost. */
export function testScenarios(paths: readonly string[], options: JudgingOptions): Promise<Exit> {
  return judgeProjects<Tested>(paths, options, {
    outcomeOf: (report, isOneOfSeveral) => testProject(report, isOneOfSeveral, options.strict),
    sumUp(outcomes, others) {
      const scenarios = outcomes.flatMap((outcome) => outcome.scenarios);
      const untested = outcomes.filter((outcome) => outcome.scenarios.length === 0).length;
      const broken = outcomes.filter(({ hasErrors }) => hasErrors).length;
      const kinds = [
        plural(outcomes.length, 'project'),
        untested && `${formatCount(untested)} without scenarios`,
        broken && `${formatCount(broken)} with errors`,
      ];
      return {
        lines: [
          `${kinds.filter(Boolean).join(', ')}: ${describeResults(scenarios)}${passedOverNotice(others)}`,
        ],
        findings: scenarios.length === 0 ? [noScenarios('The folder', paths[0]!)] : [],
      };
    },
  });
}
