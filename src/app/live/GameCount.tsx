import type { ReactElement } from 'react';
import { useLive } from './live-store.ts';

export function GameCount(): ReactElement | null {
  const count = useLive(({ games }) => games.length);
  return count > 0 ? <span className="count">{count}</span> : null;
}
