import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtCli } from '../../cli/testing/built-cli.ts';
import { core } from '../../dialects/core/dialect.ts';
import { dialectOf } from '../../dialects/testing/all.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { allNodes, branchNodes, entryTree, treeNamed } from '../../model/lookup.ts';
import { isUsersOwn } from '../../model/node-type.ts';
import { validate } from '../../model/validate.ts';
import { EXAMPLES_FOLDER, example, exampleText } from '../../simulation/testing/play.ts';
import { buildScene } from '../session/scene/build-scene.ts';
import { overlaps } from '../session/scene/geometry.ts';
import { EXAMPLES, tourTreeOf } from './catalogue.ts';

const cli = builtCli();

test('the gallery lists every example file', () => {
  const listed = EXAMPLES.map(({ id }) => `${id}.tickwood.json`);
  expect(listed.toSorted()).toEqual(readdirSync(EXAMPLES_FOLDER).toSorted());
});

describe.each(EXAMPLES)('$title', ({ id, title }) => {
  const project = example(id);
  const dialect = dialectOf(project);

  test('is in canonical form, with its tasks declared and no problems', () => {
    expect([project.name, writeProjectJson(project)]).toEqual([title, exampleText(id)]);
    expect(validate(project, dialect)).toEqual([]);
    const called = allNodes(project).flatMap(({ node }) =>
      isUsersOwn(dialect.nodeTypes.get(node.type)) ? [node.name] : [],
    );
    const declared = project.tasks.filter(({ kind }) => kind !== 'tree');
    expect(new Set(declared.map(({ name }) => name))).toEqual(new Set(called));
  });

  test('has a note on its entry tree, and no note covers a node', () => {
    const scenes = project.trees.map((tree) => buildScene(project, tree.id, dialect));
    expect(scenes.find(({ tree }) => tree === entryTree(project, dialect))!.notes).toHaveLength(1);
    for (const { notes, nodes } of scenes)
      expect(notes.filter((note) => nodes.some((node) => overlaps(note, node)))).toEqual([]);
  });

  test('runs 10,000 ticks on the command line without a fault, identically twice', async () => {
    await cli.write({ 'example.json': exampleText(id) });
    const run = () => cli.run('run', 'example.json', '--ticks', '10000', '--json');
    const [first, second] = await Promise.all([run(), run()]);
    expect([first.code, first.err, first.out.trimEnd().split('\n').length]).toEqual([0, '', 10_000]);
    expect(second.out === first.out).toBe(true);
  });
});

test('the node tour has a tree with a note for each structural node, and for no other', () => {
  const tour = example('node-tour');
  for (const type of core.nodeTypes.values()) {
    const tree = treeNamed(tour, tourTreeOf(type));
    const isShown =
      !!tree &&
      branchNodes(tree.root!).some((node) => node.type === type.type) &&
      tour.layout.notes.some((note) => note.tree === tree.id);
    expect(isShown, type.title).toBe(['composite', 'decorator', 'reference'].includes(type.role));
    expect(tourTreeOf({ ...type })).toBeUndefined();
  }
});
