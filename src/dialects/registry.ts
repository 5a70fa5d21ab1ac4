// Every dialect at once, for the command line and for tests. The page uses the loader instead.
import { loadDialects } from './loader.ts';

export { type RunnableDialect, dialectOf } from './loader.ts';

export const DIALECTS = await loadDialects();
