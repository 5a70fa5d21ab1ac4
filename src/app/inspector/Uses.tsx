import type { ReactElement } from 'react';
import type { Located } from '../../model/lookup.ts';
import { NodeSummary } from '../common/NodeSummary.tsx';
import { inspectedStore } from '../session/inspected.ts';
import { goToNode } from '../session/navigation.ts';
import { oneTabStop } from '../ui/one-tab-stop.ts';
import { Empty, Section } from '../ui/Section.tsx';

const MOST_LISTED = 100;

/** Going to a use keeps the list open, so that each can be visited in turn. */
function visit({ node }: Located): void {
  const before = inspectedStore.getState();
  goToNode(node.id);
  inspectedStore.setState(before);
}

export function Uses({
  title,
  uses,
  none,
}: {
  title: string;
  uses: readonly Located[];
  none: string;
}): ReactElement {
  return (
    <Section title={uses.length > 0 ? `${title} (${uses.length})` : title}>
      {uses.length === 0 ? (
        <Empty>{none}</Empty>
      ) : (
        <ul ref={oneTabStop} className="list flush">
          {uses.slice(0, MOST_LISTED).map((located) => (
            <li key={located.node.id}>
              <button type="button" className="list-row" onClick={() => visit(located)}>
                <NodeSummary located={located} />
              </button>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
