// Importing this loads every dialect, so that a test need not wait for one.
import { loadDialects } from '../loader.ts';

export { dialectOf } from '../loader.ts';

export const DIALECTS = await loadDialects();
