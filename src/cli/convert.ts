import { writeFile } from 'atomically';
import { writeProjectJson } from '../model/json/write.ts';
import { InputError } from '../model/problem.ts';
import { checkFileSize } from '../model/text-file.ts';
import { Exit, print, systemCause, tell } from './output.ts';
import { type Finding, describeFinding, describeSize, examine, isError } from './report.ts';

/** A file may be only part of a project, with its entry or its subtrees in others. */
function allowingParts(finding: Finding): Finding {
  return ['no-entry', 'unknown-tree'].includes(finding.code) ? { ...finding, severity: 'warning' } : finding;
}

/** Writes the whole output or, after any error, leaves it as it was. */
export async function convert(paths: readonly string[], { output }: { output: string }): Promise<Exit> {
  const report = await examine(paths);
  const findings = report.findings.map(allowingParts);
  findings.map(describeFinding).forEach(tell);
  if (!report.opened || findings.some(isError)) {
    tell(`${output} was not written.`);
    return Exit.Problem;
  }
  const { project } = report.opened.document;
  const text = writeProjectJson(project);
  checkFileSize(output, Buffer.byteLength(text));
  await writeFile(output, text, { timeout: 500 }).catch((error: unknown) => {
    throw new InputError('unwritable', `The file cannot be written: ${systemCause(error)}.`, {
      file: output,
    });
  });
  await print([`Wrote ${output}: ${describeSize(project)}.`]);
  return Exit.Fine;
}
