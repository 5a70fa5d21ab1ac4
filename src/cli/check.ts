import { firstOfEach } from '../model/header.ts';
import { plural } from '../model/limits.ts';
import { countNodes } from '../model/lookup.ts';
import { type JudgingOptions, type Outcome, caseOf, judgeProjects, passedOverNotice } from './judging.ts';
import type { Exit } from './output.ts';
import {
  type Finding,
  type Report,
  describeFiles,
  describeFinding,
  describeSize,
  isError,
} from './report.ts';

function describeCounts(findings: readonly Finding[]): string {
  const errors = findings.filter(isError).length;
  const counts = [
    errors && plural(errors, 'error'),
    findings.length - errors && plural(findings.length - errors, 'warning'),
  ];
  return counts.filter(Boolean).join(', ') || 'no problems';
}

/** Among several projects, the findings come after the list of them all, where they are seen. */
function asText({ format, opened, findings, files }: Report, isOneOfSeveral: boolean): string[] {
  const project = opened?.document.project;
  const verdict = `${project ? describeSize(project) : 'not opened'}, ${describeCounts(findings)}.`;
  if (isOneOfSeveral) return [`${describeFiles(files)} (${format ?? 'unknown'}): ${verdict}`];
  return [...findings.map(describeFinding), ...(project ? [`${project.name} (${format}): ${verdict}`] : [])];
}

export function check(paths: readonly string[], options: JudgingOptions): Promise<Exit> {
  return judgeProjects(paths, options, {
    outcomeOf(report, isOneOfSeveral): Outcome {
      const { format, opened, findings } = report;
      const project = opened?.document.project;
      const [trees, nodes] = project ? [project.trees.length, countNodes(project)] : [0, 0];
      return {
        json: { format, trees, nodes, problems: findings },
        lines: asText(report, isOneOfSeveral),
        findings,
        cases: [caseOf('The project', findings, options.strict)],
      };
    },
    sumUp(outcomes, others) {
      // A file that serves several projects has its problems told once.
      const findings = firstOfEach(
        outcomes.flatMap((outcome) => outcome.findings),
        describeFinding,
      );
      const all = [...findings, ...others];
      const summary = `${plural(outcomes.length, 'project')}: ${describeCounts(all)}.${passedOverNotice(all)}`;
      return { lines: [...findings.map(describeFinding), summary] };
    },
  });
}
