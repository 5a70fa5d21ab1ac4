import { isSameData } from '../../model/header.ts';
import { needsVersion2, writeProjectJson } from '../../model/json/write.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { TaskBehaviour } from '../../model/task-behaviour.ts';
import { behavioursOfTask } from '../../simulation/behaviours.ts';
import type { RunSetup } from '../../simulation/run-setup.ts';
import type { WorldState } from '../../simulation/world/state.ts';
import type { Chunk } from '../chunk.ts';
import { countUpTo, isBefore } from '../cursor.ts';
import { EventKind, kindOfEvent, subjectOfEvent } from '../event-word.ts';
import type { Frame } from '../frame.ts';
import type { BehavioursFrom, Recording } from '../recording.ts';
import {
  RECORDING_FORMAT,
  RECORDING_LIMITS,
  RECORDING_VERSION,
  type SetupJson,
  type WorldJson,
} from './format.ts';

function worldJson(state: WorldState, before?: WorldState): WorldJson {
  return {
    ...state,
    bodies: state.bodies.map((body, at) => (body === before?.bodies[at] ? null : body)),
    shots: state.shots === before?.shots ? null : [...state.shots],
  };
}

function setupJson(frame: Frame, project: Project): SetupJson {
  return {
    project: writeProjectJson(project),
    cast: frame.setup.agents.map(({ id, name, outline, unwatched, hidesSkips }, agent) => ({
      id,
      name,
      tree: outline[0]!.tree.name,
      unwatched: unwatched && [...unwatched],
      hidesSkips,
      board: [...frame.boards[agent]!].map(([key, entry]) => ({ key, ...entry })),
    })),
    statuses: [...frame.statuses],
    touchedAt: [...frame.touchedAt],
    halted: [...frame.halted],
    timers: [...frame.timers].map(([node, timer]) => ({ node, ...timer })),
    scores:
      frame.scores.size > 0
        ? [...frame.scores].map(([node, scores]) => ({ node, scores: [...scores] }))
        : undefined,
    world: frame.world && worldJson(frame.world),
    tickless: frame.setup.isTickless,
    gap: frame.setup.isGap,
  };
}

interface Replacement {
  readonly after: number;
  readonly replacing: readonly TaskBehaviour[];
}

/** By tick: where what the tasks did begins or ceases to differ from the project that is written for their setup. */
function replacementsOf(
  recording: Recording,
  chunks: readonly Chunk[],
  projectOf: (setup: RunSetup) => Project,
  history: readonly BehavioursFrom[],
): Map<number, Replacement[]> {
  const byTick = new Map<number, Replacement[]>();
  let setup: RunSetup | undefined;
  let latest: readonly TaskBehaviour[] = [];
  for (const { opening, firstTick, lastTick } of chunks) {
    const start = { tick: firstTick, count: 0 };
    const changes = history.slice(
      Math.max(0, countUpTo(history, start) - 1),
      countUpTo(history, recording.endOf(lastTick)),
    );
    if (opening.setup !== setup) [setup, latest] = [opening.setup, []];
    const project = projectOf(setup);
    for (const { cursor, behaviours } of changes) {
      const tasks = new Set([...project.behaviours, ...behaviours].map(({ task }) => task));
      const replacing = [...tasks].flatMap((task) => {
        const then = behavioursOfTask({ ...project, behaviours }, task);
        return isSameData(then, behavioursOfTask(project, task)) ? [] : then;
      });
      if (isSameData(replacing, latest)) continue;
      latest = replacing;
      const { tick, count } = isBefore(cursor, start) ? start : cursor;
      byTick.set(tick, [...(byTick.get(tick) ?? []), { after: count, replacing }]);
    }
  }
  return byTick;
}

function* valuesOf(
  recording: Recording,
  chunks: readonly Chunk[],
  lastProject: Project | undefined,
  history: readonly BehavioursFrom[],
): Generator<object> {
  const before = chunks[0]!.firstTick - 1;
  // A project's JSON cannot put a task on autopilot, so the ticks' `behaviours` say that.
  const projectOf = (setup: RunSetup): Project => {
    const shown = (setup === recording.lastChunk.opening.setup && lastProject) || setup.project;
    return { ...shown, behaviours: shown.behaviours.filter(({ kind }) => kind !== 'autopilot') };
  };
  const replacements = replacementsOf(recording, chunks, projectOf, history);
  const projects = new Set(chunks.map(({ opening }) => projectOf(opening.setup)));
  const isNewer =
    replacements.size > 0 ||
    [...projects].some(needsVersion2) ||
    chunks.some(({ details }) => details.some(({ kind }) => kind === 'event'));
  yield {
    format: RECORDING_FORMAT,
    version: recording.isTickless ? RECORDING_VERSION : isNewer ? 2 : 1,
    firstTick: before + 1,
    time: recording.timeAt(before),
    ticks: chunks.at(-1)!.lastTick - before,
  };
  let setup: RunSetup | undefined;
  let world: WorldState | undefined;
  for (const chunk of chunks) {
    // A game that is held may have taken an edit and not ticked since.
    if (chunk.tickStarts.length === 0) continue;
    if (chunk.opening.setup !== setup) {
      ({ setup, world } = chunk.opening);
      yield setupJson(chunk.opening, projectOf(setup));
    }
    const eventJson = (word: number): number | object => {
      if (kindOfEvent(word) !== EventKind.Detail) return word;
      const detail = chunk.details[subjectOfEvent(word)]!;
      if (detail.kind !== 'world') return detail;
      const state = worldJson(detail.state, world);
      world = detail.state;
      return { ...detail, state };
    };
    for (let tick = chunk.firstTick; tick <= chunk.lastTick; tick++) {
      yield {
        seconds: chunk.timeAt(tick) - chunk.timeAt(tick - 1),
        events: Array.from(chunk.events.subarray(chunk.startOf(tick), chunk.startOf(tick + 1)), eventJson),
        at: setup.isTickless && [...chunk.stamps.subarray(chunk.startOf(tick), chunk.startOf(tick + 1))],
        behaviours: replacements.get(tick),
      };
    }
  }
}

/**
 * The recording as it is at the call, as a file. `lastProject` stands in for the last setup's project and
 * must have the same logic: it brings the labels and layout that were changed during the run. `history` says
 * what the tasks did. `chunks` may be any stretch of the recording's own.
 */
export async function writeRecording(
  recording: Recording,
  lastProject?: Project,
  history: readonly BehavioursFrom[] = recording.behaviourHistory,
  chunks: readonly Chunk[] = recording.chunks,
): Promise<Blob> {
  if (recording.lastTick === recording.start.tick) throw new Refusal('The run has no ticks to save yet.');
  const refusal = new Refusal('The recording is too large for a file. Reset, and record a shorter run.');
  const lines: string[] = [];
  let length = 0;
  for (const value of valuesOf(recording, chunks, lastProject, history)) {
    const line = `${JSON.stringify(value)}\n`;
    length += line.length;
    if (line.length > RECORDING_LIMITS.line || length > RECORDING_LIMITS.text) throw refusal;
    lines.push(line);
  }
  const file = await new Response(new Blob(lines).stream().pipeThrough(new CompressionStream('gzip'))).blob();
  if (file.size > RECORDING_LIMITS.fileBytes) throw refusal;
  return file;
}
