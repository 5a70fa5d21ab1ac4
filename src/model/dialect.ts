import type { Header } from './header.ts';
import type { FileKind } from './manifest.ts';
import type { NodeSet, NodeType } from './node-type.ts';
import type { Port } from './ports.ts';
import type { Problem } from './problem.ts';
import type { Id, Project, Tree, TreeNode } from './project.ts';
import type { Rename } from './rename.ts';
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
  readonly header?: Header;
  /** Anything that `write` must know of how this text was read. It comes back in the `Base`. */
  readonly memo?: string;
}

/** Gives the id of a tree's definition (position 0) or of its n-th node in reading order (position n). */
export type IdSource = (treeName: string, position: number) => Id;

/** Another engine's file format. */
export interface FileFormat extends FileKind {
  /** How its files are found in a folder. */
  readonly folder?: FolderRules;
  /** The lines that mean most to a user, which come first in a list of what a file would lose. */
  readonly mainLines?: RegExp;
  /**
   * Asks for ids in reading order. Throws an `InputError` for text that has no tree structure;
   * faults that a tree can hold, such as a wrong child count, are left to validation.
   * `others` are the project's other scripts, in no order and perhaps broken. A file need hold no trees.
   */
  read(file: TextFile, nextId: IdSource, others?: readonly TextFile[]): ParsedFile;
  /** The parts of a header that `write` saves. Changes to the others go to the companion. */
  readonly holds?: readonly (keyof Header)[];
  /** If it holds only some of the settings, their names. */
  readonly heldSettings?: readonly string[];
  /** The paths of other files that belong with this one, relative to its folder. Never fails. */
  namedFiles?(file: TextFile): NamedFile[];
  /**
   * Writes any trees so that `read` gives them back, in this order and less their loose branches.
   * With a base, whatever has not changed since it was read keeps its text.
   */
  write(trees: readonly Tree[], base?: Base, header?: Header, others?: readonly TextFile[]): string;
  /** Starting points for files that the project's text, written without a base, names beside itself. */
  sideFiles?(project: Project, others: readonly TextFile[]): TextFile[];
  /** A node's `original`, if the base has that node or one like it. */
  originalOf?(node: TreeNode, base: Base): string | undefined;
  /** A port's value, with what each of its references to another part of the file stands for in place of the id. */
  spelledOut?(value: string, base: Base): string;
  /** Why `write` would lose or change any of this. An edit that adds a reason is refused with it. */
  unwritable?(trees: readonly Tree[], header: Header, base?: Base, others?: readonly TextFile[]): string[];
  /**
   * What the other engine could not read in the written text (errors), or would run differently (warnings).
   * `isNew` says that the whole project is being written as one new file.
   */
  portability(project: Project, isNew?: boolean): Problem[];
  /** Warnings about how the nodes are written in this text, which the trees alone do not show. `files` include it. */
  formProblems?(base: Base, project: Project, files?: readonly TextFile[]): Problem[];
  readonly language: Language;
}

/** A text that reads without error, and the ids that its definitions and nodes have, in reading order. */
export interface Base {
  readonly text: string;
  readonly ids: readonly Id[];
  /** As `read` gave it. */
  readonly header?: Header;
  readonly memo?: string;
  readonly name?: string;
  /** The text is only the script view's. No file holds it, so edits need not be writable in this format. */
  readonly scratch?: true;
}

/** Paths are from the folder that was opened, with `/` between their parts. */
export interface FolderRules {
  /** Whether a file is worth reading. */
  wants(path: string): boolean;
  /** Whether a wanted file is meant to be of this format, even if it is broken. Others pass without a warning. */
  isTreeFile?(file: TextFile): boolean;
  /**
   * For an engine whose projects are folders: those of one folder's wanted files that make its project. A file that
   * `isOwn` denies is taken only if another needs it. Without this, files are grouped by the trees that they name.
   */
  readonly select?: (files: readonly TextFile[], isOwn?: (file: TextFile) => boolean) => TextFile[];
  /** The file that marks the top folder of a project. With it, `select` also chooses among the named files. */
  readonly rootFile?: string;
  /** What other files may call this one in place of its path, such as its class. */
  aliasOf?(file: TextFile): string | undefined;
}

export interface NamedFile {
  readonly path: string;
  readonly line: number;
  /** The path is from the folder of the format's `rootFile`. */
  readonly fromRoot?: boolean;
  /** If no file has the path, the one with this alias and the same extension is meant. */
  readonly alias?: string;
}

export interface Highlight {
  readonly from: number;
  readonly to: number;
  readonly kind: 'keyword' | 'builtIn' | 'string' | 'literal' | 'key' | 'comment';
}

export interface Suggestion {
  readonly label: string;
  /** What is inserted, if that is not the label. */
  readonly text?: string;
  readonly kind: 'keyword' | 'builtIn' | 'task' | 'tree' | 'key';
  readonly description?: string;
}

/** What a text editor needs to know about a format. None of it may fail on broken text. */
export interface Language {
  readonly lineComment?: string;
  /** In order, without overlaps. */
  highlight(text: string): Iterable<Highlight>;
  /** What could be typed at the end of `line`, in place of its characters from `from` on. */
  suggest(project: Project, line: string): { from: number; suggestions: Suggestion[] } | undefined;
  /** Makes a readable file of some lines cut out of one. Their nodes become its first tree's root's children. */
  wrapFragment(text: string): string | undefined;
}

/** Code that is generated from a project, for the user's game. */
export interface CodeExport {
  readonly title: string;
  /** With the dot. */
  readonly extension: string;
  /** The writer throws an `InputError` that names whatever the language cannot express. */
  load(): Promise<(project: Project) => string>;
}

/** The value of a setting that a run uses. */
export interface Simulated {
  readonly value: string;
  /** Follows "because". */
  readonly reason: string;
}

export interface Setting extends Port {
  /** For one whose value need not be set to be known, such as an engine's version. */
  readonly simulated?: (project: Project) => Simulated;
}

/** A tree as an engine says that it runs it. */
export interface RunningTree {
  /** Its entry is that tree. */
  readonly project: Project;
  /** By index in the tree's outline, the engine's own number for the node. */
  readonly numbers?: readonly number[];
  /** By the engine's name for a blackboard, what its keys begin with here. */
  readonly boards?: ReadonlyMap<string, string>;
}

/** One engine's idea of a behaviour tree: its nodes, its checks and its files. */
export interface Dialect<Type extends NodeType = NodeType> extends NodeSet<Type> {
  readonly formats: readonly FileFormat[];
  /** Games read its projects as Tickwood JSON. Otherwise a new project is saved in the first of its formats. */
  readonly runsJson?: true;
  /** One sentence on whose trees these are, and which version is simulated. */
  readonly about: string;
  /** For a dialect whose nodes take named values: those that this node can have. */
  readonly portsOf?: (project: Project, node: TreeNode) => readonly Port[];
  /** For a dialect whose tasks write through ports: those of this node that a stub could write. */
  readonly outputPortsOf?: (project: Project, node: TreeNode) => readonly string[];
  /** For a dialect whose subtrees have keys of their own: all that the trees name, as an agent that runs `top` has them. */
  readonly scopedKeys?: (project: Project, top: Tree | undefined) => readonly string[];
  /** Makes the uses of a name in ports follow. Throws a `Refusal` if the new one cannot be written there. */
  readonly renameInPorts?: (project: Project, rename: Rename) => Project;
  /** Its files do not name their trees: a tree is `file`, or `file/Node` if it is one of several. */
  readonly namesTreesByFile?: true;
  /** Whether the engine's editor makes the value up afresh at each save, so that a change in it means nothing. */
  readonly isMadeUp?: (value: string) => boolean;
  /** What can be set for a whole project, such as its format version. */
  readonly settings?: readonly Setting[];
  /** Reads the engine's own account of a tree that it is running. Throws an `InputError`. */
  readonly readRunning?: (text: string, name: string) => RunningTree;
  /** The manual's page on debugging that engine as it runs. */
  readonly livePage?: string;
  readonly codeExports: readonly CodeExport[];
  /** Checks beyond those that follow from the node types. */
  readonly checks: readonly ((project: Project) => Problem[])[];
}
