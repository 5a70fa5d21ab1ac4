import { answerCases, scratchFile } from './godot.ts';
import { projectText } from './projects.ts';

export const [RUNNING, SUCCEEDED, FAILED] = [-1_987_654_303, -1_987_654_302, -1_987_654_301];

export function withAgent(project: string | Uint8Array, code = 'extends Node') {
  return { file: scratchFile('tree.json', project), code };
}

/** The answer of the actor's `play(agent)`, and what Godot printed as errors. */
export function play(root: unknown, code: string, rest?: object) {
  const { answers, errors } = answerCases('agents', [
    withAgent(projectText(root, rest), `extends Node2D\n${code}`),
  ]);
  return { answer: answers[0], errors };
}
