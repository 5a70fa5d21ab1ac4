import { setBehaviour } from '../../../model/edits/simulation.ts';
import type { Fix } from '../../../model/problem.ts';
import type { Project } from '../../../model/project.ts';
import { formulaOf, isStubbed } from '../expression/formula.ts';
import { beehaveNodes } from '../node-set.ts';
import type { Built } from '../properties.ts';
import { type NodeCheck, warning } from './finding.ts';

/** Offers the built-in node that the script is named after, as `time_limiter_succeeder` is. */
function namesakeFix({ node: { name = '' }, type }: Built): Fix | undefined {
  const [namesake] = [...beehaveNodes.nodeTypes.values()]
    .filter((other) => other.script && other.role === type?.role && name.includes(other.type))
    .toSorted((first, second) => second.type.length - first.type.length);
  return (
    namesake && {
      label: `Act like ${namesake.title}`,
      apply: (project) => setBehaviour(project, { task: name, kind: 'actsLike', type: namesake.type }),
    }
  );
}

/** The game can run such a node, so this is only a warning. It blocks a simulation, which would have to guess. */
export const missingStandIns: NodeCheck = ({ project, built }) => {
  if (built.type?.custom) {
    const message = 'choose what its script acts like.';
    return [
      { ...warning('no-stand-in', message, namesakeFix(built)), blocksRun: true, cause: built.node.name },
    ];
  }
  const { unevaluable } = formulaOf(built);
  if (!unevaluable || isStubbed(project, unevaluable)) return [];
  const fix = {
    label: 'Stub it',
    apply: (edited: Project) =>
      setBehaviour(edited, { task: unevaluable.stub, kind: 'pattern', results: 'S' }),
  };
  const message = `${unevaluable.cause}. It cannot run here until it has a stub, named: ${unevaluable.stub}`;
  return [{ ...warning('needs-stub', message, fix), blocksRun: true, cause: unevaluable.stub }];
};
