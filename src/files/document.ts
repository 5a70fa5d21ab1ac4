import type { Header } from '../model/header.ts';
import type { Id, Project } from '../model/project.ts';
import type { TextFile } from '../model/text-file.ts';

/** Another engine's file that some of the project's trees were read from. Edits are applied to its text when that is asked for. */
export interface Source extends TextFile {
  /** The id of its `FileFormat`. */
  readonly format: string;
  /** The ids of its definitions and nodes in reading order, then those of trees that have joined it since. */
  readonly ids: readonly Id[];
  /** What `text` says besides its trees. */
  readonly header?: Header;
  /** As its format gave it when `text` was read. */
  readonly memo?: string;
  /** What the project said when `text` was read, which tells what has been edited since. */
  readonly projectHeader?: Header;
  /** What the user has typed since `text`, for as long as that cannot be read. */
  readonly draft?: string;
  /** It stands for no file: it only keeps the script of a JSON project as it was typed. */
  readonly scratch?: true;
}

/** What is open in the editor: the project, and the text that saving patches. */
export interface Document {
  readonly project: Project;
  readonly sources: readonly Source[];
}
