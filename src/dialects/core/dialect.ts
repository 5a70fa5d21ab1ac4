import type { RunnableNodeType } from '../../engine/behaviour.ts';
import type { Dialect } from '../../model/dialect.ts';
import { misfitTasks, unknownKeyNames } from './checks/arguments.ts';
import { staleConditions } from './checks/stale-conditions.ts';
import { unreachableChildren } from './checks/unreachable.ts';
import { unsetKeys } from './checks/unset-keys.ts';
import { gdscriptSkeleton } from './gdscript.ts';
import { coreNodes } from './node-set.ts';
import { csharp } from './panda/csharp.ts';
import { panda } from './panda/format.ts';
import { typescriptTypes } from './typescript.ts';

export const core: Dialect<RunnableNodeType> = {
  ...coreNodes,
  about: 'Panda BT’s nodes with reactive branches, timers and a blackboard, for Unity, Godot and JavaScript.',
  formats: [panda],
  codeExports: [typescriptTypes, gdscriptSkeleton, csharp],
  checks: [unreachableChildren, staleConditions, unsetKeys, misfitTasks, unknownKeyNames],
};
