import { notify, notifyError } from '../session/notices.ts';

type DroppedItem = DataTransferItem & { getAsFileSystemHandle?: () => Promise<FileSystemHandle | null> };

/** Says whether a folder was dropped. Call it during the drop: its items are gone afterwards. */
export function openDroppedFolder({ items }: DataTransfer): boolean {
  const item: DroppedItem | undefined = [...items].find((dropped) => dropped.webkitGetAsEntry()?.isDirectory);
  const entry = item?.webkitGetAsEntry();
  if (!item || !entry) return false;
  if (items.length > 1) {
    notify('refusal', 'Drop one folder by itself, or only files.');
    return true;
  }
  const asked = item.getAsFileSystemHandle?.().catch(() => null);
  Promise.resolve(asked)
    .then(async (handle) => (await import('./folder.ts')).openFolderEntry(entry, handle))
    .catch(notifyError);
  return true;
}
