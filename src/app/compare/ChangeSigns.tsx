import type { ReactElement } from 'react';
import type { ChangeKind } from '../session/preview.ts';
import { Icon } from '../ui/Icon.tsx';
import './compare.css';

const ICONS = {
  added: 'plus',
  removed: 'idle',
  moved: 'moved',
  changed: 'pencil',
  inside: 'compare',
} as const;

/** The first kind also styles the card that the signs are on. */
export default function ChangeSigns({ kinds }: { kinds: readonly (ChangeKind | 'inside')[] }): ReactElement {
  const text = kinds.join(' and ').replace('inside', 'has changes inside');
  return (
    <span className="change-signs" data-change={kinds[0]} role="img" aria-label={text} title={text}>
      {kinds.map((kind) => (
        <span key={kind} data-change={kind}>
          <Icon name={ICONS[kind]} size={10} />
        </span>
      ))}
    </span>
  );
}
