import type { RunnableDialect } from '../../engine/driver.ts';
import { btcppNodes } from './node-set.ts';
import { keysOf, portsOf } from './ports.ts';
import { VERSION_SETTING } from './version.ts';

export const btcpp: RunnableDialect = {
  ...btcppNodes,
  about:
    'XML trees for robots, simulated as BehaviorTree.CPP 4.10 runs them, with Nav2’s controls and decorators.',
  formats: [],
  portsOf,
  keysOf,
  settings: [VERSION_SETTING],
  codeExports: [],
  checks: [],
};
