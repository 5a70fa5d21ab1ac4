import type { RunnableDialect } from '../../engine/driver.ts';
import { checkTrees, versionNotice } from './checks/check-trees.ts';
import { missedPriorities } from './checks/missed-priorities.ts';
import { btcppNodes } from './node-set.ts';
import { keysOf, portsOf } from './ports.ts';
import { renameInPorts } from './rename.ts';
import { drive } from './run/driver.ts';
import { withKeysRenamed } from './run/entries.ts';
import { summaryOf } from './summary.ts';
import { VERSION_SETTING, isInVersion, versionOf } from './version.ts';
import { btcppXml } from './xml/format.ts';

export const btcpp: RunnableDialect = {
  ...btcppNodes,
  about:
    'XML trees for robots, simulated as BehaviorTree.CPP 4.10 runs them, with Nav2’s controls and decorators.',
  formats: [btcppXml],
  drive,
  withKeysRenamed,
  summaryOf,
  offers: (project, type) => isInVersion(btcppNodes.nodeTypes.get(type), versionOf(project)),
  portsOf,
  keysOf,
  renameInPorts,
  sharingPorts: (project) => [
    { name: versionOf(project) === 3 ? '__shared_blackboard' : '_autoremap', value: 'true' },
  ],
  settings: [VERSION_SETTING],
  codeExports: [],
  checks: [checkTrees, missedPriorities, versionNotice],
};
