import type { RunnableNodeType } from '../../engine/behaviour.ts';
import type { Dialect } from '../../model/dialect.ts';
import { coreNodes } from './node-set.ts';
import { panda } from './panda/format.ts';

export const core: Dialect<RunnableNodeType> = { ...coreNodes, formats: [panda], checks: [] };
