import { type Finding, type NodeCheck, type Subject, warning } from './finding.ts';

/** The robot can run such a node, so this is only a warning. It blocks a simulation, which would have to guess. */
function unmet({ node }: Subject, message: string): Finding {
  return { ...warning('no-stand-in', message), blocksRun: true, cause: node.name };
}

export function lackingPort(subject: Subject, port: string): Finding {
  return unmet(subject, `It acts like ${subject.type.type}, which needs a value for ${port}.`);
}

export const missingStandIn: NodeCheck = (subject) =>
  subject.type.custom
    ? [
        unmet(
          subject,
          'Its rules are in your C++. To run the tree, choose a built-in node that it acts like.',
        ),
      ]
    : [];
