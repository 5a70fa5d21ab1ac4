// Makes the open project, and what the user is looking at, into an exported web page.
import type { Chunk } from '../../debugger/chunk.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { idsByPlace, matchIds } from '../../files/match-ids.ts';
import { filesToSave } from '../../files/save.ts';
import { withoutSendersFolders } from '../../files/sent-names.ts';
import { EDITOR_ID, PACKED_EDITOR_FILE } from '../../files/web-page-parts.ts';
import {
  type PackedEditor,
  type PageContent,
  WEB_PAGE_BYTES,
  pageHtml,
  toBase64,
} from '../../files/web-page.ts';
import { knownTrees } from '../../model/lookup.ts';
import { comparisonOf } from '../compare/comparison.ts';
import { recordingFile } from '../files/recording.ts';
import { IS_SENT } from '../files/sent-page.ts';
import { canvasSizeStore } from '../session/camera.ts';
import type { OpenProject } from '../session/open-project.ts';
import { openProject } from '../session/project-store.ts';
import { type RunState, runStore } from '../session/run/run-store.ts';
import { placeOf } from '../session/saving/place.ts';
import { readDocument } from '../session/saving/read-files.ts';
import { savedFiles } from '../session/saving/save-status.ts';

/** A long run is first tried with this many chunks, to learn how many will fit. */
const FIRST_CHUNKS = 8;
const MOST_TRIES = 6;

export interface Page {
  readonly html: string;
  /** For a run without ticks, where its part begins and ends. */
  readonly seconds?: readonly number[];
  /** Those of the recording that it holds. */
  readonly ticks?: { readonly first: number; readonly last: number; readonly isAll: boolean };
}

export async function packedEditor(): Promise<PackedEditor> {
  if (IS_SENT) return JSON.parse(document.getElementById(EDITOR_ID)!.textContent) as PackedEditor;
  try {
    return (await (await fetch(PACKED_EDITOR_FILE)).json()) as PackedEditor;
  } catch (cause) {
    const remedy = import.meta.env.DEV
      ? 'Only a built editor has it.'
      : 'Reload the page when you are online.';
    throw new Error(`The copy of the editor for the page could not be loaded. ${remedy}`, { cause });
  }
}

/** All but the run. The files are as saving would leave them, with the command's options written in. */
export function contentOf(open: OpenProject): PageContent {
  const { document } = open;
  const files = withoutSendersFolders(
    filesToSave(document, dialectOf(document.project), savedFiles(open), open.saving.getState().companion),
  );
  const read = knownTrees(readDocument(files).project);
  const ids = idsByPlace(read, matchIds(knownTrees(document.project), read));
  const canvas = canvasSizeStore.getState();
  const comparison = comparisonOf(openProject());
  const base = comparison && {
    title: comparison.title,
    run: (['before', 'after'] as const).find((version) => comparison.views[version] === openProject()),
    files: filesToSave(comparison.views.before.document, dialectOf(document.project)),
  };
  return {
    files,
    base,
    ids: [...ids].filter(([one, other]) => one !== other),
    place: placeOf(open),
    canvas: base || canvas.width * canvas.height < 1 ? undefined : canvas,
  };
}

/** The project's run as it stands, if it has any ticks. */
export function runOf(open: OpenProject): RunState | undefined {
  const state = runStore.of(open).getState();
  const recording = state.source?.playhead.recording;
  return recording && recording.lastTick > recording.start.tick ? state : undefined;
}

/** `count` chunks that include the one at `at`. What led up to the cursor matters more than what followed. */
function around(chunks: readonly Chunk[], at: number, count: number): Chunk[] {
  const end = Math.min(chunks.length, Math.max(count, at + 1 + Math.floor(count / 4)));
  return chunks.slice(end - count, end);
}

/** The page with as much of the run as fits around the cursor, or undefined if no part does. `plain` is the page without it. */
export async function pageWithRun(
  editor: PackedEditor,
  content: PageContent,
  open: OpenProject,
  plain: Page,
): Promise<Page | undefined> {
  const { source, stride, agent, stop, seed } = runStore.of(open).getState();
  const { cursor, recording } = source!.playhead;
  const all = recording.chunks.filter(({ tickStarts }) => tickStarts.length > 0);
  const at = Math.max(
    0,
    all.findLastIndex(({ firstTick }) => firstTick <= cursor.tick),
  );
  let [best, bestCount]: [Page | undefined, number] = [undefined, 0];
  let count = Math.min(all.length, FIRST_CHUNKS);
  for (let tries = 0; tries < MOST_TRIES && count > bestCount; tries++) {
    const chunks = around(all, at, count);
    const file = await toBase64(await recordingFile(open, chunks));
    const run = { recording: file, cursor, stride, agent, seed, isStopped: stop !== undefined };
    const html = await pageHtml(editor, { ...content, run });
    const ticks = { first: chunks[0]!.firstTick, last: chunks.at(-1)!.lastTick, isAll: count === all.length };
    const seconds = recording.isTickless
      ? [ticks.first - 1, ticks.last].map((tick) => recording.timeAt(tick))
      : undefined;
    if (html.length <= WEB_PAGE_BYTES) [best, bestCount] = [{ html, ticks, seconds }, count];
    const fitting = Math.floor(
      (count * (WEB_PAGE_BYTES - plain.html.length)) / (html.length - plain.html.length),
    );
    count = Math.min(all.length, Math.max(fitting, count > 1 ? 1 : 0));
  }
  return best;
}
