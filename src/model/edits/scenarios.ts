import { isSameData } from '../header.ts';
import { unusedName } from '../ids.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project.ts';
import type { Scenario } from '../scenario.ts';
import { requireName } from './naming.ts';
import { patched } from './update.ts';

/** It goes last, under its name or the first numbered form of that which is free. */
export function addScenario(project: Project, scenario: Scenario): Project {
  const name = unusedName(
    scenario.name,
    project.scenarios.map((other) => other.name),
  );
  return { ...project, scenarios: [...project.scenarios, { ...scenario, name }] };
}

export function updateScenario(project: Project, name: string, fields: Partial<Scenario>): Project {
  const scenarios = project.scenarios.map((other) => (other.name === name ? patched(other, fields) : other));
  return { ...project, scenarios };
}

export function renameScenario(project: Project, from: string, text: string): Project {
  const name = requireName(text, 'scenario');
  if (name === from) return project;
  if (project.scenarios.some((other) => other.name === name))
    throw new Refusal(`There is already a scenario named "${name}".`);
  return updateScenario(project, from, { name });
}

export function removeScenario(project: Project, name: string): Project {
  return { ...project, scenarios: project.scenarios.filter((other) => other.name !== name) };
}

/** Adds the scenarios that cover the project. One that the project already has, under any name, is not added again. */
export function withCover(project: Project, scenarios: readonly Scenario[]): Project {
  const isNew = (scenario: Scenario): boolean =>
    !project.scenarios.some((other) => isSameData(other, { ...scenario, name: other.name }));
  const add = (into: Project, scenario: Scenario): Project => {
    const taken = new Set(into.scenarios.map(({ name }) => name));
    let number = 1;
    while (taken.has(`Cover ${number}`)) number++;
    return addScenario(into, { ...scenario, name: `Cover ${number}` });
  };
  return scenarios.filter(isNew).reduce(add, project);
}
