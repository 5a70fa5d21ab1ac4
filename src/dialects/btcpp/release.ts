import type { Setting, Simulated } from '../../model/dialect.ts';
import { nodesOf } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { portValue } from '../../model/ports.ts';
import type { Project, Tree } from '../../model/project.ts';
import { versionOf } from './version.ts';

/** Nav2's releases, oldest first. */
const RELEASES = ['humble', 'jazzy', 'kilted', 'lyrical'] as const;
export type Release = (typeof RELEASES)[number];

/** What first came in a release, newest first: node IDs, ports, `ID.port`, and its default tree's name. */
const SIGNS: readonly (readonly [Release, string])[] = [
  [
    'lyrical',
    `NonblockingSequence PersistentSequence PauseResumeController ValidatePath CheckStopStatus
    CheckPoseOccupancy IsGoalNearby IsWithinPathTrackingBounds PathHandlerSelector FollowObject
    CancelFollowObject ToggleCollisionMonitor wrap_around path_handler_id tracking_feedback viapoints
    ClearEntireCostmap.plugins ClearCostmapExceptRegion.plugins ClearCostmapAroundRobot.plugins
    ClearCostmapAroundPose.plugins TruncatePathLocal.robot_base_frame NavigateToPoseWReplanningAndRecovery`,
  ],
  [
    'kilted',
    `AppendGoalPoseToGoals ExtractRouteNodesAsGoals GetNextFewGoals IsStopped RemoveInCollisionGoals
    WouldARouteRecoveryHelp error_msg disable_collision_checks GoalUpdater.input_goals GoalUpdater.output_goals`,
  ],
  ['jazzy', 'error_code_id'],
];

const namesIn = memoByIdentity((tree: Tree): ReadonlySet<string> => {
  const names = new Set([tree.name]);
  for (const { node, live } of nodesOf(tree).values()) {
    if (!live) continue;
    const id = node.name ?? node.type;
    names.add(id);
    for (const { name } of node.ports ?? []) names.add(name).add(`${id}.${name}`);
  }
  return names;
});

const simulated = memoByIdentity((project: Project): Simulated & { readonly value: Release } => {
  const chosen = RELEASES.find((release) => release === portValue(project.settings, NAV2_SETTING.name));
  if (chosen) return { value: chosen, reason: 'it was chosen' };
  if (versionOf(project) === 3) return { value: 'humble', reason: 'later releases use version 4' };
  for (const [value, signs] of SIGNS) {
    const sign = signs.split(/\s+/).find((name) => project.trees.some((tree) => namesIn(tree).has(name)));
    if (sign) return { value, reason: `the trees use ${sign}` };
  }
  return { value: 'jazzy', reason: 'the trees show no sign of a later release' };
});

export function releaseTitle(release: Release): string {
  return release[0]!.toUpperCase() + release.slice(1);
}

export const NAV2_SETTING: Setting = {
  name: 'nav2',
  description: 'The release of Nav2 that the robot runs. The XML does not say, and is not changed.',
  choices: RELEASES.map((release) => [release, releaseTitle(release)]),
  simulated,
};

export function isReleaseChosen({ settings }: Project): boolean {
  return portValue(settings, NAV2_SETTING.name) !== undefined;
}

/** The chosen release, or else the oldest that has all that the trees use. */
export function releaseOf(project: Project): Release {
  return simulated(project).value;
}

/** Whether that release has the node type or port. One that names no release is in all. */
export function isInRelease({ since = 'humble' }: { readonly since?: Release }, release: Release): boolean {
  return RELEASES.indexOf(since) <= RELEASES.indexOf(release);
}
