// Opens what an exported web page holds: as that page starts, or when its file is opened in the editor.
import { Playhead } from '../../debugger/playhead.ts';
import { findStop } from '../../debugger/stops.ts';
import type { Document } from '../../files/document.ts';
import { withIds } from '../../files/stored-ids.ts';
import { type PageContent, fromBase64, readPageContent } from '../../files/web-page.ts';
import type { TextFile } from '../../model/text-file.ts';
import { tab } from './page-tab.ts';
import { readWithProgress } from './recording.ts';
import { itemsIn } from './web-storage.ts';
import { type Viewport, canvasSizeStore, fitRect, toCanvas, viewportsStore } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject } from '../session/editor.ts';
import { notify, notifyError } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import { requestComparison } from '../session/preview.ts';
import { openProject } from '../session/project-store.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { publishRun } from '../session/run/run-store.ts';
import { restorePlace } from '../session/saving/place.ts';
import { loadDocument } from '../session/saving/read-files.ts';

async function documentOf({ files, ids: pairs }: PageContent): Promise<Document> {
  const [read, ids] = [await loadDocument(files), new Map(pairs)];
  if (ids.size === 0) return read;
  return {
    project: withIds(read.project, ids),
    sources: read.sources.map((source) => ({ ...source, ids: source.ids.map((id) => ids.get(id) ?? id) })),
  };
}

async function showRun({
  recording: file,
  cursor: sent,
  isStopped,
  ...run
}: NonNullable<PageContent['run']>): Promise<void> {
  const recording = await readWithProgress(new File([fromBase64(file)], 'the recording'));
  const tick = Math.max(recording.start.tick, Math.min(sent.tick, recording.lastTick));
  const cursor = { tick, count: Math.max(0, Math.min(sent.count, recording.endOf(tick).count)) };
  const playhead = new Playhead(recording);
  playhead.seek(cursor);
  const { breakpoints } = breakpointsStore.getState();
  const stop = isStopped
    ? findStop(recording, { tick, count: cursor.count - 1 }, cursor, breakpoints, currentProject())
    : undefined;
  publishRun({ ...run, source: { kind: 'recording', playhead }, playing: false, stop });
}

/** Keeps all that the sender saw of the tree in view, in a smaller window. It waits for the panels to take their sizes. */
function showAsSeen(
  project: OpenProject,
  seen: Viewport,
  size: NonNullable<PageContent['canvas']>,
  frames = 2,
): void {
  const { width, height } = canvasSizeStore.getState();
  if (openProject() !== project) return;
  if (frames > 0)
    return void requestAnimationFrame(() => showAsSeen(project, seen, size, width > 0 ? frames - 1 : frames));
  if (width >= size.width && height >= size.height) return;
  const { bounds, isPacked } = currentScene();
  const [start, end] = [toCanvas({ x: 0, y: 0 }, seen), toCanvas({ x: size.width, y: size.height }, seen)];
  const [x, y] = [Math.max(start.x, bounds.x), Math.max(start.y, bounds.y)];
  const [right, bottom] = [
    Math.min(end.x, bounds.x + bounds.width),
    Math.min(end.y, bounds.y + bounds.height),
  ];
  if (right > x && bottom > y) fitRect({ x, y, width: right - x, height: bottom - y }, isPacked, seen.zoom);
}

/** Like an example, the project joins Recent projects only once it is edited. */
export async function openPage(packed: TextFile): Promise<void> {
  const content = await readPageContent(packed);
  const { files, base, overrides, place, canvas, run } = content;
  const project = new OpenProject(await documentOf(content), { stage: 'starter', files }, overrides);
  if (place) restorePlace({ localItems: itemsIn('localStorage') }, project, place);
  const viewport = viewportsStore.of(project).getState().viewports.get(project.editor.getState().view.tree);
  if (!(await tab.switchTo(project))) return;
  if (project.overridden.refusal) notify('error', project.overridden.refusal);
  if (run) await showRun(run).catch(notifyError);
  if (base) requestComparison(base);
  if (canvas && viewport) showAsSeen(project, viewport, canvas);
}
