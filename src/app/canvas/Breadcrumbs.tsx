import { Fragment, type ReactElement } from 'react';
import { locate } from '../../model/lookup.ts';
import { landmarkOf } from '../../model/mention.ts';
import type { Id, Project } from '../../model/project.ts';
import { useEditor, useProject, useScene, useWatch } from '../common/hooks.ts';
import { goBackTo, goToNode } from '../session/navigation.ts';
import { chosenReference } from '../session/run/marks.ts';
import { Icon } from '../ui/Icon.tsx';

/** Such as "Root (Phase 3)". */
function describeReference(project: Project, id: Id): string | undefined {
  const located = locate(project, id);
  const landmark = located && (located.node.label || landmarkOf(located));
  return landmark ? `${located.tree.name} (${landmark})` : located?.tree.name;
}

/** Says which use of the tree is in view: the one that the user came by, or else the one that a run shows. */
export function Breadcrumbs(): ReactElement | null {
  const project = useProject();
  const via = useEditor(({ view }) => view.via);
  const chosen = useWatch(({ watch }) => chosenReference(watch));
  const { tree } = useScene();
  const references = via.length === 0 && chosen && locate(project, chosen) ? [chosen] : via;
  if (references.length === 0) return null;
  return (
    <nav className="floating breadcrumbs" aria-label="Path to this tree">
      {references.map((id, position) => (
        <Fragment key={id}>
          <button
            type="button"
            className="button quiet"
            onClick={() => (via.length > 0 ? goBackTo(position) : goToNode(id))}
          >
            {describeReference(project, id)}
          </button>
          <Icon name="chevronRight" size={13} />
        </Fragment>
      ))}
      <strong aria-current="page">{tree?.name}</strong>
    </nav>
  );
}
