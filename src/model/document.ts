import type { Id, Project } from './project.ts';
import type { TextFile } from './text-file.ts';

/** Another engine's file that some of the project's trees were read from. */
export interface Source extends TextFile {
  /** The id of its `FileFormat`. */
  readonly format: string;
  /** The ids of its definitions and nodes in reading order. With the text, they give back every span. */
  readonly ids: readonly Id[];
}

/** What is open in the editor: the project, and the text that saving patches. */
export interface Document {
  readonly project: Project;
  readonly sources: readonly Source[];
}
