import { updateNode } from '../../../model/edits/update.ts';
import type { Located } from '../../../model/lookup.ts';
import { withPort } from '../../../model/ports.ts';
import type { Fix, Problem } from '../../../model/problem.ts';
import type { Project, TreeNode } from '../../../model/project.ts';
import type { BtcppNodeType } from '../nodes/record.ts';
import type { Release } from '../release.ts';
import type { Version } from '../version.ts';

/** A live node of a known type. A check may read the project's tasks and behaviours, but not its other trees. */
export interface Subject extends Located {
  readonly project: Project;
  readonly version: Version;
  readonly release: Release;
  /** For a custom node, the one that it acts like, if any. */
  readonly type: BtcppNodeType;
}

/** A problem without its tree and node. Its message follows the node's title. */
export type Finding = Omit<Problem, 'tree' | 'node'>;

export type NodeCheck = (subject: Subject) => Finding[];

export function warning(code: string, message: string, fix?: Finding['fix']): Finding {
  return { severity: 'warning', code, message, fix };
}

export function error(code: string, message: string, fix?: Finding['fix']): Finding {
  return { severity: 'error', code, message, fix };
}

/** Sets a port, or removes it. */
export function portFix(label: string, { id }: TreeNode, name: string, value?: string): Fix {
  return {
    label,
    apply: (project) =>
      updateNode(project, id, (old) => ({ ...old, ports: withPort(old.ports, name, value) })),
  };
}
