// What `check`, `test` and `explore` share: one verdict, one summary and one report for any number of projects.
import { plural } from '../model/limits.ts';
import type { TextFile } from '../model/text-file.ts';
import { annotate } from './annotations.ts';
import { type TestCase, type TestSuite, isJunitReport, junitReport } from './junit.ts';
import { Exit, print, tell } from './output.ts';
import type { Overrides } from './overrides.ts';
import { mayReplace } from './overwriting.ts';
import { examineAll } from './projects.ts';
import { type Finding, type Report, describeFinding, isError } from './report.ts';
import { writeTextFiles } from './write-files.ts';

export interface JudgingOptions extends Overrides {
  readonly json?: boolean;
  readonly strict?: boolean;
  readonly junit?: string;
  readonly force?: boolean;
}

/** What a command makes of one project. */
export interface Outcome {
  /** Absent if there is nothing to print. */
  readonly json?: object;
  readonly lines: readonly string[];
  /** Each error fails the command and, with `--strict`, each warning. */
  readonly findings: readonly Finding[];
  readonly cases: readonly TestCase[];
}

export interface Judge<Own extends Outcome> {
  outcomeOf(report: Report, isOneOfSeveral: boolean): Own | Promise<Own>;
  /** Of several projects: the lines that end the output, and any findings about them all. `others` are the folder's. */
  sumUp(outcomes: readonly Own[], others: readonly Finding[]): Pick<Outcome, 'lines'> & Partial<Outcome>;
}

export function fails(finding: Finding, strict?: boolean): boolean {
  return !!strict || isError(finding);
}

/** A case that fails with those of the findings that do. */
export function caseOf(name: string, findings: readonly Finding[], strict?: boolean): TestCase {
  const failure = findings.flatMap((finding) => (fails(finding, strict) ? describeFinding(finding) : []));
  return { name, failure: failure.join('\n') || undefined };
}

const isPassedOver = ({ code }: Finding): boolean => code === 'unopened-file';

/** Of the warnings, a command other than `check` shows all under `--strict`, and otherwise only those of lost files. */
export function isShown(finding: Finding, strict?: boolean): boolean {
  return fails(finding, strict) || isPassedOver(finding);
}

/** A sentence for the end of a summary, with its space, so that a green run cannot hide a lost file. */
export function passedOverNotice(findings: readonly Finding[]): string {
  const count = new Set(findings.filter(isPassedOver).map(describeFinding)).size;
  return count > 0 ? ` ${plural(count, 'file was', 'files were')} passed over.` : '';
}

function reportLosses({ text }: TextFile): string[] {
  return isJunitReport(text) ? [] : ['all of it, which is not a JUnit report'];
}

export async function judgeProjects<Own extends Outcome>(
  paths: readonly string[],
  options: JudgingOptions,
  judge: Judge<Own>,
): Promise<Exit> {
  const { json, strict, junit, force, tree, set, setting } = options;
  if (junit !== undefined && !force && !(await mayReplace(junit, reportLosses))) return Exit.Problem;
  const { reports, findings: others } = await examineAll(paths, { tree, set, setting });
  const isSeveral = reports.length > 1;
  const [outcomes, suites] = [[] as Own[], [] as TestSuite[]];
  for (const report of reports) {
    const outcome = await judge.outcomeOf(report, isSeveral);
    outcomes.push(outcome);
    const name = isSeveral ? report.files[0] : report.opened?.document.project.name;
    suites.push({ name: name ?? paths[0]!, cases: outcome.cases });
    if (!json && outcome.lines.length > 0) await print(outcome.lines);
  }
  const summary = isSeveral ? judge.sumUp(outcomes, others) : undefined;
  const general = [...others, ...(summary?.findings ?? [])];
  const findings = [...outcomes.flatMap((outcome) => outcome.findings), ...general];
  await annotate(findings, json);
  if (json) {
    const projects = outcomes.map((outcome, at) => ({ ...outcome.json, files: reports[at]!.files }));
    const whole = isSeveral
      ? { projects, ...(general.length > 0 && { problems: general }) }
      : outcomes[0]!.json;
    general.map(describeFinding).forEach(tell);
    if (whole) await print([JSON.stringify(whole)]);
  } else if (summary) await print([...general.map(describeFinding), ...summary.lines]);
  if (junit !== undefined) {
    const cases = (isSeveral ? general : findings.filter((one) => isPassedOver(one) && !strict)).map(
      (finding): TestCase => ({ ...caseOf(finding.file, [finding], strict), skipped: finding.message }),
    );
    if (cases.length > 0) suites.push({ name: paths.join(' '), cases });
    await writeTextFiles([{ name: junit, text: junitReport(suites) }]);
  }
  return findings.some((finding) => fails(finding, strict)) ? Exit.Problem : Exit.Fine;
}
