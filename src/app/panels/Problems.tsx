import type { ReactElement } from 'react';
import { treeById } from '../../model/lookup.ts';
import type { Problem } from '../../model/problem.ts';
import { edit, useProject } from '../state/editor.ts';
import { goToProblem } from '../state/navigation.ts';
import { problemsOf } from '../state/problems.ts';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';

const MOST_LISTED = 200;

export function ProblemCount(): ReactElement | null {
  const problems = problemsOf(useProject());
  return problems[0] ? <span className={`count ${problems[0].severity}`}>{problems.length}</span> : null;
}

export function FixButton({ problem: { fix } }: { problem: Problem }): ReactElement | undefined {
  return (
    fix && (
      <button type="button" className="button" onClick={() => edit(fix.apply)}>
        {fix.label}
      </button>
    )
  );
}

export function Problems(): ReactElement {
  const project = useProject();
  const problems = problemsOf(project);
  if (problems.length === 0) return <Empty>No problems. The tree is ready to run.</Empty>;
  return (
    <ul className="list padded">
      {problems.slice(0, MOST_LISTED).map((problem, position) => (
        <li key={position} className="problem">
          <button type="button" className="list-row wrapping" onClick={() => goToProblem(problem)}>
            <span className={`sign ${problem.severity}`} role="img" aria-label={problem.severity}>
              <Icon name={problem.severity} size={14} />
            </span>
            <span className="list-title">{problem.message}</span>
            <span className="list-note">{treeById(project, problem.tree)?.name}</span>
          </button>
          <FixButton problem={problem} />
        </li>
      ))}
      {problems.length > MOST_LISTED && <li className="empty">And {problems.length - MOST_LISTED} more.</li>}
    </ul>
  );
}
