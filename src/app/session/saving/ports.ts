// All that saving needs of the world outside. The page gives it the browser's, and tests give it models.
import type { Document } from '../../../files/document.ts';
import type { FolderList } from '../../../files/folder-list.ts';
import type { Backup, ServedFiles, Writes } from '../../../files/served.ts';
import type { TextFile } from '../../../model/text-file.ts';
import type { notify, withdrawNotice } from '../notices.ts';

/** The browser's database of projects, which all tabs of one address share. Any call may reject. */
export interface Records {
  get(id: string): Promise<unknown>;
  all(): Promise<[id: string, value: unknown][]>;
  /**
   * Stores the value, or deletes for undefined, if `accepts` what is there now; no tab can come between.
   * Says whether it did, and if so tells the other tabs.
   */
  replace(id: string, value: unknown, accepts: (present: unknown) => boolean): Promise<boolean>;
}

/** Small values that can be written while a page closes. No call throws. */
export interface Items {
  get(key: string): unknown;
  /** Says whether it was stored. */
  set(key: string, value: unknown): boolean;
  remove(key: string): void;
  keys(): string[];
}

/** Nothing answers at the page's address. */
export class ServerGone extends Error {}

/** The `tickwood` command. Calls reject with `ServerGone`, or with the command's own reason. */
export interface Server {
  /**
   * Gives the very same object for as long as nothing changes. Of a folder, it gives the project with those paths
   * or, if they are not the folder's, its first.
   */
  read(paths?: string): Promise<ServedFiles>;
  /** Writes only if `read` would still give `seen`, and returns whether it wrote. */
  write(writes: Writes, seen: ServedFiles): Promise<boolean>;
  /** Rejects unless it serves a folder. */
  list(): Promise<FolderList>;
  /** The backups that include any of the served files, or anything in the served folder. */
  backups(): Promise<Backup[]>;
  /** With `isClosing`, the request is made to outlive the page if it can. */
  backUp(backup: Backup, isClosing?: boolean): Promise<void>;
}

/** The browser's access to files that the user chose in a dialog or dropped. */
export interface Handles {
  /** The files as they are now. One that the page may not read is given back as it is. */
  read(files: readonly TextFile[]): Promise<TextFile[]>;
  /** Gives those that the user lets the page write. `onAsking` is called if the browser has to ask. */
  permit(files: readonly TextFile[], onAsking: (name: string) => void): Promise<TextFile[]>;
  /** Prepares every file before it replaces the first. */
  write(files: readonly TextFile[]): Promise<void>;
  isSameAs(other: Handles): Promise<boolean>;
  /** Keeps them for a project. It never rejects: without its handles, a project is saved by download. */
  storeFor(id: string): Promise<void>;
}

export interface Ports {
  readonly records: Records;
  /** Shared by all tabs of one address. */
  readonly localItems: Items;
  /** This tab's own, which outlive a reload. */
  readonly tabItems: Items;
  readonly server: Server;
  readonly loadHandles: (id: string) => Promise<Handles | undefined>;
  readonly removeHandles: (id: string) => Promise<void>;
  readonly download: (files: readonly TextFile[]) => void;
  /** Unlike `download`, it rejects a file that its own encoding cannot hold. */
  readonly saveByDownload: (files: readonly TextFile[]) => Promise<void>;
  /** Runs the task while no other tab of this address runs one. */
  readonly withLock: (task: () => Promise<void>) => Promise<void>;
  readonly notify: typeof notify;
  readonly withdrawNotice: typeof withdrawNotice;
  /** Called before the open project is replaced or the page closes, to hand over what is being typed. */
  readonly finishTyping: () => void;
  /** Asks whether to leave work that could not be stored. */
  readonly confirmLeaving: () => Promise<boolean>;
  /** Called when a project has been given this document, which is what its files hold. */
  readonly onLoaded: (document: Document) => void;
}
