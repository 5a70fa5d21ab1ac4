import { InvalidArgumentError } from 'commander';
import { finish } from '../debugger/scenarios/replay.ts';
import { dialectOf } from '../dialects/loader.ts';
import { type Behaviour, compareBehaviour } from '../explorer/compare/compare.ts';
import { type Change, diffProjects } from '../files/diff/diff.ts';
import { comparedProjects } from '../files/diff/documents.ts';
import { plural } from '../model/limits.ts';
import { groupBy } from '../model/lists.ts';
import { InputError } from '../model/problem.ts';
import { type Project, createProject } from '../model/project.ts';
import { Exit, UsageError, print, tell } from './output.ts';
import { type Overrides, withOptions } from './overrides.ts';
import { describeFinding, findingOfUnopened } from './report.ts';
import { type ProjectVersion, openVersion } from './versions.ts';
import { WEB_PAGE_EXTENSION, writeWebPage } from './web-page.ts';

export interface DiffOptions extends Overrides {
  readonly json?: boolean;
  readonly seconds?: number;
  readonly output?: string;
  readonly force?: boolean;
  readonly path?: string;
}

const SIGNS: Readonly<Record<Change['kind'], string>> = {
  added: '+',
  removed: '-',
  moved: '>',
  changed: '~',
};

const VERDICTS: Readonly<Record<Behaviour['verdict'], string>> = {
  same: 'The behaviour is the same.',
  differs: 'The behaviour differs.',
  undecided: 'The behaviour is undecided.',
};

export function pageName(name: string): string {
  if (name.toLowerCase().endsWith(WEB_PAGE_EXTENSION)) return name;
  throw new InvalidArgumentError(`Its name must end in ${WEB_PAGE_EXTENSION}.`);
}

function asJson(changes: readonly Change[], behaviour: Behaviour): string {
  return JSON.stringify({
    changes: changes.map(({ kind, tree, message }) => ({ kind, tree, message })),
    behaviour: { verdict: behaviour.verdict, tick: behaviour.verdict === 'differs' ? behaviour.tick : null },
  });
}

function asText(
  changes: readonly Change[],
  behaviour: Behaviour,
  version: ProjectVersion | undefined,
): string[] {
  const { placeOf, document } = version?.opened ?? {};
  const lineOf = ({ kind, message, after }: Change): string => {
    const place = after && placeOf?.(after);
    const file = place?.file !== undefined && document!.sources.length > 1 ? ` of ${place.file}` : '';
    return `  ${SIGNS[kind]} ${message}${place?.line ? `  [line ${place.line}${file}]` : ''}`;
  };
  if (changes.length === 0 && behaviour.verdict === 'same') return ['No changes.'];
  return [
    ...[...groupBy(changes, ({ tree }) => tree)].flatMap(([tree, group]) => [
      tree === '' ? 'Project' : `Tree ${tree}`,
      ...group.map(lineOf),
    ]),
    `${plural(changes.length, 'change')}. ${VERDICTS[behaviour.verdict]} ${behaviour.reason}`,
  ];
}

/** What could not be read is missing from the comparison, which the user must know. */
function tellUnread({ unopened, opened, nameOf }: ProjectVersion): void {
  for (const one of unopened) tell(describeFinding(findingOfUnopened({ ...one, file: nameOf(one.file) })));
  const [source] = opened.document.sources;
  for (const { code, message } of source?.warnings ?? [])
    if (code === 'unusable-companion') tell(`${nameOf(source!.name)}: warning: ${message} [${code}]`);
}

function behaviourOf(
  [before, after]: readonly [Project, Project],
  isChanged: boolean,
  overrides: Overrides,
  seconds?: number,
): Behaviour {
  const projects = [withOptions(before, overrides), withOptions(after, overrides)] as const;
  const behaviour = finish(
    compareBehaviour(...projects, dialectOf(after), seconds, overrides.tree !== undefined),
  );
  return isChanged || behaviour.verdict !== 'undecided'
    ? behaviour
    : { verdict: 'same', reason: 'Nothing changed.' };
}

export async function diff(
  [oldName, newName]: readonly [string, string],
  { json, seconds, output, force, path, ...overrides }: DiffOptions,
): Promise<Exit> {
  const [old, next] = [await openVersion(oldName, path), await openVersion(newName, path)];
  const present = [old, next].flatMap((version) => version ?? []);
  const [earlier, later] = [present[0], present.at(-1)].map((version) => version?.opened.document);
  if (!earlier || !later) throw new UsageError('Both versions are the null device.');
  const dialect = dialectOf(later.project);
  if (earlier.project.dialect !== dialect.id) {
    const message = `Its trees are for ${dialect.title}, and those of ${oldName} for ${dialectOf(earlier.project).title}. Only versions for one engine can be compared.`;
    throw new InputError('other-dialect', message, { file: newName });
  }
  if (output !== undefined && present.length < 2) throw new UsageError('A page needs both versions.');
  present.forEach(tellUnread);
  const [first, last] = comparedProjects(earlier, later, dialect);
  const nothing = { ...createProject('', dialect.id, []), entry: first.entry, settings: first.settings };
  const { changes } = diffProjects(old ? first : nothing, next ? last : nothing, dialect);
  const behaviour: Behaviour =
    old && next
      ? behaviourOf([first, last], changes.length > 0, overrides, seconds)
      : { verdict: 'undecided', reason: `There is no ${old ? 'new' : 'old'} version.` };
  const heading = path === undefined ? [] : [path];
  await print(json ? [asJson(changes, behaviour)] : [...heading, ...asText(changes, behaviour, next)]);
  if (output !== undefined)
    await writeWebPage(
      output,
      { files: next!.files, base: { title: oldName, files: old!.files }, overrides },
      !!force,
    );
  return changes.length > 0 ? Exit.Problem : Exit.Fine;
}
