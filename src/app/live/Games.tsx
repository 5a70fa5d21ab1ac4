import type { ReactElement } from 'react';
import { AgentList } from './AgentList.tsx';
import { HowToConnect } from './HowToConnect.tsx';
import { useLive } from './live-store.ts';

export default function Games(): ReactElement {
  const games = useLive((state) => state.games);
  return games.length === 0 ? <HowToConnect /> : <AgentList games={games} />;
}
