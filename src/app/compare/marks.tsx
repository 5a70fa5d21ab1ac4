// What the first load knows of a comparison's marks. Their drawing is fetched with the comparison.
import type { ReactElement } from 'react';
import type { Id } from '../../model/project.ts';
import { useOpenProject } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import type { ChangeMarks } from '../session/preview.ts';

const ChangeSigns = lazyPart(() => import('./ChangeSigns.tsx'));

export const useChangeMarks = (): ChangeMarks | undefined => useOpenProject().preview?.marks;

interface ChangeMarkProps {
  id: Id;
  /** Whether to mark the node's own changes, those that it keeps out of sight, or either. */
  shows: 'own' | 'inside' | 'either';
}

export function ChangeMark({ id, shows }: ChangeMarkProps): ReactElement | undefined {
  const marks = useChangeMarks();
  const own = shows === 'inside' ? undefined : marks?.kinds.get(id);
  const kinds = own ?? (shows !== 'own' && marks?.holders.has(id) ? (['inside'] as const) : undefined);
  return kinds && <ChangeSigns kinds={kinds} />;
}
