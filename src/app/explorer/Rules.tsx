import { type ReactElement, useEffect } from 'react';
import { ruleProblem } from '../../debugger/rules.ts';
import { addRule, removeRule, renameRule, setRuleExpression } from '../../model/edits/rules.ts';
import { formatCount } from '../../model/limits.ts';
import type { Project } from '../../model/project.ts';
import type { Rule } from '../../model/rule.ts';
import { projectTasks } from '../../model/tasks.ts';
import { ExpressionField } from '../common/ExpressionField.tsx';
import { useBreakpoints, useDialect, useProject, useRun } from '../common/hooks.ts';
import { currentProject, edit, editOrThrow } from '../session/editor.ts';
import { setRuleForAny } from '../session/run/breakpoints.ts';
import { canStopForAny, isTickless } from '../session/run/run-store.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { TextField } from '../ui/TextField.tsx';
import { type CheckedRule, useExplorer } from './findings.ts';
import { openRoute } from './open-route.ts';
import { checkRules, freshResult } from './rule-checks.ts';

const RECHECK_DELAY_MS = 300;

interface Standing {
  readonly sign: string;
  readonly word: string;
  readonly detail?: string;
}

function standingOf(project: Project, rule: Rule, result: CheckedRule | undefined): Standing {
  const problem = ruleProblem(project, rule);
  if (problem) return { sign: problem.severity, word: 'Not checked', detail: problem.message };
  if (!result) return { sign: 'idle', word: 'Checking…' };
  const { verdict, route, failure } = result;
  if (failure) return { sign: 'warning', word: 'Not checked', detail: failure };
  if (route)
    return { sign: 'failed', word: 'Broken', detail: `In tick ${formatCount(route.tick)}: ${route.story}.` };
  return verdict === 'holds' ? { sign: 'succeeded', word: 'Holds' } : { sign: 'help', word: 'Undecided' };
}

function RuleRow({ rule, at }: { rule: Rule; at: number }): ReactElement {
  const { name, never } = rule;
  const project = useProject();
  const result = freshResult(
    useExplorer(({ rules }) => rules.get(never)),
    project,
  );
  const { sign, word, detail } = standingOf(project, rule, result);
  const route = sign === 'failed' && result?.route;
  const isLive = useRun(canStopForAny);
  const isForAny = useBreakpoints(({ rulesForAny }) => rulesForAny.includes(name));
  const rename = (text: string): void => {
    editOrThrow((latest) => renameRule(latest, at, text));
    setRuleForAny(currentProject().rules[at]!.name, isForAny);
  };
  return (
    <li className="rule" aria-label={name}>
      <span className={`sign ${sign}`}>
        <Icon name={sign} size={14} />
      </span>
      <TextField label={`Name of ${name}`} value={name} onCommit={rename} />
      <span className="muted">never</span>
      <ExpressionField
        isRule
        label={`Expression of ${name}`}
        value={never}
        onCommit={(text) => editOrThrow((latest) => setRuleExpression(latest, at, text))}
      />
      <span role="status">{word}</span>
      <IconButton
        icon="trash"
        label={`Delete ${name}`}
        onClick={() => edit((latest) => removeRule(latest, at))}
      />
      {detail && (
        <p className="rule-detail">
          {detail}{' '}
          {route && (
            <button
              type="button"
              className="link"
              aria-label={`Show the run that breaks ${name}`}
              onClick={() => void openRoute(route, `To break “${name}”`, rule)}
            >
              Show
            </button>
          )}
        </p>
      )}
      {isLive && (
        <label className="rule-detail check">
          <input type="checkbox" checked={isForAny} onChange={() => setRuleForAny(name, !isForAny)} />
          Hold the game when any agent breaks it
        </label>
      )}
    </li>
  );
}

export function Rules(): ReactElement {
  const [project, dialect] = [useProject(), useDialect()];
  const isSearching = useExplorer(({ search }) => !!search);
  useEffect(() => {
    if (isSearching) return undefined;
    const stopper = new AbortController();
    const timer = setTimeout(() => void checkRules(project, stopper.signal), RECHECK_DELAY_MS);
    return () => {
      clearTimeout(timer);
      stopper.abort();
    };
  }, [project, isSearching]);
  const task = projectTasks(project, dialect).findLast(({ name }) => /^\w+$/.test(name))?.name ?? 'Attack';
  const hasTicks = !useRun(isTickless);
  return (
    <section aria-label="Rules">
      <h2>Rules</h2>
      <ul>
        {project.rules.map((rule, at) => (
          <RuleRow key={at} rule={rule} at={at} />
        ))}
      </ul>
      <div className="rule">
        <span className="sign">
          <Icon name="plus" size={14} />
        </span>
        <span className="muted rule-lead">New rule</span>
        <span className="muted">never</span>
        <ExpressionField
          isRule
          label="New rule"
          value=""
          placeholder={`running('${task}') && health < 30`}
          onCommit={(text) => text.trim() && editOrThrow((latest) => addRule(latest, text))}
        />
        {!hasTicks && <p className="rule-detail">Rules are checked in simulations, not in this run.</p>}
        {hasTicks && project.rules.length === 0 && (
          <p className="rule-detail">
            What must never be true at the end of a tick. Use keys, and running, succeeded, failed or halted
            with a task’s name or a label.
          </p>
        )}
      </div>
    </section>
  );
}
