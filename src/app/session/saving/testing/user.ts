// What a user does to a page of the model.
import { core } from '../../../../dialects/core/dialect.ts';
import { scriptsOf, withProject, withScriptText } from '../../../../files/scripts.ts';
import { setBehaviour } from '../../../../model/edits/simulation.ts';
import { insertBranches } from '../../../../model/edits/structure.ts';
import { freshId } from '../../../../model/ids.ts';
import { afterEdit, afterStep } from '../../history.ts';

export const SCRIPTS = [
  { name: 'AI.txt', text: 'tree("Root")\n\tsequence\n\t\tWatch\n\t\ttree("Flee")\n' },
  { name: 'Flee.txt', text: 'tree("Flee")\n\tsequence\n\t\tDash\n' },
];

export function edit({ project: open }, change) {
  const { document } = open;
  const edited = withProject(document, change(document.project), document.project.trees[0].id, core);
  open.editor.setState((state) => afterEdit(state, edited));
}

export function addTask(page, name, position = 0) {
  edit(page, (project) => {
    const tree = project.trees[position % project.trees.length];
    const task = { id: freshId(), type: 'task', name, args: [], children: [] };
    const placement = tree.root ? { kind: 'child', parent: tree.root.id } : { kind: 'loose', tree: tree.id };
    return insertBranches(project, core, [task], placement);
  });
}

export function addStub(page, task) {
  edit(page, (project) => setBehaviour(project, { task, kind: 'pattern', results: 'F' }));
}

/** Adds text to the end of the first script. */
export function type({ project: open }, text) {
  const [script] = scriptsOf(open.document, core);
  open.editor.setState((state) =>
    afterEdit(state, withScriptText(state.document, script, script.text + text)),
  );
}

export function step({ project: { editor } }, list) {
  const taken = editor.getState()[list].at(-1);
  if (!taken) return;
  const { state, isTaken } = afterStep(editor.getState(), list);
  editor.setState(state);
  if (isTaken && list === 'past') taken.onUndo?.();
}

/** Says whether the page would have let the user go without asking. */
export function close(page) {
  const isSafe = page.tab.prepareToClose();
  page.close();
  return isSafe;
}

export function reload(page) {
  close(page);
  return page.machine.open(page.port, page.tabItems);
}

/** Adds a task to a script, as another program would. */
export function editOnDisk({ disk }, folder, name, position = 0) {
  const files = disk.get(folder);
  disk.set(
    folder,
    files.with(position, { ...files[position], text: `${files[position].text}\t\t${name}\n` }),
  );
}
