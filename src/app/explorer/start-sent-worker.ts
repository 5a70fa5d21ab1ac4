import { SCRIPT_ID } from '../../files/web-page-parts.ts';

/** A page from the disk can start only a classic worker, and only from a blob. */
export function startWorker(): Worker {
  const script = document.getElementById(SCRIPT_ID)!.textContent;
  return new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
}
