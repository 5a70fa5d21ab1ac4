import { describe, expect, test } from 'vitest';
import { Playhead } from '../../debugger/playhead.ts';
import { SimulatedRun } from '../../debugger/simulated-run.ts';
import { core } from '../../dialects/core/dialect.ts';
import { panda } from '../../dialects/core/format/format.ts';
import { openScript } from '../../dialects/core/format/testing/round-trip.ts';
import { renameTree } from '../../model/edits/naming.ts';
import type { Project } from '../../model/project.ts';
import { applyRename } from './rename.ts';
import { renameTreeKey } from './tree-key.ts';

const SCRIPT = `tree("Root")
  @switch("min")
    @case("min") @utility
      @score("min(min, 2)") @on("min", "min")
      @score("1") @forEach("min", "min.list") @send("min", "min")
    @case("b") tree("Own", $min)
    tree("Other")
tree("Own") @params(key min) @locals(count = 0)
  sequence
    @set("count", "count + min")
    Look($count)
    Running
tree("Other") @params(key goal = $min)
  Scan($goal, $hp)
`;
const { project: bare, base } = openScript(SCRIPT);
const task = (name: string, ...writes: string[]) => ({
  name,
  kind: 'action' as const,
  parameters: [],
  writes,
});
const project: Project = {
  ...bare,
  blackboard: [{ key: 'min', value: 1, type: 'number', team: true, description: 'Least' }],
  tasks: [task('Scan', 'min'), task('Look', 'min', 'count')],
};
const own = project.trees[1].id;
const textOf = ({ trees }: Project) => panda.write(trees, base);
const renameKey = (from: string, to: string, within = project) =>
  applyRename(within, core, { kind: 'key', from, to });

describe('renaming a key', () => {
  test('follows its uses, and leaves functions, events, cases and a tree that hides it alone', () => {
    const renamed = renameKey('min', 'low');
    expect(textOf(renamed)).toBe(
      SCRIPT.replace('@switch("min")', '@switch("low")')
        .replace('min(min', 'min(low')
        .replaceAll('"min", "min")', '"min", "low")')
        .replace('"min", "min.list"', '"low", "low.list"')
        .replaceAll('$min', () => '$low'),
    );
    expect(renamed.tasks.map(({ writes }) => writes)).toEqual([['low'], ['min', 'count']]);
    expect(renamed.blackboard).toEqual([{ ...project.blackboard[0], key: 'low' }]);
  });

  test('is refused if a tree would capture it, or a task means two keys by it', () => {
    expect(() => renameKey('hp', 'goal')).toThrow('Tree "Other" uses "hp", and has a parameter');
    const shared = { ...openScript(SCRIPT.replace('Look', 'Scan')).project, tasks: project.tasks };
    expect(() => renameKey('min', 'low', shared)).toThrow('Scan also uses "min" in tree "Own"');
    expect(textOf(renameKey('hp', 'count'))).toContain('Scan($goal, $count)');
  });
});

describe('renaming a parameter or a local', () => {
  test('changes its uses in that tree only', () => {
    const renamed = renameTreeKey(project, core, own, 'min', 'step');
    expect(textOf(renamed)).toBe(SCRIPT.replace('key min', 'key step').replace('+ min', '+ step'));
    expect(renamed.tasks.map(({ writes }) => writes)).toEqual([['min'], ['step', 'count']]);
  });

  test('is refused if the name is taken or would hide a key in use', () => {
    expect(() => renameTreeKey(project, core, own, 'min', 'count')).toThrow('already has');
    expect(() => renameTreeKey(project, core, project.trees[2].id, 'goal', 'hp')).toThrow('would hide');
  });
});

test('a run keeps its locals through renames of a tree, a key and a local', () => {
  let latest: Project = {
    ...openScript(`tree("Root")
  parallel tree("Own") @check("count == 7")
tree("Own") @locals(count = 0)
  repeat sequence @set("count", "count + 1") @set("seen", "count")`).project,
    blackboard: [{ key: 'count', value: 7 }],
  };
  const [run, { id }] = [new SimulatedRun(latest, core), latest.trees[1]];
  const seen = (): unknown => {
    run.extend(latest);
    const playhead = new Playhead(run.recording);
    playhead.seek(run.recording.endOf(run.recording.lastTick));
    return playhead.frame.boards[0].get('seen').value;
  };
  expect([seen(), seen()]).toEqual([1, 2]);
  latest = renameTree(latest, core, id, 'Mine');
  expect(seen()).toBe(3);
  latest = renameKey('count', 'total', latest);
  run.recording.renames.add({ kind: 'key', from: 'count', to: 'total' });
  expect(seen()).toBe(4);
  latest = renameTreeKey(latest, core, id, 'count', 'steps');
  expect(seen()).toBe(5);
});
