// The projects that a command's arguments stand for: one of named files, or all that folders hold.
import { join, resolve } from 'node:path';
import { noProjects } from '../files/discover.ts';
import { firstOfEach } from '../model/header.ts';
import { InputError } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { type Expanded, findProjectsIn, isFolder, rootFileOf, unopenedIn } from './folders.ts';
import { UsageError } from './output.ts';
import { type Overrides, eachOption, withOptions } from './overrides.ts';
import {
  type Finding,
  type Report,
  examine,
  examineWith,
  findingOfError,
  findingOfUnopened,
} from './report.ts';

export interface Examined {
  readonly reports: readonly Report[];
  /** What concerns no one of several projects. With only one, its report has this. */
  readonly findings: readonly Finding[];
}

/** Gives each project the options that fit it. `check` throws a `UsageError` for one that fitted none. */
function whereTheyFit(overrides: Overrides): { adapt: (project: Project) => Project; check: () => void } {
  const options = eachOption(overrides);
  const [fitted, refusals] = [new Set<string>(), new Map<string, string>()];
  return {
    adapt: (project) =>
      options.reduce((adapted, [words, option]) => {
        try {
          const changed = withOptions(adapted, option);
          fitted.add(words);
          return changed;
        } catch (error) {
          if (!(error instanceof UsageError)) throw error;
          refusals.set(words, `In ${project.name}: ${error.message}`);
          return adapted;
        }
      }, project),
    check() {
      for (const [words, reason] of refusals)
        if (!fitted.has(words)) throw new UsageError(`${words} fits none of the projects. ${reason}`);
    },
  };
}

export async function examineAll(given: readonly string[], overrides: Overrides): Promise<Examined> {
  const areFolders = await Promise.all(given.map(isFolder));
  const named = given.filter((_, at) => !areFolders[at]);
  const projects = new Map<string, Expanded>();
  if (named.length > 0) {
    const report = await examine(given, overrides);
    if (report.findings[0]?.code !== 'several-projects') return { reports: [report], findings: [] };
    // The files cannot join the folder's project, since it has several, so they make one more.
    projects.set('', { paths: named, folders: [], unopened: [] });
  }
  const findings: Finding[] = [];
  const searched = given.filter((_, at) => areFolders[at]);
  for (const folder of firstOfEach(searched, (path) => resolve(path))) {
    try {
      const found = await findProjectsIn(folder);
      if (found.projects.length === 0 && given.length === 1) throw noProjects(folder, found.skipped);
      findings.push(...unopenedIn(folder, found.skipped).map(findingOfUnopened));
      for (const project of found.projects) {
        // Two folders of one game make one project.
        const key = (await rootFileOf(folder, project)) ?? resolve(folder, project.name);
        const { paths = [], folders = [] } = projects.get(key) ?? {};
        const own = project.files.map((file) => join(folder, file.name));
        projects.set(key, { paths: [...paths, ...own], folders: [...folders, folder], unopened: [] });
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      findings.push(findingOfError(error, folder));
    }
  }
  if (projects.size === 0) {
    const none = given.length > 1 ? [findingOfError(noProjects(given[0]!, []), given[0]!)] : [];
    return {
      reports: [{ format: null, files: [], texts: [], findings: [...none, ...findings] }],
      findings: [],
    };
  }
  if (projects.size === 1) {
    const [expanded] = projects.values();
    const report = await examineWith(given, (project) => withOptions(project, overrides), { expanded });
    return { reports: [{ ...report, findings: [...report.findings, ...findings] }], findings: [] };
  }
  const { adapt, check } = whereTheyFit(overrides);
  const reports: Report[] = [];
  for (const expanded of projects.values()) reports.push(await examineWith(given, adapt, { expanded }));
  check();
  return { reports, findings };
}
