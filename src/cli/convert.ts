import { lstat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { InvalidArgumentError } from 'commander';
import { dialectOf, loadDialects } from '../dialects/loader.ts';
import { type Conversion, toCode, toJson, toScript } from '../files/convert.ts';
import { lostLines } from '../files/losses.ts';
import { type OpenedFiles, openFiles } from '../files/open.ts';
import type { Dialect } from '../model/dialect.ts';
import { isSameData } from '../model/header.ts';
import { JSON_EXTENSION } from '../model/json/header.ts';
import { entryTree } from '../model/lookup.ts';
import { hasExtension } from '../model/manifest.ts';
import { InputError, type Problem } from '../model/problem.ts';
import type { TextFile } from '../model/text-file.ts';
import { Exit, print, tell } from './output.ts';
import { isUntouchedOutput, rememberOutput } from './outputs.ts';
import { type Overrides, eachOption, withOptions } from './overrides.ts';
import { isOneOf, mayReplace } from './overwriting.ts';
import {
  type Finding,
  allowingMismatches,
  describeFinding,
  describeSize,
  examine,
  findingsOf,
  isError,
  needingCompanions,
} from './report.ts';
import { WEB_PAGE_EXTENSION, writeWebPage } from './web-page.ts';
import { writeTextFiles } from './write-files.ts';

function extensionsOf({ formats, codeExports }: Dialect): string[] {
  return [
    ...formats.flatMap(({ extensions }) => extensions),
    ...codeExports.map(({ extension }) => extension),
  ];
}

function listEndings(dialects: readonly Dialect[]): string {
  const endings = new Set([JSON_EXTENSION, ...dialects.flatMap(extensionsOf), WEB_PAGE_EXTENSION]);
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(endings);
}

// The help and the check of OUT name the outputs of every dialect.
const DIALECTS = await loadDialects();

export const OUTPUT_ENDINGS = listEndings(DIALECTS);

export function outputName(name: string): string {
  if (['.json', WEB_PAGE_EXTENSION, ...DIALECTS.flatMap(extensionsOf)].some((ending) => endsIn(name, ending)))
    return name;
  throw new InvalidArgumentError(`Its name gives the format to write: end it in ${OUTPUT_ENDINGS}.`);
}

function endsIn(name: string, ending: string): boolean {
  return name.toLowerCase().endsWith(ending.toLowerCase());
}

/** A file may be only part of a project, with its entry or its subtrees in others. */
function allowingParts(finding: Finding): Finding {
  return ['no-entry', 'unknown-tree'].includes(finding.code) ? { ...finding, severity: 'warning' } : finding;
}

async function convertTo(name: string, { document }: OpenedFiles): Promise<Conversion> {
  const dialect = dialectOf(document.project);
  const format = dialect.formats.find((candidate) => hasExtension(name, candidate));
  if (endsIn(name, '.json')) return { problems: [], file: { name, text: toJson(document, dialect) } };
  if (format) return toScript(document, dialect, format, name);
  const code = dialect.codeExports.find(({ extension }) => endsIn(name, extension));
  if (code) return toCode(document, code, name);
  const message =
    `A project of the ${dialect.id} dialect converts only to ${listEndings([dialect])}. ` +
    'Nodes of the same name run differently in other dialects, so a converted tree would not behave the same.';
  throw new InputError('unknown-format', message, { file: name });
}

/** A warning for each option that is missing from the output when that is read back. Code holds no project. */
function lostOptions(file: TextFile, dialect: Dialect, overrides: Overrides): Problem[] {
  const options = eachOption(overrides);
  if (options.length === 0 || !dialect.formats.some((format) => hasExtension(file.name, format))) return [];
  const { project } = openFiles([file], [dialect], { mend: true }).document;
  const isHeld = (option: Overrides): boolean =>
    option.tree === undefined
      ? isSameData(project, withOptions(project, option))
      : entryTree(project, dialect)?.name === option.tree;
  return options
    .filter(([, option]) => !isHeld(option))
    .map(([words]) => ({
      severity: 'warning',
      code: 'not-portable',
      message: `${file.name} cannot hold ${words}. Give it again with that file, or convert to ${JSON_EXTENSION}.`,
    }));
}

export async function mayWrite(
  file: TextFile,
  paths: readonly string[],
  { document, jsonParts }: OpenedFiles,
): Promise<boolean> {
  const inputs = [...document.sources.map(({ name }) => name), ...jsonParts.map((part) => part.file)];
  const isPart = inputs.length > 1 && (await isOneOf(file.name, inputs));
  // Once it held the whole project, it would no longer open together with the other files.
  const part = 'one of the files being converted, which the whole project would replace';
  const format = dialectOf(document.project).formats.find((candidate) => hasExtension(file.name, candidate));
  return mayReplace(file.name, async (old) => {
    if (isPart && old.text !== file.text) return [part];
    return (await isUntouchedOutput(old, paths)) ? [] : lostLines(old.text, file.text, format);
  });
}

/** A project with errors is written too, since a page may be sent to ask for help with them. */
async function convertToPage(
  paths: readonly string[],
  output: string,
  overrides: Overrides,
  force: boolean,
): Promise<Exit> {
  const { opened, findings, texts: files } = await examine(paths, { ...overrides, mend: true });
  findings
    .map((finding): Finding => (opened ? { ...finding, severity: 'warning' } : finding))
    .map(describeFinding)
    .forEach(tell);
  if (!opened) {
    tell(`${output} was not written.`);
    return Exit.Problem;
  }
  await writeWebPage(output, { files, overrides }, force);
  await print([`Wrote ${output}: ${describeSize(opened.document.project)}.`]);
  return Exit.Fine;
}

/** Writes the output and its side files or, after any error, leaves them all as they were. */
export async function convert(
  paths: readonly string[],
  { output, force, ...overrides }: Overrides & { output: string; force?: boolean },
): Promise<Exit> {
  if (endsIn(output, WEB_PAGE_EXTENSION)) return convertToPage(paths, output, overrides, !!force);
  const { opened, findings: all } = await examine(paths, overrides);
  const findings = all.map(allowingParts).map(needingCompanions).map(allowingMismatches);
  findings.map(describeFinding).forEach(tell);
  const conversion = opened && !findings.some(isError) ? await convertTo(output, opened) : undefined;
  if (opened && conversion)
    findingsOf(conversion.problems, opened, paths[0]!).map(describeFinding).forEach(tell);
  if (!opened || !conversion?.file) {
    tell(`${output} was not written.`);
    return Exit.Problem;
  }
  const lost = lostOptions(conversion.file, dialectOf(opened.document.project), overrides);
  findingsOf(lost, opened, output).map(describeFinding).forEach(tell);
  if (!force && !(await mayWrite(conversion.file, paths, opened))) return Exit.Problem;
  const sideFiles = (conversion.sideFiles ?? []).map((file) => ({
    ...file,
    name: join(dirname(output), file.name),
  }));
  const isThere = await Promise.all(sideFiles.map(({ name }) => lstat(name).then(Boolean, () => false)));
  await writeTextFiles([...sideFiles.filter((_, at) => !isThere[at]), conversion.file]);
  await rememberOutput(conversion.file, paths);
  await print([
    `Wrote ${output}: ${describeSize(opened.document.project)}.`,
    ...sideFiles.map(({ name }, at) => `${isThere[at] ? 'Kept' : 'Wrote'} ${name}.`),
  ]);
  return Exit.Fine;
}
