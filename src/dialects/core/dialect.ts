import type { RunnableNodeType } from '../../engine/behaviour.ts';
import type { Dialect } from '../../model/dialect.ts';
import { coreNodes } from './node-set.ts';

export const core: Dialect<RunnableNodeType> = { ...coreNodes, formats: [], checks: [] };
