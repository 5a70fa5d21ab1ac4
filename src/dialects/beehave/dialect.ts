import type { RunnableDialect } from '../../engine/driver.ts';
import { missedPriorityCheck } from '../../model/missed-priorities.ts';
import { checkNodes } from './checks/check-nodes.ts';
import { VERSION_SETTING, checkVersion } from './checks/version.ts';
import { beehaveScene } from './format/format.ts';
import { SIMULATED_VERSION, beehaveNodes } from './node-set.ts';
import { portsOf } from './ports.ts';
import { renameInPorts } from './rename.ts';
import { drive, timerOf } from './run/driver.ts';

export const beehave: RunnableDialect = {
  ...beehaveNodes,
  about: `Trees in Godot 4 scenes, simulated as beehave ${SIMULATED_VERSION} runs them.`,
  formats: [beehaveScene],
  portsOf,
  renameInPorts,
  drive,
  timerOf,
  settings: [VERSION_SETTING],
  codeExports: [],
  checks: [checkNodes, missedPriorityCheck(beehaveNodes), checkVersion],
};
