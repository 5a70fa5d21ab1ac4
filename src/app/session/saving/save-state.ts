// The state of saving for one open project. `Autosave` and `FileSync` make the transitions.
import type { Document } from '../../../files/document.ts';
import { freshId } from '../../../model/ids.ts';
import type { TextFile } from '../../../model/text-file.ts';
import type { Handles } from './ports.ts';
import type { ProjectRecord } from './record.ts';

/** How the project's files compare with what the page last read or wrote. */
export type DiskState =
  | { readonly kind: 'agreed' }
  /** They have not been looked at yet, or the command has stopped or serves other files. */
  | { readonly kind: 'unknown'; readonly reason?: string }
  /** They are gone or, if `files` is given, hold something that cannot be opened. */
  | { readonly kind: 'unreadable'; readonly reason: string; readonly files?: readonly TextFile[] }
  /** Both they and the project have changed. The conflict remains if the user dismisses the dialog. */
  | { readonly kind: 'conflict'; readonly files: readonly TextFile[]; readonly isAsking: boolean };

/** Where a project came from. Its served paths or file handles never change. */
export type SaveOrigin = Pick<
  ProjectRecord,
  'stage' | 'files' | 'onDisk' | 'served' | 'found' | 'conflictCopy' | 'whose'
>;

/** All that a stored record depends on. Its parts are compared by identity. */
export interface Version {
  readonly document: Document;
  readonly origin: SaveOrigin;
}

export interface SaveState {
  /** Its key in the browser's database. */
  readonly id: string;
  /** The key of its entry in the journal. */
  readonly writer: string;
  readonly origin: SaveOrigin;
  /** The document that `origin.stage` describes. Any other has been edited. */
  readonly opened: Document;
  /** The stored revision, and those since then that a write or the journal may have put in its place. */
  readonly revisions: readonly string[];
  /** What the database holds, if that is known. */
  readonly stored?: Version;
  /** The latest record that was made or read. */
  readonly latest?: Version & { readonly record: ProjectRecord };
  /** Why the last write to the database failed, until one succeeds. */
  readonly failure?: string;
  /** The revision that the command's backup is up to date with. */
  readonly backedUp?: string;
  readonly handles?: Handles;
  /** The name that the command would give to a new companion. */
  readonly companion?: string;
  readonly disk: DiskState;
}

export function startingSaveState(opened: Document, origin: SaveOrigin): SaveState {
  const disk = { kind: origin.served === undefined ? 'agreed' : 'unknown' } as const;
  return { id: freshId(), writer: freshId(), origin, opened, revisions: [], disk };
}
