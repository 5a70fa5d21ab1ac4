/** The build of an exported web page puts `start-sent-worker.ts` in this file's place. */
export function startWorker(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}
