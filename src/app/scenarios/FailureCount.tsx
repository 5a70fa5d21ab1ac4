import type { ReactElement } from 'react';
import { useProject } from '../common/hooks.ts';
import { useFreshResults } from './results.ts';

export function FailureCount(): ReactElement | null {
  const { length } = useFreshResults(useProject()).filter(({ failure }) => failure);
  return length > 0 ? <span className="count error">{length}</span> : null;
}
