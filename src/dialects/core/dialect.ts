import type { RunnableDialect } from '../../engine/driver.ts';
import { missedPriorityCheck } from '../../model/missed-priorities.ts';
import { staleConditionCheck } from '../../model/stale-conditions.ts';
import { misfitTasks, unknownKeyNames } from './checks/arguments.ts';
import { TIMING } from './checks/timing.ts';
import { typeMismatches } from './checks/types.ts';
import { unreachableChildren } from './checks/unreachable.ts';
import { unsetKeys } from './checks/unset-keys.ts';
import { factsOf } from './facts.ts';
import { panda } from './format/format.ts';
import { coreNodes } from './node-set.ts';
import { timerOf } from './timers.ts';

export const core: RunnableDialect = {
  ...coreNodes,
  formats: [panda],
  runsJson: true,
  timerOf,
  factsOf,
  about: 'Panda BT’s nodes with reactive branches, timers and a blackboard, for Unity, Godot and JavaScript.',
  codeExports: [
    {
      title: 'TypeScript types',
      extension: '.ts',
      load: async () => (await import('./typescript.ts')).writeTypes,
    },
    {
      title: 'GDScript tasks for Godot',
      extension: '.gd',
      load: async () => (await import('./gdscript.ts')).writeGdscript,
    },
    {
      title: 'C# tasks for Panda BT',
      extension: '.cs',
      load: async () => (await import('./format/csharp.ts')).writeCsharp,
    },
  ],
  checks: [
    unreachableChildren,
    staleConditionCheck(coreNodes, TIMING),
    missedPriorityCheck(coreNodes, TIMING),
    unsetKeys,
    misfitTasks,
    typeMismatches,
    unknownKeyNames,
  ],
};
