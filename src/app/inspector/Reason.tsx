import type { ReactElement } from 'react';
import { explain } from '../../debugger/explain.ts';
import type { Playhead } from '../../debugger/playhead.ts';
import type { NodeAddress } from '../../debugger/scan.ts';
import { Phrases } from '../common/RunLinks.tsx';

/** The sentences of an `Explanation`. */
export default function Reason({
  playhead,
  address,
}: {
  playhead: Playhead;
  address: NodeAddress;
}): ReactElement {
  return <Phrases phrases={explain(playhead.recording, playhead.cursor, playhead.frame, address)} />;
}
