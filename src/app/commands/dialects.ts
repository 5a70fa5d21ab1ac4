import { DIALECTS } from '../../dialects/registry.ts';
import { blankDocument } from '../state/editor.ts';
import { openStarter } from '../storage/projects.ts';
import type { Command } from './command.ts';

/** "New project" itself makes one in the first dialect. */
export const NEW_IN_DIALECT: readonly Command[] = DIALECTS.slice(1).map((dialect) => ({
  title: `New ${dialect.title} project`,
  run: () => void openStarter(blankDocument(dialect)),
}));
