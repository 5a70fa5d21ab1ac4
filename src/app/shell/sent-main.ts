// The one script of an exported web page. It is also the explorer's worker, so that their shared code is sent once.
void (typeof document === 'undefined' ? import('../explorer/worker.ts') : import('./main.tsx'));
