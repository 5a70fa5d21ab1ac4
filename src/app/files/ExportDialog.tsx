import { useStore } from 'zustand';
import type { ReactElement } from 'react';
import { formatCount } from '../../model/limits.ts';
import { treeById } from '../../model/lookup.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { currentProject } from '../session/editor.ts';
import { goToProblem } from '../session/navigation.ts';
import { exportReportStore } from '../session/overlays.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Sign } from '../ui/Icon.tsx';
import { oneTabStop } from '../ui/one-tab-stop.ts';

const MOST_LISTED = 100;

const close = (): void => exportReportStore.setState({ report: undefined });

/** Lists what another engine could not read, or would run differently. A click goes to the node. */
export function ExportDialog(): ReactElement | undefined {
  const { report } = useStore(exportReportStore);
  if (!report) return undefined;
  const problems = report.problems.toSorted((one, other) => one.severity.localeCompare(other.severity));
  return (
    <Dialog title={report.title} width={600} onClose={close}>
      <ul ref={oneTabStop} className="list project-list">
        {problems.slice(0, MOST_LISTED).map((problem, position) => (
          <li key={position} className="problem">
            <button
              type="button"
              className="list-row wrapping"
              onClick={() => {
                close();
                goToProblem(problem);
              }}
            >
              <Sign name={problem.severity} />
              <span className="list-title">{problem.message}</span>
              <span className="project-facts">{treeById(currentProject(), problem.tree)?.name}</span>
            </button>
            <HelpButton topic={{ problem: problem.code }} />
          </li>
        ))}
      </ul>
      {problems.length > MOST_LISTED && <p>And {formatCount(problems.length - MOST_LISTED)} more.</p>}
    </Dialog>
  );
}
