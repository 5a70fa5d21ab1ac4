import type { RunnableDialect } from '../../engine/driver.ts';
import { missedPriorityCheck } from '../../model/missed-priorities.ts';
import { staleConditionCheck } from '../../model/stale-conditions.ts';
import { checkNodes } from './checks/check-nodes.ts';
import { TIMING } from './checks/timing.ts';
import { checkVersion } from './checks/version.ts';
import { factsOf, portsAsRun } from './facts.ts';
import { beehaveScene } from './format/format.ts';
import { readRunning } from './format/running.ts';
import { beehaveNodes } from './node-set.ts';
import { TREE_TYPE } from './nodes/decorators.ts';
import { portsOf } from './ports.ts';
import { renameInPorts } from './rename.ts';
import { drive, timerOf } from './run/driver.ts';
import { LATEST_VERSION, VERSION_SETTING } from './version.ts';

export const beehave: RunnableDialect = {
  ...beehaveNodes,
  about: `Trees in Godot 4 scenes, simulated as the project’s version runs them, or else as beehave ${LATEST_VERSION} does.`,
  formats: [beehaveScene],
  portsOf,
  renameInPorts,
  namesTreesByFile: true,
  // A path to a node that a tool script made, such as a tree's own blackboard.
  isMadeUp: (value) => /^NodePath\("@\w+@\d+"\)$/.test(value),
  drive,
  factsOf,
  portsAsRun,
  startsItself: ({ root }) => root?.type === TREE_TYPE.type,
  timerOf,
  settings: [VERSION_SETTING],
  readRunning,
  livePage: 'live-beehave',
  codeExports: [],
  checks: [
    checkNodes,
    staleConditionCheck(beehaveNodes, TIMING),
    missedPriorityCheck(beehaveNodes, TIMING),
    checkVersion,
  ],
};
