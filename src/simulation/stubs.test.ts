import { describe, expect, test } from 'vitest';
import { mainOf, ticksOf } from '../dialects/btcpp/testing/xml-project.ts';
import { core } from '../dialects/core/dialect.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { dialectOf } from '../dialects/testing/all.ts';
import { branchesToPaste, clipBranches, pasteBranches } from '../model/edits/clipping.ts';
import { setNodeTask } from '../model/edits/naming.ts';
import { changeType, copyBranch, duplicateBranches } from '../model/edits/reshape.ts';
import { removeBranches } from '../model/edits/structure.ts';
import { renameTask } from '../model/edits/tasks.ts';
import { duplicateTree } from '../model/edits/trees.ts';
import { allNodes } from '../model/lookup.ts';
import { withStubs } from '../model/scenario.ts';
import { usesOfTask } from '../model/tasks.ts';
import { validate } from '../model/validate.ts';
import { behaviourIn } from './behaviours.ts';
import { applyRename } from './renaming/rename.ts';
import { Play } from './testing/play.ts';

const stub = (task: string, results: string, more = {}) => ({ task, kind: 'pattern', results, ...more });
const having = (project, ...behaviours) => ({ ...project, behaviours });

function played(project, ticks: number) {
  const play = new Play(project);
  for (let tick = 0; tick < ticks; tick++) play.simulation.tick();
  return play;
}
const boardAfter = (project, ticks: number) =>
  Object.fromEntries(played(project, ticks).simulation.blackboards()[0]!);

describe('a stub’s writes', () => {
  const writes = [{ key: 'ammo', value: 6 }];

  test.each([
    [{ kind: 'pattern', results: 'RFS' }, 3],
    [{ kind: 'timed', seconds: 2 / 60, result: 'S' }, 3],
    [{ kind: 'chance', chance: 1 }, 1],
    [{ kind: 'expression', expression: 'true' }, 1],
  ])('come as it succeeds: %j', (settings, tick) => {
    const project = having(rootOf('Load'), { task: 'Load', ...settings, writes });
    expect([boardAfter(project, tick - 1), boardAfter(project, tick)]).toEqual([{}, { ammo: 6 }]);
  });

  test('go through each use’s port, into its scope', () => {
    const project = mainOf(
      '<Sequence><Find out="{a}"/><Find/><Find out="text"/><SubTree ID="S"/><SubTree ID="S" cups="{b}"/></Sequence>',
      { more: '<BehaviorTree ID="S"><Find out="{cups}"/></BehaviorTree>' },
    );
    const writing = having(project, stub('Find', 'S', { writes: [{ port: 'out', value: 2 }] }));
    expect(boardAfter(writing, 1)).toEqual({ a: 2, 'S › cups': 2, b: 2 });
  });

  test('are offered for the model’s outputs, or else for ports that name keys', () => {
    const offered = (more: string) => {
      const project = mainOf('<Find a="{a}" b="{b}" c="1" _skipIf="{d}"/>', { more });
      return dialectOf(project).outputPortsOf!(project, project.trees[0]!.root!);
    };
    const ports = '<input_port name="a"/><output_port name="b"/><inout_port name="e"/>';
    expect(offered('')).toEqual(['a', 'b']);
    expect(offered(`<TreeNodesModel><Action ID="Find">${ports}</Action></TreeNodesModel>`)).toEqual([
      'b',
      'e',
    ]);
  });

  test('to a port are a fault where nodes have none', () => {
    const project = having(rootOf('A'), stub('A', 'S', { writes: [{ port: 'out', value: 1 }] }));
    expect(played(project, 1).faults).toEqual([expect.stringContaining('only XML nodes have output ports')]);
  });

  test('set a key for the checks, and follow its rename', () => {
    const plain = rootOf('sequence Load Fire($ammo)');
    const project = having(plain, stub('Load', 'S', { writes }));
    const codes = (of) => validate(of, core).map(({ code }) => code);
    expect([codes(plain), codes(project)]).toEqual([['unset-key'], []]);
    const renamed = applyRename(project, core, { kind: 'key', from: 'ammo', to: 'shots' });
    expect(boardAfter(renamed, 1)).toEqual({ shots: 6 });
  });
});

describe('the stub of one use', () => {
  const plain = rootOf('sequence A A');
  const [parent, , second] = allNodes(plain).map(({ node }) => node);
  const project = having(plain, stub('A', 'F', { node: second!.id }), stub('A', 'RS'));
  const resultsOf = (of, task = 'A') =>
    usesOfTask(of, core, task).map(({ node }) => behaviourIn(of, task, node.id).results);

  test('has its own place in a pattern', () => {
    const xml = mainOf('<Sequence><A/><A/><B/></Sequence>');
    const node = xml.trees[0]!.root!.children[1]!.id;
    expect(ticksOf(having(xml, stub('A', 'SF'), stub('A', 'RS', { node })), 3)).toEqual([
      'A A R',
      'A B S',
      'A F',
    ]);
  });

  test('gives way to a stub for the whole task, but not the other way round', () => {
    const replaced = (by) => resultsOf({ ...project, behaviours: withStubs(project.behaviours, [by]) });
    expect(replaced(stub('A', 'S'))).toEqual(['S', 'S']);
    expect(replaced(stub('A', 'S', { node: second!.id }))).toEqual(['RS', 'S']);
  });

  test('goes with its node, and when that calls something else', () => {
    const other = { ...second!, name: 'B' };
    for (const edited of [
      removeBranches(project, core, [second!.id]),
      changeType(project, core, other.id, other),
    ])
      expect(edited.behaviours).toEqual([stub('A', 'RS')]);
  });

  test('follows renames', () => {
    expect(resultsOf(renameTask(project, core, 'A', 'B'), 'B')).toEqual(['RS', 'F']);
    const retitled = setNodeTask(project, core, second!.id, 'B');
    expect([resultsOf(retitled), resultsOf(retitled, 'B')]).toEqual([['RS'], ['F']]);
  });

  test('is duplicated, cut and pasted with its node', () => {
    expect(resultsOf(duplicateBranches(project, core, [second!], [copyBranch(second!)]))).toEqual([
      'RS',
      'F',
      'F',
    ]);
    expect(resultsOf(duplicateTree(project, core, project.trees[0], 'copy'))).toEqual(['RS', 'F', 'RS', 'F']);
    const clipping = clipBranches(project, core, [second!.id]);
    const cut = removeBranches(project, core, [second!.id]);
    const place = { kind: 'child', parent: parent!.id, position: 0 };
    const pasted = pasteBranches(cut, core, clipping, branchesToPaste(clipping), place);
    expect([resultsOf(pasted), pasted.behaviours.length]).toEqual([['F', 'RS'], 2]);
  });
});
