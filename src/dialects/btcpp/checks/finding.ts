import type { Located } from '../../../model/lookup.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import type { BtcppNodeType } from '../nodes/record.ts';
import type { Version } from '../version.ts';

/** A live node of a known type. A check may read the project's tasks and behaviours, but not its other trees. */
export interface Subject extends Located {
  readonly project: Project;
  readonly version: Version;
  /** For a custom node, the one that it acts like, if any. */
  readonly type: BtcppNodeType;
}

/** A problem without its tree and node. Its message follows the node's title. */
export type Finding = Pick<Problem, 'severity' | 'code' | 'message' | 'fix'>;

export type NodeCheck = (subject: Subject) => Finding[];

export function warning(code: string, message: string, fix?: Finding['fix']): Finding {
  return { severity: 'warning', code, message, fix };
}
