import { updateNode, patched } from '../../../model/edits/update.ts';
import type { Located } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import type { Fix, Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import type { Built } from '../properties.ts';

/** A live node to check. */
export interface Subject extends Located {
  readonly project: Project;
  readonly built: Built;
  /** Whether the key has a value from the start, or some node sets it. */
  readonly isSupplied: (key: string) => boolean;
}

/** A problem without its tree and node. Its message follows the node's title. */
export type Finding = Omit<Problem, 'tree' | 'node'>;

export type NodeCheck = (subject: Subject) => Finding[];

export function warning(code: string, message: string, fix?: Fix): Finding {
  return { severity: 'warning', code, message, fix };
}

/** Sets a property to some Godot text, or back to its default. */
export function propertyFix(label: string, { id }: TreeNode, name: string, text: string | undefined): Fix {
  const change = (node: TreeNode): TreeNode => patched(node, { ports: withPort(node.ports, name, text) });
  return { label, apply: (project) => updateNode(project, id, change) };
}
