import { beforeAll, expect, test } from 'vitest';
import { rootOf } from '../../dialects/core/testing/rig.ts';
import { projectFromScript } from '../../dialects/core/testing/script.ts';
import { loadDialects } from '../../dialects/loader.ts';
import { setNodeFields } from '../../model/edits/update.ts';
import type { Project } from '../../model/project.ts';
import { canvasSizeStore, currentViewport, visibleRect } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { edit, select } from '../session/editor.ts';
import { fitIfUnseen, focusedItem, setBranchesOpen } from '../session/navigation.ts';
import { OpenProject } from '../session/open-project.ts';
import { openStore } from '../session/project-store.ts';
import { startReactions } from '../session/reactions.ts';
import { overlaps } from '../session/scene/geometry.ts';
import { ARRANGE } from './arrange-commands.ts';
import { pasteText } from './clipboard.ts';
import { EDIT } from './edit-commands.ts';
import { NAVIGATE } from './navigate-commands.ts';
import { VIEW, setDirection } from './view-commands.ts';

function bushy(children: number, depth: number, level = 0): string {
  const indent = '\t'.repeat(level);
  if (level === depth) return `${indent}not DoSomething`;
  return [
    `${indent}sequence`,
    ...Array.from({ length: children }, () => bushy(children, depth, level + 1)),
  ].join('\n');
}

function open(project: Project): void {
  openStore.setState({ open: new OpenProject({ project, sources: [] }) });
  canvasSizeStore.setState({ width: 852, height: 691 });
  fitIfUnseen();
}

const closed = () => currentScene().nodes.filter((item) => item.closed);
const places = () => currentScene().nodes.map(({ x, y }) => [x, y]);

beforeAll(startReactions);

test('the arrows walk every row in reading order, and back', () => {
  open(rootOf(bushy(5, 2)));
  const rows = currentScene().nodes.filter(({ node, joined }) => node && !joined);
  select([rows[0]!.id]);
  for (const [command, expected] of [
    [NAVIGATE.next, rows.slice(1)],
    [NAVIGATE.previous, rows.toReversed().slice(1)],
  ] as const)
    for (const { id } of expected) {
      command.run();
      expect(focusedItem()!.id).toBe(id);
    }
});

test('Tidy folds away nothing that the user has opened', () => {
  open(rootOf(bushy(4, 4)));
  const outer = closed().at(-1)!;
  setBranchesOpen([outer], true);
  ARRANGE.tidy.run();
  expect(currentScene().byKey.get(outer.key)?.closed).toBe(false);
  VIEW.unfoldAll.run();
  ARRANGE.tidy.run();
  expect(closed()).toEqual([]);
});

test('undoing an edit leaves a later packing alone', () => {
  open(rootOf(bushy(4, 4)));
  edit((project) => setNodeFields(project, currentScene().nodes[1]!.id, { label: 'Top' }));
  VIEW.unfoldAll.run();
  const before = places();
  EDIT.undo.run();
  expect(places()).toEqual(before);
});

test('undoing a change of layout frames the tree again', () => {
  open(rootOf(bushy(5, 2)));
  const before = [places(), currentViewport()];
  setDirection('down');
  EDIT.undo.run();
  expect([places(), currentViewport()]).toEqual(before);
});

test('a tree that a paste has packed is roomy again after undo', async () => {
  await loadDialects();
  const project = projectFromScript('tree("Root")\n\tA');
  open({ ...project, trees: [{ ...project.trees[0]!, root: null }] });
  await pasteText(bushy(5, 2));
  expect(currentScene().isPacked).toBe(true);
  EDIT.undo.run();
  expect(currentScene().isPacked).toBe(false);
  EDIT.redo.run();
  expect(currentScene().isPacked).toBe(true);
});

test('a wide tree that is turned top down shows more than its root', () => {
  open(rootOf(bushy(4, 4)));
  setDirection('down');
  expect(currentScene().nodes[1]!.children.some((child) => overlaps(visibleRect(), child))).toBe(true);
});
