import { createStore, entries, get, promisifyRequest } from 'idb-keyval';
import type { Records } from '../session/saving/ports.ts';
import { STORAGE_PREFIX } from './sent-page.ts';

const projects = createStore(`${STORAGE_PREFIX}tickwood`, 'projects');
const channel = new BroadcastChannel(`${STORAGE_PREFIX}tickwood.projects`);

/** Calls back when another tab has written or removed a project. Returns the way to stop. */
export function onChangeElsewhere(listener: (id: unknown) => void): () => void {
  const onMessage = ({ data }: MessageEvent): void => listener(data);
  channel.addEventListener('message', onMessage);
  return () => channel.removeEventListener('message', onMessage);
}

// The methods are `async` because a browser that blocks storage makes these calls throw at once.
export const RECORDS: Records = {
  get: async (id) => get<unknown>(id, projects),
  all: async () => entries<string, unknown>(projects),
  async replace(id, value, accepts) {
    const isReplaced = await projects('readwrite', async (store) => {
      if (!accepts(await promisifyRequest(store.get(id)))) return false;
      if (value === undefined) store.delete(id);
      else store.put(value, id);
      await promisifyRequest(store.transaction);
      return true;
    });
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target origin
    if (isReplaced) channel.postMessage(id);
    return isReplaced;
  },
};
