// What follows from a change to one part of the open project, for its other parts.
import type { Playhead } from '../../debugger/playhead.ts';
import { sameLogic } from '../../debugger/same-logic.ts';
import { isSameData } from '../../model/header.ts';
import type { Project } from '../../model/project.ts';
import type { Rename } from '../../model/rename.ts';
import type { Subject, TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import { renameInBehaviours } from '../../simulation/renaming/run-renames.ts';
import { renamedTasks } from '../../simulation/renaming/tasks.ts';
import { startingValues } from '../../simulation/simulation.ts';
import { currentDialect, currentProject, editorStore } from './editor.ts';
import type { EditorState } from './history.ts';
import { inspect } from './inspected.ts';
import { deselectHidden, unfoldAround } from './navigation.ts';
import { LAST_ACTION, notifyError, withdrawNotice } from './notices.ts';
import { autopilotPending, autopilotStore, piloted } from './run/autopilot.ts';
import { changeRun } from './run/controls.ts';
import { projectToRun } from './run/held-code.ts';
import { refreshWatch } from './run/marks.ts';
import { showTreesAtCursor } from './run/past-trees.ts';
import { followRenames, latestBoard, latestName } from './run/renames.ts';
import { runStore, simulationOf } from './run/run-store.ts';
import { behavioursInRun, releaseCode, resetRun, runStubsAfterEdit, setRunStubs } from './run/stubs.ts';

/** A key that has just been declared gets its starting value at the cursor, without waiting for the next tick. */
function writeNewKeys({ frame }: Playhead, project: Project, previous: Project): void {
  if (project.blackboard === previous.blackboard && project.world === previous.world) return;
  frame.setup.agents.forEach(({ id }, agent) => {
    const [now, before] = [startingValues(project, latestName(id)), startingValues(previous, latestName(id))];
    const board = latestBoard(frame.boards[agent]!);
    for (const [key, value] of now)
      if (!before.has(key) && !board.has(key)) changeRun({ kind: 'write', agent, key, value });
  });
}

/** Brings a simulation in step with an edit. A game and a recording go on with their own trees. */
function adjustRun(unedited: Project, renames: readonly Rename[]): void {
  const source = simulationOf(runStore.getState());
  if (!source) return;
  const [previous, project] = [piloted(unedited), projectToRun(piloted(currentProject()))];
  const isSameLogic = sameLogic(previous, project, currentDialect());
  const differs = ({ task, node }: Subject, behaviours: readonly TaskBehaviour[]): boolean =>
    !isSameData(behaviourIn(project, task, node), behaviourIn({ ...project, behaviours }, task, node));
  const edited: Subject[] = [];
  if (project.behaviours !== previous.behaviours) {
    const before = renameInBehaviours(
      previous.behaviours,
      renamedTasks(previous, project, currentDialect()),
      renames,
    );
    const then = behavioursInRun(runStore.getState(), project)!;
    // Keeping a stub of the run's own changes the project, but nothing that the run does.
    for (const one of [...project.behaviours, ...before])
      if (differs(one, before) && differs(one, then)) edited.push(one);
  }
  if (source.playhead.cursor.tick === 0) {
    if (!isSameLogic || edited.length > 0 || renames.length > 0 || project.blackboard !== previous.blackboard)
      resetRun();
    return;
  }
  // An edit to a task's behaviour takes the place of the run's own stub.
  if (edited.length > 0) setRunStubs(runStubsAfterEdit(edited));
  else if (!isSameLogic && !source.playhead.isAtEnd) changeRun();
  if (renames.length === 0) writeNewKeys(source.playhead, project, previous);
}

function onEditorChange(state: EditorState, before: EditorState): void {
  if (state.selection !== before.selection) inspect(undefined);
  if (state.view !== before.view) refreshWatch();
  const [project, previous] = [state.document.project, before.document.project];
  if (project !== previous) {
    withdrawNotice(LAST_ACTION);
    unfoldAround(state.selection);
    if (state.renames.length > 0) followRenames(state.renames);
    adjustRun(previous, state.renames);
    showTreesAtCursor();
  }
  if (project !== previous || state.pastProject !== before.pastProject) deselectHidden();
}

export function startReactions(): void {
  editorStore.onChange(onEditorChange);
  const fetchAutopilot = (): void => void autopilotPending()?.catch(notifyError);
  autopilotStore.subscribe(fetchAutopilot);
  fetchAutopilot();
  runStore.subscribe((state, before) => {
    if (!state.source !== !before.source) withdrawNotice(LAST_ACTION);
    if (state.revision !== before.revision) refreshWatch();
    showTreesAtCursor();
    if (before.playing && !state.playing) releaseCode();
  });
}
