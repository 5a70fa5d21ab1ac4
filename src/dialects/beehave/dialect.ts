import type { RunnableDialect } from '../../engine/driver.ts';
import { checkNodes } from './checks/check-nodes.ts';
import { missedPriorities } from './checks/missed-priorities.ts';
import { VERSION_SETTING, checkVersion } from './checks/version.ts';
import { SIMULATED_VERSION, beehaveNodes } from './node-set.ts';
import { keysOf, portsOf, stubOf } from './ports.ts';
import { renameInPorts } from './rename.ts';
import { drive, timerOf } from './run/driver.ts';
import { beehaveScene } from './format/format.ts';
import { summaryOf } from './summary.ts';

export const beehave: RunnableDialect = {
  ...beehaveNodes,
  about: `Trees in Godot 4 scenes, simulated as beehave ${SIMULATED_VERSION} runs them.`,
  words: { task: 'Script', label: 'Name', port: 'property', ports: 'Properties' },
  summaryOf,
  formats: [beehaveScene],
  portsOf,
  keysOf,
  renameInPorts,
  stubOf,
  drive,
  timerOf,
  settings: [VERSION_SETTING],
  codeExports: [],
  checks: [checkNodes, missedPriorities, checkVersion],
};
