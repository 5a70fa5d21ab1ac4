// The folder whose projects the page lists: the one that the command serves, or one that was dropped or chosen.
import type { FolderList } from '../../files/folder-list.ts';
import type { OpenFolder } from '../session/tab.ts';
import { tab } from './page-tab.ts';
import { SERVER } from './server.ts';

export interface FolderAccess {
  list(): Promise<FolderList>;
  /** Takes a project's paths in the folder, as `pathsInFolder` gives them. */
  open(paths: string): Promise<void>;
}

export async function accessTo({ path, isServed }: OpenFolder): Promise<FolderAccess> {
  if (isServed) return { list: () => SERVER.list(), open: (paths) => tab.openServed(paths) };
  return (await import('./folder.ts')).chosenFolder(path);
}
