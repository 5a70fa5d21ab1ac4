import { describeError } from '../../model/problem.ts';
import { Exit, tell } from '../output.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;

/** Puts off the end of the process, by a signal or an uncaught error, until `finish` has settled. It may be called again meanwhile. */
export function beforeExit(finish: () => Promise<void>): void {
  for (const signal of SIGNALS) {
    // The listeners that are there would end the process at once.
    const earlier = process.listeners(signal);
    process.removeAllListeners(signal).on(signal, () => {
      void finish().finally(() => {
        process.removeAllListeners(signal);
        for (const listener of earlier) listener(signal);
        process.kill(process.pid, signal);
      });
    });
  }
  process.on('uncaughtException', (error) => {
    tell(describeError(error));
    void finish().finally(() => process.exit(Exit.Problem));
  });
}
