import type { ReactElement } from 'react';
import type { Located } from '../../model/lookup.ts';
import { landmarkOf } from '../../model/mention.ts';
import { titleOf } from '../../model/node-type.ts';
import { nodeText } from '../session/scene/card.ts';
import { Icon } from '../ui/Icon.tsx';
import { useDialect, useProject } from './hooks.ts';

/** One line that tells a node from others of its kind, for lists that span trees. */
export function NodeSummary({ located }: { located: Located }): ReactElement {
  const { node, tree, parent, position } = located;
  const [dialect, project] = [useDialect(), useProject()];
  const { icon, title, detail } = nodeText(node, dialect, project);
  const place = landmarkOf(located) ?? (parent && `${titleOf(parent.node, dialect)} ${position + 1}`);
  return (
    <>
      <Icon name={icon} size={14} />
      <span className="list-title">
        {title} <span className="muted">{detail}</span>
      </span>
      <span className="list-note">{place ? `${tree.name} › ${place}` : tree.name}</span>
    </>
  );
}
