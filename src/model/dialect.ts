import type { NodeSet, NodeType } from './node-type.ts';
import type { Problem } from './problem.ts';
import type { Id, Project, Tree } from './project.ts';
import type { TextFile } from './text-file.ts';

/** Where a node or a tree's definition stands in its file. Offsets index the decoded text. */
export interface Span {
  readonly from: number;
  readonly to: number;
  /** Counted from 1. */
  readonly line: number;
}

export interface ParsedFile {
  readonly trees: readonly Tree[];
  readonly spans: ReadonlyMap<Id, Span>;
}

/** Gives the id of a tree's definition (position 0) or of its n-th node in reading order (position n). */
export type IdSource = (treeName: string, position: number) => Id;

/** Another engine's file format. */
export interface FileFormat {
  /** As `tickwood check` reports it. */
  readonly id: string;
  readonly title: string;
  /** With the dot, the usual one first. */
  readonly extensions: readonly string[];
  recognises(text: string): boolean;
  /**
   * Asks for ids in reading order. Throws an `InputError` for text that has no tree structure;
   * faults that a tree can hold, such as a wrong child count, are left to validation.
   */
  read(file: TextFile, nextId: IdSource): ParsedFile;
}

/** One engine's idea of a behaviour tree: its nodes, its checks and its files. */
export interface Dialect<Type extends NodeType = NodeType> extends NodeSet<Type> {
  readonly formats: readonly FileFormat[];
  /** Checks beyond those that follow from the node types. */
  readonly checks: readonly ((project: Project) => Problem[])[];
}
