import { plural } from '../model/limits.ts';
import { countNodes } from '../model/lookup.ts';
import { Exit, print } from './output.ts';
import type { Overrides } from './overrides.ts';
import { type Report, describeFinding, describeSize, examine, isError } from './report.ts';

function asJson({ format, opened, findings }: Report): string[] {
  const project = opened?.document.project;
  const [trees, nodes] = project ? [project.trees.length, countNodes(project)] : [0, 0];
  return [JSON.stringify({ format, trees, nodes, problems: findings })];
}

function asText({ format, opened, findings }: Report): string[] {
  const lines = findings.map(describeFinding);
  if (!opened) return lines;
  const { project } = opened.document;
  const errors = findings.filter(isError).length;
  const counts = [
    errors && plural(errors, 'error'),
    findings.length - errors && plural(findings.length - errors, 'warning'),
  ];
  const verdict = counts.filter(Boolean).join(', ') || 'no problems';
  return [...lines, `${project.name} (${format}): ${describeSize(project)}, ${verdict}.`];
}

export async function check(
  paths: readonly string[],
  { json, ...overrides }: Overrides & { json?: boolean },
): Promise<Exit> {
  const report = await examine(paths, overrides);
  await print(json ? asJson(report) : asText(report));
  return report.findings.some(isError) ? Exit.Problem : Exit.Fine;
}
