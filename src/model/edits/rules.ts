// Rules are found by position, since a file may give two of them one name.
import { unusedName } from '../ids.ts';
import { Refusal } from '../problem.ts';
import type { Project } from '../project.ts';
import type { Rule } from '../rule.ts';
import { requireName } from './naming.ts';

function requireExpression(text: string): string {
  if (text.trim() === '') throw new Refusal('A rule needs an expression.');
  return text.trim();
}

function updateRule(project: Project, at: number, field: keyof Rule, value: string): Project {
  const rule = project.rules[at];
  if (!rule || rule[field] === value) return project;
  return { ...project, rules: project.rules.with(at, { ...rule, [field]: value }) };
}

/** An expression with a mistake is kept, and `ruleProblem` reports it. */
export function addRule(project: Project, text: string): Project {
  const name = unusedName(
    'Rule',
    project.rules.map((rule) => rule.name),
  );
  return { ...project, rules: [...project.rules, { name, never: requireExpression(text) }] };
}

export function renameRule(project: Project, at: number, text: string): Project {
  const name = requireName(text, 'rule');
  if (project.rules.some((rule, other) => other !== at && rule.name === name))
    throw new Refusal(`There is already a rule named "${name}".`);
  return updateRule(project, at, 'name', name);
}

export function setRuleExpression(project: Project, at: number, text: string): Project {
  return updateRule(project, at, 'never', requireExpression(text));
}

export function removeRule(project: Project, at: number): Project {
  return { ...project, rules: project.rules.toSpliced(at, 1) };
}
