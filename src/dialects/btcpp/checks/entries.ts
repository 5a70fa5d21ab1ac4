// What goes wrong on the blackboards as the library builds a tree, node by node and call by call.
import { type Scope, resolve, topScope } from '../../../engine/scope.ts';
import { SCOPE_SEPARATOR } from '../../../engine/tree-scope.ts';
import { LIMITS } from '../../../model/limits.ts';
import { entryTree, nodesOf, treeNamed } from '../../../model/lookup.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Problem } from '../../../model/problem.ts';
import type { Id, Project, Tree, TreeNode } from '../../../model/project.ts';
import { analyseReferences, referencesIn } from '../../../model/references.ts';
import { literalType } from '../literals.ts';
import { idsInUse } from '../names.ts';
import { btcppNodes, typeOf } from '../node-set.ts';
import { NAV2 } from '../nodes/nav2.ts';
import { type KeyedPort, keyedPortsOf, remappingOf } from '../run/scope.ts';
import { versionOf } from '../version.ts';
import { type Finding, error, portFix, warning } from './finding.ts';

/** Nav2's nodes that read the entry `node` as they are built, in every release that has them. */
const NEED_ROS_NODE = new Set(
  `DistanceController SpeedController GoalUpdater PathLongerOnApproach PauseResumeController
  ArePosesNear AssistedTeleop BackUp CancelAssistedTeleop CancelBackUp CancelComputeAndTrackRoute CancelControl
  CancelDriveOnHeading CancelFollowObject CancelSpin CancelWait CheckPoseOccupancy CheckStopStatus
  ClearCostmapAroundPose ClearCostmapAroundRobot ClearCostmapExceptRegion ClearEntireCostmap ComputeAndTrackRoute
  ComputePathThroughPoses ComputePathToPose ComputeRoute ControllerSelector DriveOnHeading FollowObject FollowPath
  GetCurrentPose GlobalUpdatedGoal GoalCheckerSelector IsBatteryCharging IsGoalNearby IsPathValid IsStopped IsStuck
  IsWithinPathTrackingBounds NavigateThroughPoses NavigateToPose PathExpiringTimer PathHandlerSelector
  PlannerSelector ProgressCheckerSelector ReinitializeGlobalLocalization RemoveInCollisionGoals RemovePassedGoals
  SmoothPath SmootherSelector Spin ToggleCollisionMonitor TransformAvailable ValidatePath Wait`.split(/\s+/),
);

interface Step {
  readonly node: TreeNode;
  readonly ports: readonly KeyedPort[];
}

const knownSteps = new WeakMap<Tree, Pick<Project, 'tasks' | 'settings'> & { readonly steps: Step[] }>();

/** In the order of loading, the nodes that touch a blackboard. Only a tree that has changed is read again. */
function stepsIn(project: Project, tree: Tree): Step[] {
  const [{ tasks, settings }, known] = [project, knownSteps.get(tree)];
  if (known?.tasks === tasks && known.settings === settings) return known.steps;
  const steps = [...nodesOf(tree).values()].flatMap(({ node, live }) => {
    const ports = keyedPortsOf(project, node);
    const touches =
      ports.length > 0 || typeOf(node)?.role === 'reference' || NEED_ROS_NODE.has(node.name ?? node.type);
    return live && touches ? { node, ports } : [];
  });
  knownSteps.set(tree, { tasks, settings, steps });
  return steps;
}

interface Entry {
  readonly type: string | undefined;
  readonly isModelled: boolean;
  readonly creator: TreeNode;
}

/** A call that keeps the top-level `node` from the trees below it. */
interface Barrier {
  readonly tree: Tree;
  readonly call: TreeNode;
}

type Report = (tree: Tree, node: TreeNode, finding: Finding) => void;

function hiddenRosNode(project: Project, { call }: Barrier, reader: TreeNode): Finding {
  const message = `${reader.name ?? reader.type} reads the entry "node" as Nav2 builds it, and this call does not pass that on, so the file will not load.`;
  // They read other entries too. Version 3's SubTree can share them only by ignoring its ports.
  const port = call.type === 'SubTreePlus' ? '__autoremap' : typeOf(call)!.sharingPorts!(project)[0]!.name;
  const fix =
    port === '__shared_blackboard' && call.ports ? undefined : portFix(`Set ${port}`, call, port, 'true');
  // A leaf with such a name may be the robot's own.
  return (reader.name === undefined ? error : warning)('hidden-ros-node', message, fix);
}

function load(project: Project, top: Tree, usesNav2: boolean, report: Report): void {
  const version = versionOf(project);
  const entries = new Map<string, Entry>();
  const named = new Set<string>();
  let calls = 0;

  function createEntries(tree: Tree, { node, ports }: Step, scope: Scope): void {
    for (const { name, key, type, isModelled } of ports) {
      const place = resolve(scope, key);
      const first = entries.get(place);
      // Any port may follow a text. Version 3 sees that it is one only in a scope that has named the key.
      const isText = first?.type === 'string' && (version === 4 || named.has(scope.prefix + key));
      if (version === 3) named.add(place).add(scope.prefix + key);
      if (!first) entries.set(place, { type, isModelled, creator: node });
      if (!first?.type || !type || first.type === type || isText) continue;
      const message = `${name} takes ${key} as ${type}, but ${titleOf(first.creator, btcppNodes)} made it ${first.type}. The library will not load one entry with two types.`;
      report(tree, node, (isModelled || first.isModelled ? warning : error)('type-clash', message));
    }
  }

  function visit(tree: Tree, scope: Scope, barrier?: Barrier): void {
    for (const step of stepsIn(project, tree)) {
      const { node } = step;
      createEntries(tree, step, scope);
      if (typeOf(node)?.role !== 'reference') {
        if (barrier && usesNav2 && NEED_ROS_NODE.has(node.name ?? node.type))
          report(barrier.tree, barrier.call, hiddenRosNode(project, barrier, node));
        continue;
      }
      const [target, remapping] = [treeNamed(project, node.name), remappingOf(project, node)];
      if (!target) continue;
      const inner: Scope = remapping
        ? { ...remapping, prefix: ++calls + SCOPE_SEPARATOR, outer: scope }
        : scope;
      for (const [name, text] of remapping?.literals ?? []) {
        const place = resolve(inner, name);
        if (!entries.has(place))
          entries.set(place, { type: literalType(text, version), isModelled: false, creator: node });
      }
      const isHidden = resolve(inner, 'node').includes(SCOPE_SEPARATOR);
      visit(target, inner, isHidden ? (barrier ?? { tree, call: node }) : undefined);
    }
  }

  visit(top, topScope(version === 3));
}

/** Loads the entry, and each tree that no other runs. A node gets one problem of each code. */
export function checkEntries(project: Project): Problem[] {
  const { cycles, expanded } = analyseReferences(project, btcppNodes);
  if (cycles.length > 0) return [];
  const called = new Set(
    project.trees.flatMap((tree) => referencesIn(project, tree, btcppNodes).map(({ target }) => target)),
  );
  const entry = entryTree(project, btcppNodes);
  const usesNav2 = NAV2.some(({ type }) => idsInUse(project.trees).has(type));
  const problems = new Map<`${Id} ${string}`, Problem>();
  const report: Report = (tree, node, finding) => {
    const key = `${node.id} ${finding.code}` as const;
    const known = problems.get(key);
    if (known && (known.severity === 'error' || finding.severity === 'warning')) return;
    problems.set(key, {
      ...finding,
      message: `${titleOf(node, btcppNodes)}: ${finding.message}`,
      tree: tree.id,
      node: node.id,
    });
  };
  let budget: number = LIMITS.nodes;
  for (const tree of new Set([
    ...(entry ? [entry] : []),
    ...project.trees.filter((top) => !called.has(top)),
  ])) {
    const { nodes, depth } = expanded.get(tree)!;
    if (nodes > budget || depth > LIMITS.nesting) continue;
    budget -= nodes;
    load(project, tree, usesNav2, report);
  }
  return [...problems.values()];
}
