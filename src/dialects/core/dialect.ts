import type { RunnableNodeType } from '../../engine/node-logic.ts';
import type { Dialect } from '../../model/dialect.ts';
import { panda } from './panda/format.ts';
import { coreWithoutFormats } from './without-formats.ts';

export const core: Dialect<RunnableNodeType> = { ...coreWithoutFormats, formats: [panda] };
