import { setBehaviour } from '../../../model/edits/simulation.ts';
import type { Project } from '../../../model/project.ts';
import { formulaOf, isStubbed } from '../expression/formula.ts';
import { type NodeCheck, warning } from './finding.ts';

/** Sound in the game, so only a warning; but a run would have to guess, so it waits for the user. */
export const missingStandIns: NodeCheck = ({ project, built }) => {
  if (built.type?.custom) {
    const message = 'its script is your own, so it cannot run here until you choose what it acts like.';
    return [{ ...warning('no-stand-in', message), blocksRun: true }];
  }
  const { unevaluable } = formulaOf(built);
  if (!unevaluable || isStubbed(project, unevaluable)) return [];
  const fix = {
    label: 'Stub it',
    apply: (edited: Project) =>
      setBehaviour(edited, { task: unevaluable.stub, kind: 'pattern', results: 'S' }),
  };
  const message = `${unevaluable.cause}. It cannot run here until it has a stub, named: ${unevaluable.stub}`;
  return [{ ...warning('needs-stub', message, fix), blocksRun: true }];
};
