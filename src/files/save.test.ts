import fc from 'fast-check';
import { expect, test } from 'vitest';
import { core } from '../dialects/core/dialect.ts';
import { setNodeLayout } from '../model/edits/layout.ts';
import { moveBranches } from '../model/edits/structure.ts';
import { Refusal } from '../model/problem.ts';
import type { Project } from '../model/project.ts';
import { edits } from '../model/testing/edits.ts';
import { idOf, rootShape } from '../model/testing/shape.ts';
import type { TextFile } from '../model/text-file.ts';
import type { Document } from './document.ts';
import { decodeFile, encodeFile } from './encoding.ts';
import { changedFiles } from './file-list.ts';
import { openFiles } from './open.ts';
import { reloadFiles } from './reload.ts';
import { filesToSave } from './save.ts';
import { scriptsOf, withProject, withScriptText } from './scripts.ts';
import { storedIds, withIds } from './stored-ids.ts';

const json = (name: string, fields: object) => ({
  name,
  text: JSON.stringify({ format: 'tickwood', version: 1, trees: [], ...fields }),
});
const GUARD = {
  name: 'Guard.BT.txt',
  text: 'tree("Root")\n  sequence // go\n    Aim\n    Fire\n    tree("Flee")\n',
};
const FLEE: TextFile = {
  name: 'Flee.txt',
  text: 'tree "Flee"\r\n\tfallback\r\n\t\tHide\r\n\t\tRun',
  bom: 'utf-8',
};
const IDLE = json('Idle.json', {
  trees: [{ id: 'Root.1', name: 'Idle', root: { type: 'not', children: [{ type: 'fail' }] } }],
  blackboard: [{ key: 'health', value: 3 }],
});
const MAIN = json('Main.json', {
  name: 'Boss',
  trees: [{ name: 'Root', root: { type: 'sequence', children: [{ type: 'task', name: 'A' }] } }],
  blackboard: [{ key: 'health', value: 3 }],
});

const open = (files: readonly TextFile[]) => openFiles(files, [core], { mend: true }).document;
const edited = (document: Document, edit: (project: Project) => Project) =>
  withProject(document, edit(document.project), document.project.trees[0]!.id, core);
const park = (name: string) => (project: Project) =>
  moveBranches(project, core, [idOf(project, name)], {
    kind: 'loose',
    tree: project.trees[0]!.id,
    at: { x: 1, y: 2 },
  });
const fold = (name: string) => (project: Project) =>
  setNodeLayout(project, [idOf(project, name)], { folded: true });

/** Leaves out ids, and the order of what may come from several files. */
function essence(project: Project) {
  const sorted = {
    ...project,
    trees: project.trees.toSorted((one, other) => (one.name < other.name ? -1 : 1)),
  };
  const { layout, tasks, ...rest } = withIds(sorted, storedIds(sorted, [], true));
  return { ...rest, tasks: new Set(tasks), nodes: new Set(layout.nodes) };
}

const PROJECTS = [[GUARD], [GUARD, FLEE], [MAIN], [IDLE, MAIN], [IDLE, GUARD, FLEE]];

test.each(PROJECTS.map((files) => [files.map(({ name }) => name).join(), files] as const))(
  '%s: saving changes nothing, and after any edits reads back as the project',
  (_, files) => {
    expect(filesToSave(open(files), core, files)).toEqual(files);
    const law = fc.property(fc.array(edits(core), { maxLength: 6 }), (steps) => {
      let document = open(files);
      let saved: readonly TextFile[] = files;
      for (const step of steps) {
        try {
          document = edited(document, step);
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
        // A script without a tree cannot be read.
        if (scriptsOf(document, core).some(({ trees }) => trees.length === 0)) return;
        saved = filesToSave(document, core, saved);
        expect(essence(open(saved).project)).toEqual(essence(document.project));
        expect(filesToSave(document, core, saved)).toEqual(saved);
      }
    });
    fc.assert(law, { seed: 4, numRuns: 120 });
  },
);

test('an edit changes only the file that it is in', () => {
  const files = [IDLE, GUARD, FLEE];
  const document = open(files);
  const script = scriptsOf(document, core)[1]!;
  const saved = filesToSave(withScriptText(document, script, FLEE.text.replace('Hide', 'Duck')), core, files);
  expect(changedFiles(saved, files)).toEqual([{ ...FLEE, text: FLEE.text.replace('Hide', 'Duck') }]);
});

test('a companion keeps what it holds for a script that is broken or not open', () => {
  const files = [GUARD, FLEE];
  const saved = filesToSave(edited(edited(open(files), park('Aim')), fold('fallback')), core, files);
  expect(saved.map(({ name }) => name)).toEqual([GUARD.name, FLEE.name, 'Guard.tickwood.json']);
  const [guard, , companion] = saved as [TextFile, TextFile, TextFile];
  for (const some of [
    [FLEE, companion],
    [{ ...guard, text: 'tree("Root")\n  Say(' }, FLEE, companion],
  ]) {
    const renamed = edited(open(some), (project) => ({ ...project, name: 'Other' }));
    const whole = open([guard, FLEE, filesToSave(renamed, core, some).at(-1)!]);
    expect(essence(whole.project)).toEqual(essence({ ...open(saved).project, name: 'Other' }));
  }
});

test('saving a broken script twice does not double its loose branches', () => {
  const parked = edited(open([GUARD]), park('Aim'));
  const document = withScriptText(parked, scriptsOf(parked, core)[0]!, 'tree("Root")\n  Say(');
  const saved = filesToSave(document, core, [GUARD]);
  expect(filesToSave(document, core, saved)).toEqual(saved);
});

test('loose branches outlive a tree that was renamed outside', () => {
  const [guard, companion] = filesToSave(edited(open([GUARD]), park('Aim')), core, [GUARD]);
  const { project } = open([{ ...guard!, text: guard!.text.replace('Root', 'Main') }, companion!]);
  expect(project.trees).toMatchObject([{ name: 'Main', loose: [{ name: 'Aim' }] }]);
});

test('layout stays with its node when the script is edited between a save and the next opening', () => {
  const [guard, companion] = filesToSave(edited(open([GUARD]), fold('Fire')), core, [GUARD]);
  const reopened = (text: string) => open([{ ...guard!, text }, companion!]).project;
  const longer = reopened(guard!.text.replace('Aim', 'Look\n    Aim').replace('Root', 'Main'));
  expect(longer.layout.nodes).toEqual([{ id: idOf(longer, 'Fire'), folded: true }]);
  expect(reopened(guard!.text.replace('    Fire\n', '')).layout.nodes).toEqual([]);
});

test('a reload keeps layout on its node, and the trees of a script that has broken', () => {
  const document = edited(open([GUARD]), fold('Fire'));
  const before = filesToSave(document, core, [GUARD]);
  const reload = (text: string) => reloadFiles(document, before, [{ ...GUARD, text }, before[1]!], [core]);
  const { project } = reload(GUARD.text.replace('Aim', 'Look\n    Aim'));
  expect(project.layout.nodes).toEqual([{ id: idOf(project, 'Fire'), folded: true }]);
  const broken = reload('tree("Root")\n  Say(');
  expect([rootShape(broken.project), broken.sources[0]!.draft]).toEqual([
    rootShape(document.project),
    'tree("Root")\n  Say(',
  ]);
});

test.each([undefined, 'utf-8', 'utf-16le', 'utf-16be'] as const)(
  'bytes with the mark %s read back',
  async (bom) => {
    const file = { name: 'a', text: '巡回 🌲\r\n', bom };
    expect(await decodeFile('a', await encodeFile(file))).toEqual(file);
  },
);
