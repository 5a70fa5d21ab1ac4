// What follows from a change to one part of the open project, for its other parts.
import { sameLogic } from '../../debugger/same-logic.ts';
import { isSameData } from '../../model/header.ts';
import type { Project } from '../../model/project.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { keepInView } from './camera.ts';
import { currentScene } from './current-scene.ts';
import { currentDialect, editorStore } from './editor.ts';
import type { EditorState } from './history.ts';
import { inspect } from './inspected.ts';
import { unfoldAround } from './navigation.ts';
import { LAST_ACTION, withdrawNotice } from './notices.ts';
import { changeRun } from './run/controls.ts';
import { refreshWatch } from './run/marks.ts';
import { showTreesAtCursor } from './run/past-trees.ts';
import { runStore, simulationOf } from './run/run-store.ts';
import { resetRun, runStubsOf, setRunStubs } from './run/stubs.ts';

/** Brings a simulation in step with an edit. A game and a recording go on with their own trees. */
function adjustRun(project: Project, previous: Project): void {
  const source = simulationOf(runStore.getState());
  if (!source) return;
  const isSameLogic = sameLogic(previous, project, currentDialect());
  const then = { ...project, behaviours: source.run.behavioursAt(source.playhead.cursor) };
  const differs = (task: string, other: Project): boolean =>
    !isSameData(behaviourIn(project, task), behaviourIn(other, task));
  // Keeping a stub of the run's own changes the project, but nothing that the run does.
  const isBehaviourEdited =
    project.behaviours !== previous.behaviours &&
    [...project.behaviours, ...previous.behaviours].some(
      ({ task }) => differs(task, previous) && differs(task, then),
    );
  if (source.playhead.cursor.tick === 0) {
    if (!isSameLogic || isBehaviourEdited || project.blackboard !== previous.blackboard) resetRun();
  } else if (isBehaviourEdited) {
    // An edit to a task's behaviour takes the place of the run's own stub.
    setRunStubs(runStubsOf(runStore.getState()).filter(({ task }) => !differs(task, previous)));
  } else if (!isSameLogic && !source.playhead.isAtEnd) changeRun();
}

function onEditorChange(state: EditorState, before: EditorState): void {
  if (state.selection !== before.selection) inspect(undefined);
  if (state.view !== before.view) refreshWatch();
  const [project, previous] = [state.document.project, before.document.project];
  if (project !== previous) {
    withdrawNotice(LAST_ACTION);
    unfoldAround(state.selection);
    adjustRun(project, previous);
    showTreesAtCursor();
  }
  if ((project !== previous || state.folds !== before.folds) && state.view === before.view)
    keepInView(currentScene(before).bounds, currentScene().bounds);
}

export function startReactions(): void {
  editorStore.onChange(onEditorChange);
  runStore.subscribe((state, before) => {
    if (!state.source !== !before.source) withdrawNotice(LAST_ACTION);
    if (state.revision !== before.revision) refreshWatch();
    showTreesAtCursor();
  });
}
