import type { Header } from '../model/header.ts';
import type { Id, NodeLayout, Project, Tree, TreeNode } from '../model/project.ts';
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
  /** The project's header when `text` was read. Comparing with it shows what has been edited since. */
  readonly projectHeader?: Header;
  /** What the user has typed since `text`, for as long as that cannot be read. */
  readonly draft?: string;
  /** Set if this is no file, but only the script view's text for a JSON project. */
  readonly scratch?: true;
  /** What the file held, where `text` adds a first tree to that. That tree counts as no change until it is edited or written. */
  readonly untouched?: string;
  /** What was found in the companions when the files were opened. The first source holds them all. */
  readonly warnings?: readonly CompanionWarning[];
}

export interface CompanionWarning {
  readonly code: string;
  readonly message: string;
  /** What the files disagree on, and the value that was chosen. The warning ends when the user changes that. */
  readonly subject?: string;
  readonly value?: unknown;
}

export interface RemovedNode {
  readonly node: TreeNode;
  /** A node or, for a root, its tree. */
  readonly parent: Id;
  readonly layout?: NodeLayout;
}

/** Trees and nodes removed from the scripts' text, latest first, so that they get their ids back if they return. */
export interface Removed {
  readonly trees: readonly Pick<Tree, 'id' | 'name'>[];
  readonly nodes: readonly RemovedNode[];
}

/** What is open in the editor: the project, and the text that saving patches. */
export interface Document {
  readonly project: Project;
  readonly sources: readonly Source[];
  /** It is never stored. What must outlive the page is in the project's `absent`. */
  readonly removed?: Removed;
}
