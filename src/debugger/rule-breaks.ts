// Finds the ticks of a recording in which a rule becomes broken.
import type { Outline } from '../engine/outline.ts';
import { locate } from '../model/lookup.ts';
import { memoByIdentity } from '../model/memo.ts';
import type { Project } from '../model/project.ts';
import type { Chunk } from './chunk.ts';
import type { Cursor } from './cursor.ts';
import type { Frame } from './frame.ts';
import type { Recording } from './recording.ts';
import { type BrokenRule, brokenRules } from './rules.ts';
import { eventsOfTick, perChunk } from './scan.ts';

export interface RuleBreak extends BrokenRule {
  /** The end of its tick. */
  readonly cursor: Cursor;
}

/** A run keeps the names and labels that it began with, while rules follow the project's. */
export const withNamesOf = memoByIdentity((project: Project) =>
  memoByIdentity((outline: Outline): Outline =>
    outline.map((instance) => ({
      ...instance,
      node: locate(project, instance.node.id)?.node ?? instance.node,
    })),
  ),
);

/** It goes on from where it left off as the chunk grows. */
function breakFinder(recording: Recording, chunk: Chunk, project: Project): () => readonly RuleBreak[] {
  const brokenAt = (frame: Frame, cursor?: Cursor): BrokenRule[] =>
    brokenRules(
      project.rules,
      frame,
      cursor ? eventsOfTick(recording, cursor) : [],
      withNamesOf(project),
      recording.renames.since(frame.setup.project),
    );
  const breaks: RuleBreak[] = [];
  const frame = chunk.opening.clone();
  let at: Cursor = { tick: chunk.firstTick, count: 0 };
  let next = chunk.firstTick;
  const end = chunk === recording.chunks[0] ? undefined : recording.endOf(next - 1);
  let before = end ? brokenAt(recording.frameAt(end), end) : next > 1 ? brokenAt(frame) : [];
  return () => {
    for (; next <= chunk.lastTick; next++) {
      const cursor = { tick: next, count: chunk.eventCount(next) };
      chunk.replay(frame, at, cursor);
      const now = brokenAt(frame, cursor);
      for (const broken of now)
        if (!before.some(({ rule, agent }) => rule === broken.rule && agent === broken.agent))
          breaks.push({ ...broken, cursor });
      [at, before] = [cursor, now];
    }
    return breaks;
  };
}

const latestFinderOf = perChunk((): { project?: Project; find?: () => readonly RuleBreak[] } => ({}));

/** In order. A rule that stays broken counts once. */
export function ruleBreaksIn(recording: Recording, chunk: Chunk, project: Project): readonly RuleBreak[] {
  // A rule is about the ends of ticks.
  if (project.rules.length === 0 || recording.isTickless) return [];
  const latest = latestFinderOf(chunk);
  if (latest.project !== project)
    [latest.project, latest.find] = [project, breakFinder(recording, chunk, project)];
  return latest.find!();
}
