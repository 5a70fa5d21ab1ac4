// The page fetches the autopilot only once it is switched on.
import type * as Engine from './engine.ts';

let engine: typeof Engine | undefined;

export async function loadAutopilot(): Promise<typeof Engine> {
  return (engine ??= await import('./engine.ts'));
}

/** Undefined until `loadAutopilot` has finished. */
export function loadedAutopilot(): typeof Engine | undefined {
  return engine;
}
