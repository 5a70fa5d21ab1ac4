import type { RunnableDialect } from '../../engine/driver.ts';
import { missedPriorityCheck } from '../../model/missed-priorities.ts';
import { staleConditionCheck } from '../../model/stale-conditions.ts';
import { checkTrees } from './checks/check-trees.ts';
import { endlessLoops } from './checks/endless-loops.ts';
import { checkEntries } from './checks/entries.ts';
import { checkNames } from './checks/names.ts';
import { TIMING } from './checks/timing.ts';
import { unmappedKeys } from './checks/unmapped-keys.ts';
import { factsOf, portsAsRun } from './facts.ts';
import { btcppXml } from './format/format.ts';
import { readRunning } from './format/running.ts';
import { btcppNodes } from './node-set.ts';
import { outputPortsOf, portsOf } from './port-list.ts';
import { NAV2_SETTING } from './release.ts';
import { renameInPorts } from './rename.ts';
import { drive } from './run/driver.ts';
import { withKeysRenamed } from './run/entries.ts';
import { scopedKeys } from './scoped-keys.ts';
import { VERSION_SETTING } from './version.ts';

export const btcpp: RunnableDialect = {
  ...btcppNodes,
  about:
    'XML trees for robots, simulated as BehaviorTree.CPP 4.10 or 3.8 runs them, with Nav2’s controls and decorators.',
  formats: [btcppXml],
  drive,
  factsOf,
  portsAsRun,
  withKeysRenamed,
  portsOf,
  outputPortsOf,
  scopedKeys,
  renameInPorts,
  settings: [VERSION_SETTING, NAV2_SETTING],
  readRunning,
  livePage: 'live-robots',
  codeExports: [],
  checks: [
    checkNames,
    checkTrees,
    checkEntries,
    unmappedKeys,
    endlessLoops,
    staleConditionCheck(btcppNodes, TIMING),
    missedPriorityCheck(btcppNodes, TIMING),
  ],
};
