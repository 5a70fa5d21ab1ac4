import { createStore } from 'zustand/vanilla';
import { openDialog } from '../session/overlays.ts';

/** A place in the manual. `page` is a file's name in docs/ without `.md`; without an anchor, the page's top. */
export interface Place {
  readonly page: string;
  readonly anchor?: string;
}

/** What to read about: a place, or a node type or a problem code of the open project's dialect. */
export type Topic = Place | { readonly node: string } | { readonly problem: string };

/** `scroll` is how far the user has read, so that the manual opens again where it was closed. */
export const topicStore = createStore<{ topic: Topic; scroll?: number }>(() => ({
  topic: { page: 'tutorial' },
}));

export function openManual(topic: Topic): void {
  topicStore.setState({ topic, scroll: undefined });
  openDialog('manual');
}
