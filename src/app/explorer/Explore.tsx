import type { ReactElement } from 'react';
import { ruleProblem } from '../../debugger/rules.ts';
import { formatCount, plural } from '../../model/limits.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import type { Id } from '../../model/project.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect, useProject } from '../common/hooks.ts';
import { goToNode } from '../session/navigation.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Windowed } from '../ui/Windowed.tsx';
import { EXPLORE } from './commands.ts';
import { SearchProgress } from './ExplorerBars.tsx';
import { type Findings, ifFresh, useExplorer } from './findings.ts';
import { freshResult } from './rule-checks.ts';
import { Rules } from './Rules.tsx';
import { explore, longerThan } from './searches.ts';
import './explore.css';

interface NodeListProps {
  title: string;
  icon: string;
  nodes: readonly { readonly node: Id; readonly reason?: string }[];
}

/** Lists only the top of each branch. */
function NodeList({ title, icon, nodes }: NodeListProps): ReactElement | null {
  const [project, dialect] = [useProject(), useDialect()];
  const ids = new Set(nodes.map(({ node }) => node));
  const tops = nodes.flatMap(({ node, reason }) => {
    const located = locate(project, node);
    return located && !(located.parent && ids.has(located.parent.node.id)) ? { ...located, reason } : [];
  });
  if (tops.length === 0) return null;
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      <ul ref={oneTabStop}>
        <Windowed as="li" items={tops}>
          {(run) =>
            run.map(({ node, parent, tree, reason }) => (
              <li key={node.id}>
                <button type="button" className="list-row wrapping" onClick={() => goToNode(node.id)}>
                  <Icon name={icon} size={14} />
                  <span className="list-title">
                    <strong>{parent ? mentionOf(node, dialect) : `All of ${tree.name}`}</strong>{' '}
                    <span className="muted">{reason}</span>
                  </span>
                  <span className="list-note">{tree.name}</span>
                </button>
              </li>
            ))
          }
        </Windowed>
      </ul>
    </section>
  );
}

function Found({ findings: { report, guesses } }: { findings: Findings }): ReactElement {
  return (
    <>
      <NodeList title="Dead nodes" icon="disable" nodes={report.never} />
      <NodeList title="Undecided" icon="help" nodes={report.undecided.map((node) => ({ node }))} />
      {guesses.length > 0 && (
        <section aria-label="Assumed">
          <h2>Assumed</h2>
          <ul>
            {guesses.map((guess) => (
              <li key={guess.task} className="guess">
                <strong>{guess.task}</strong>{' '}
                {guess.kind === 'actsLike' ? `acts like ${guess.type}` : 'can give any result'}.
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function summarise(findings: Findings | undefined, isStale: boolean): string {
  if (!findings) return 'Finds the nodes that no game can reach.';
  if (isStale) return 'Stale: the project has changed. Explore again.';
  const { nodes, reached, never, undecided } = findings.report;
  if (reached === nodes) return `Every node can run: ${formatCount(nodes)} of ${formatCount(nodes)}.`;
  return `${formatCount(reached)} of ${plural(nodes, 'node')} can run, ${formatCount(never.length)} dead, ${formatCount(undecided.length)} undecided.`;
}

export default function Explore(): ReactElement {
  const project = useProject();
  const findings = useExplorer((state) => state.findings);
  const isSearching = useExplorer(({ search }) => !!search);
  const fresh = ifFresh(findings, project);
  const isStale = fresh !== findings;
  const hasOpenRule = useExplorer(({ rules }) =>
    project.rules.some((rule) => {
      const result = freshResult(rules.get(rule.never), project);
      return result?.verdict === 'undecided' && !result.failure && !ruleProblem(project, rule);
    }),
  );
  const seconds = longerThan(fresh?.seconds);
  return (
    <div className="scenarios explore">
      <div className="scenario-bar">
        <CommandButton command={EXPLORE.explore} labelled />
        <CommandButton command={EXPLORE.cover} labelled />
        {(hasOpenRule || !!fresh?.report.undecided.length) && (
          <IconButton
            icon="hourglass"
            label={`Search longer, for up to ${seconds} s`}
            text="Search longer"
            disabled={isSearching}
            onClick={() => void explore(seconds)}
          />
        )}
        {isSearching ? (
          <SearchProgress />
        ) : (
          <span className="muted scenario-summary" role="status">
            {summarise(findings, isStale)}
          </span>
        )}
      </div>
      <div className="scroller">
        {findings && (
          <div className={isStale ? 'stale' : undefined}>
            <Found findings={findings} />
          </div>
        )}
        <Rules />
      </div>
    </div>
  );
}
