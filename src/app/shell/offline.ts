import { IS_SENT } from '../files/sent-page.ts';

/** Has the browser keep the editor's files. Where it will not, the editor works as before, only not offline. */
export function startOffline(): void {
  if (IS_SENT || !import.meta.env.PROD || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.register('service-worker.js').catch(() => undefined);
}
