// Why a node that chooses a child in every tick, by a value or by scores, chose as it did.
import { type Phrase, type TickStory, readsExpression } from './tick-story.ts';
import type { Visit } from './visit.ts';

/** Of the visit's child that is, or holds, that node. */
function positionOf(story: TickStory, visit: Visit, node: number): number {
  const { index, children } = story.instance(visit.node);
  return children.findIndex(({ end }) => node - visit.node < end - index);
}

/** Scores that differ never read the same. */
function scoreText(score: number, all: readonly number[]): string {
  const rounded = (one: number): number => Number(one.toPrecision(3));
  return String(
    all.some((other) => other !== score && rounded(other) === rounded(score)) ? score : rounded(score),
  );
}

function byScore(story: TickStory, visit: Visit, scores: readonly number[], loser?: number): string {
  const score = scores[positionOf(story, visit, visit.children.at(-1)!.node)] ?? 0;
  const own = scoreText(score, scores);
  const lower = loser === undefined ? undefined : scores[positionOf(story, visit, loser)];
  const against =
    lower === undefined
      ? ''
      : lower === score
        ? ', and won the tie'
        : `, against ${scoreText(lower, scores)}`;
  return visit.children.length === 1
    ? `it scored highest, ${own}${against}`
    : `it scored ${own}${against}, and those ahead of it had failed`;
}

/**
 * What led to the last child that the visit went to, to follow that child's name: " (it scored highest, 0.8)".
 * Undefined if it is no such choice. `loser` is a node that was passed over.
 */
export function groundsOf(story: TickStory, visit: Visit, loser?: number): string | undefined {
  const { type, args } = story.instance(visit.node);
  const chosen = visit.children.at(-1);
  if (!chosen) return undefined;
  if (visit.scores) return ` (${byScore(story, visit, visit.scores, loser)})`;
  if (type.choosesFrom === undefined || !readsExpression(type)) return undefined;
  const isDefault = positionOf(story, visit, chosen.node) >= args.length - type.parameters.length;
  const grounds = [story.keysRead(visit), isDefault && 'no case matched'].filter(Boolean);
  return ` (${grounds.join(', so ') || 'its case matched'})`;
}

/** "Flee scored 0, which rules it out.", if that is why the visit passed that node over. */
export function ruledOut(story: TickStory, visit: Visit, node: number): Phrase[] | undefined {
  const position = positionOf(story, visit, node);
  const score = visit.scores?.[position];
  if (score === undefined || score > 0) return undefined;
  const instance = story.instance(visit.node).children[position]!;
  return [{ instance }, ` scored ${scoreText(score, [])}, which rules it out.`];
}

/** A sentence to add to the explanation of the node that chose. */
export function choiceMade(story: TickStory, visit: Visit): Phrase[] {
  const grounds = visit.fault ? undefined : groundsOf(story, visit);
  return grounds ? [' It went to ', story.link(visit.children.at(-1)!.node), grounds, '.'] : [];
}
