import { ruleProblem } from '../../debugger/rules.ts';
import { describeError } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { Rule } from '../../model/rule.ts';
import { ask } from './ask.ts';
import { type CheckedRule, explorerStore, hasSameRuns } from './findings.ts';

/** The result, unless an edit since could have changed it. Labels count, since a rule can name them. */
export function freshResult(checked: CheckedRule | undefined, project: Project): CheckedRule | undefined {
  return checked?.project.trees === project.trees && hasSameRuns(checked.project)(project)
    ? checked
    : undefined;
}

/** An undecided result does not replace a verdict. */
export function keepRuleResult({ never }: Rule, result: CheckedRule): void {
  const { rules } = explorerStore.getState();
  if (result.verdict !== 'undecided' || !freshResult(rules.get(never), result.project))
    explorerStore.setState({ rules: new Map(rules).set(never, result) });
}

/** Checks, one after another, the rules that have no fresh result. */
export async function checkRules(project: Project, signal: AbortSignal): Promise<void> {
  for (const [at, rule] of project.rules.entries()) {
    const known = freshResult(explorerStore.getState().rules.get(rule.never), project);
    if (known || ruleProblem(project, rule)) continue;
    const result = await ask(
      (searches, progress) => searches.checkRule(project, progress, at),
      () => !signal.aborted,
    ).catch(
      (error: unknown) =>
        ({ verdict: 'undecided', route: undefined, failure: describeError(error) }) as const,
    );
    if (!result || signal.aborted) return;
    keepRuleResult(rule, { ...result, project });
  }
}
