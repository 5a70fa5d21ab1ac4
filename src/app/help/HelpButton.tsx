import type { ReactElement } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { type Topic, openManual } from './topic.ts';

export function HelpButton({ topic }: { topic: Topic }): ReactElement {
  return <IconButton icon="help" label="Explain in the manual" onClick={() => openManual(topic)} />;
}
