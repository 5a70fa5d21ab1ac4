// React's view of the session.
import { type StoreApi, useStore } from 'zustand';
import { type RunnableDialect, dialectOf } from '../../dialects/loader.ts';
import type { InstanceKey } from '../../engine/outline.ts';
import type { Problem } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { type Viewport, canvasSizeStore, currentViewport, viewportsStore } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { editorStore } from '../session/editor.ts';
import { inspectedStore } from '../session/inspected.ts';
import { noticesStore } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import { dialogStore, renamingStore } from '../session/overlays.ts';
import { preferencesStore } from '../session/preferences.ts';
import { problemsOf } from '../session/problems.ts';
import { openStore } from '../session/project-store.ts';
import { autopilotLoadStore, autopilotStore, piloted } from '../session/run/autopilot.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { type Mark, markOf, watchStore } from '../session/run/marks.ts';
import { isFromOutside, runStore } from '../session/run/run-store.ts';
import { projectAtCursor } from '../session/run/stubs.ts';
import type { Scene } from '../session/scene/scene.ts';
import { selectionSet } from '../session/selection.ts';
import { worldPaneStore } from '../session/world-pane.ts';

interface StoreHook<State> {
  (): State;
  <Selected>(select: (state: State) => Selected): Selected;
}

export function hookOf<State>(store: StoreApi<State>): StoreHook<State> {
  return function useSelected(select = (state: State): unknown => state) {
    return useStore(store, select);
  } as StoreHook<State>;
}

export const useEditor = hookOf(editorStore);
export const useRun = hookOf(runStore);
export const useWatch = hookOf(watchStore);
export const useBreakpoints = hookOf(breakpointsStore);
export const usePreferences = hookOf(preferencesStore);
export const useInspected = hookOf(inspectedStore);
export const useWorldPane = hookOf(worldPaneStore);
export const useCanvasSize = hookOf(canvasSizeStore);
export const useRenaming = hookOf(renamingStore);
export const useDialog = hookOf(dialogStore);
export const useNotices = hookOf(noticesStore);

export const useOpenProject = (): OpenProject => useStore(openStore).open;
export const useProject = (): Project => useEditor((state) => state.document.project);
export const useDialect = (): RunnableDialect => useEditor((state) => dialectOf(state.document.project));

export function useIsOnAutopilot(): boolean {
  const isAllowed = !useRun(isFromOutside);
  return useStore(autopilotStore).isOn && isAllowed;
}

/** The project with the entry and the behaviours that the autopilot supplies, while that is on. */
export function usePilotedProject(): Project {
  useStore(autopilotStore);
  useStore(autopilotLoadStore);
  return piloted(useProject());
}

export function useViewport(): Viewport {
  useEditor(({ view }) => view.tree);
  return useStore(viewportsStore, currentViewport);
}

/** The run's revision, at once while paused but only a few times a second while playing. For text that people read. */
export function useSampledRevision(): number {
  return useRun(({ sample }) => sample.revision);
}

/** A fact about the tasks' behaviours at the cursor. */
export function useStubsAtCursor<Fact>(factOf: (project: Project) => Fact): Fact {
  usePilotedProject();
  return useRun(() => factOf(projectAtCursor()));
}

const NO_PROBLEMS: readonly Problem[] = [];

export function useProblems(): readonly Problem[] {
  const isCombined = !!useOpenProject().preview?.marks;
  return useEditor(({ document }) => (isCombined ? NO_PROBLEMS : problemsOf(document)));
}

export function useIsSelected(id: Id): boolean {
  return useEditor(({ selection }) => selectionSet(selection).has(id));
}

export function useScene(): Scene {
  return useEditor(currentScene);
}

export function useHasBreakpoint(id: Id): boolean {
  return useBreakpoints(({ breakpoints }) => breakpoints.some(({ node }) => node === id));
}

export function useMark(key: InstanceKey): Mark {
  return useWatch(({ watch }) => markOf(watch, key));
}
