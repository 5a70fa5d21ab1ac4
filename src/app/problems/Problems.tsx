import type { ReactElement } from 'react';
import { treeById } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { type Problem, describeError, onePerCause } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { useEditor, useProblems, useProject } from '../common/hooks.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { edit } from '../session/editor.ts';
import { goToProblem } from '../session/navigation.ts';
import { showScript } from '../session/preferences.ts';
import { isBlank } from '../session/problems.ts';
import { draftErrorsOf, placeOfProblem } from '../session/scripts.ts';
import { Sign } from '../ui/Icon.tsx';
import { oncePerDoubleClick } from '../ui/keys.ts';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Empty } from '../ui/Section.tsx';
import { Windowed } from '../ui/Windowed.tsx';

const listed = memoByIdentity(onePerCause);

function describeWhere(project: Project, problem: Problem): string | undefined {
  const place = placeOfProblem(problem);
  const tree = treeById(project, problem.tree)?.name;
  return place ? `line ${place.line} of ${place.file}` : tree;
}

export function ProblemCount(): ReactElement | null {
  const problems = listed(useProblems());
  const drafts = useEditor(({ document }) => draftErrorsOf(document).length);
  const severity = drafts > 0 ? 'error' : problems[0]?.severity;
  return severity ? <span className={`count ${severity}`}>{drafts + problems.length}</span> : null;
}

export function FixButton({ problem: { fix } }: { problem: Problem }): ReactElement | undefined {
  return (
    fix && (
      <button type="button" className="button" onClick={oncePerDoubleClick(() => edit(fix.apply))}>
        {fix.label}
      </button>
    )
  );
}

export function Problems(): ReactElement {
  const project = useProject();
  const problems = listed(useProblems());
  const drafts = useEditor(({ document }) => draftErrorsOf(document));
  if (problems.length + drafts.length === 0)
    return (
      <Empty>
        No problems.{' '}
        {isBlank(project) ? 'Add a first node, and the tree can run.' : 'The tree is ready to run.'}
      </Empty>
    );
  return (
    <ul ref={oneTabStop} className="list padded">
      {drafts.map((error) => (
        <li key={error.place.file}>
          <button type="button" className="list-row wrapping" onClick={showScript}>
            <Sign name="error" />
            <span className="list-title">{describeError(error)}</span>
          </button>
        </li>
      ))}
      <Windowed as="li" items={problems}>
        {(run, start) =>
          run.map((problem, position) => (
            <li key={start + position} className="problem">
              <button type="button" className="list-row wrapping" onClick={() => goToProblem(problem)}>
                <Sign name={problem.severity} />
                <span className="list-title">{problem.message}</span>
                <span className="list-note">{describeWhere(project, problem)}</span>
              </button>
              <FixButton problem={problem} />
              <HelpButton topic={{ problem: problem.code }} />
            </li>
          ))
        }
      </Windowed>
    </ul>
  );
}
