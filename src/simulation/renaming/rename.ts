// The edits that rename a key, a character or a waypoint. They live here because uses hide in expressions, code and the world's tasks.
import type { Dialect } from '../../model/dialect.ts';
import { patched } from '../../model/edits/update.ts';
import { isSameData } from '../../model/header.ts';
import { keyUses } from '../../model/keys.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { type Rename, renamed, renamedValue, withHiding } from '../../model/rename.ts';
import { type Rule, replaceTests } from '../../model/rule.ts';
import { type Scenario, followRenames } from '../../model/scenario.ts';
import { WORLD_KEYS } from '../../model/world.ts';
import { POINTER } from '../world/call.ts';
import { renameDeclarations } from './declarations.ts';
import { renameInExpression, renameScopedKey } from './expression.ts';
import { UNUSED_NAME, renameInTrees } from './uses.ts';

function renameInScenario(scenario: Scenario, rename: Rename): Scenario {
  return {
    ...scenario,
    inputs: scenario.inputs.map((input) => {
      if (input.kind !== 'write') return input;
      return patched(input, {
        key: renameScopedKey(input.key, rename),
        value: renamedValue(input.value, rename),
      });
    }),
    expectations: scenario.expectations.map((one) =>
      one.kind === 'blackboard' ? { ...one, expression: renameInExpression(one.expression, rename) } : one,
    ),
  };
}

/** The tests name nodes, so they are set aside meanwhile. */
function renameInRule(rule: Rule, rename: Rename): Rule {
  const tests: string[] = [];
  const plain = replaceTests(rule.never, (_test, _quoted, written) => `\u0000${tests.push(written)}\u0000`);
  const parts = renameInExpression(plain, rename).split('\u0000');
  return { ...rule, never: parts.map((part, at) => (at % 2 ? tests[Number(part) - 1] : part)).join('') };
}

function withUsesRenamed(project: Project, dialect: Dialect, wanted: Rename): Project {
  const rename = withHiding(project, wanted);
  const inTrees = renameInTrees(project, dialect, rename);
  const changed = renameDeclarations(dialect.renameInPorts?.(inTrees, rename) ?? inTrees, rename);
  const scenarios = followRenames(changed.scenarios, { agent: (name) => renamed('thing', name, rename) });
  return {
    ...changed,
    scenarios: scenarios.map((scenario) => renameInScenario(scenario, rename)),
    rules: changed.rules.map((rule) => renameInRule(rule, rename)),
  };
}

function requireFreeName(project: Project, dialect: Dialect, { kind, from, to }: Rename): void {
  const { world } = project;
  if (to === '') throw new Refusal('It needs a name.');
  if (kind === 'thing') {
    if (to === POINTER) throw new Refusal(`"${POINTER}" means the mouse. Choose another name.`);
    if (world && [...world.characters, ...world.waypoints].some(({ name }) => name === to))
      throw new Refusal(`Something in the world is already named "${to}".`);
    return;
  }
  const reserved = world && WORLD_KEYS.find((key) => key === from || key === to);
  if (reserved) throw new Refusal(`The world reads and writes the key "${reserved}" by that name.`);
  const isUsed = (key: string): boolean =>
    !isSameData(project, withUsesRenamed(project, dialect, { kind, from: key, to: UNUSED_NAME }));
  if (isUsed(to)) throw new Refusal(`There is already a key named "${to}".`);
  if (!isUsed(from))
    throw new Refusal(`The project does not spell out "${from}" anywhere, so there is nothing to rename.`);
}

/** Gives the key, character or waypoint its new name. Its uses follow, so that the project runs as it did. */
export function applyRename(project: Project, dialect: Dialect, rename: Rename): Project {
  if (rename.from === rename.to) return project;
  requireFreeName(project, dialect, rename);
  const next = withUsesRenamed(project, dialect, rename);
  const usesOf = (of: Project, key: string): number => keyUses(of, dialect).get(key)?.length ?? 0;
  if (
    rename.kind === 'key' &&
    rename.to.includes('.') &&
    usesOf(next, rename.to) < usesOf(project, rename.from)
  )
    throw new Refusal(
      `"${rename.to}" would be read as a field. Declare the key first, or leave out the dot.`,
    );
  return next;
}
