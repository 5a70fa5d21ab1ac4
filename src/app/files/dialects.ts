import { MANIFESTS } from '../../dialects/index.ts';
import { loadDialects } from '../../dialects/loader.ts';
import type { Command } from '../common/command.ts';
import { notifyError } from '../session/notices.ts';
import { blankDocument } from '../session/open-project.ts';
import { tab } from './page-tab.ts';

export const DIALECT_CHOICES = MANIFESTS.map(({ id, title }) => [id, title] as const);

export function startProjectIn(dialect: string): void {
  loadDialects([dialect])
    .then((dialects) => tab.openStarter(blankDocument(dialects.find(({ id }) => id === dialect))))
    .catch(notifyError);
}

/** "New project" itself makes one in the default dialect. */
export const NEW_IN_DIALECT: readonly Command[] = MANIFESTS.slice(1).map(({ id, title }) => ({
  title: `New ${title} project`,
  run: () => startProjectIn(id),
}));
