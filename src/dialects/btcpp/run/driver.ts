import type { Agent } from '../../../engine/agent.ts';
import { Progress } from '../../../engine/behaviour.ts';
import type { Driver, DriverContext } from '../../../engine/driver.ts';
import type { Instance } from '../../../engine/outline.ts';
import { type Result, Status } from '../../../engine/status.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Project } from '../../../model/project.ts';
import { btcppNodes } from '../node-set.ts';
import { NEEDS_STAND_IN, Slot } from '../nodes/record.ts';
import { versionOf } from '../version.ts';
import { changeState, loadScopes, stateOf, withKeysRenamed } from './entries.ts';
import { IDLE, type Rules, RunningNode, type Surroundings, isOutcome } from './running-node.ts';
import { resolve, scopesOf } from './scope.ts';
import { TickState } from './tick-state.ts';

/** By key of the agent's blackboard, the nodes that wait for it to be written. */
function watchersOf(nodes: readonly RunningNode[]): Map<string, RunningNode[]> {
  const watchers = new Map<string, RunningNode[]>();
  for (const node of nodes) {
    const port = node.rules.watches;
    if (!port) continue;
    const key = resolve(node.scope, node.ports.key(port) ?? node.ports.text(port) ?? '');
    if (!watchers.has(key)) watchers.set(key, []);
    watchers.get(key)!.push(node);
  }
  return watchers;
}

/** A call of a tree whose file is not open is a stub. */
function rulesFor({ type, children }: Instance): Rules {
  return btcppNodes.nodeTypes.get(type.role === 'reference' && children.length === 0 ? 'Action' : type.type)!
    .rules!;
}

function announceStubs(agent: Agent, project: Project): void {
  for (const { index, node, type } of agent.program.outline) {
    const note = type.standIn?.(project, btcppNodes, node)?.note;
    if (!note) continue;
    agent.node = index;
    agent.log(`${titleOf(node, btcppNodes)} depends on ROS, so it is a stub. ${note}`, 'warning');
  }
}

/** Nothing at all is ticked while a node's rules could only be guessed. */
function refusing(unknown: Instance): Driver {
  return {
    tick(agent) {
      agent.listener?.enter(0, true);
      new TickState(agent).abort(unknown, NEEDS_STAND_IN);
      agent.listener?.result(0, Status.Failed);
      return Status.Failed;
    },
    halt(agent, index) {
      agent.progress[agent.base + index] = Progress.Idle;
    },
  };
}

/** Runs a tree as the library's `tickOnce` does. */
export function drive({ project, outline, slotStarts, taskNamed }: DriverContext): Driver {
  const unknown = outline.find(({ type }) => type.custom);
  if (unknown) return refusing(unknown);
  // Every way in sets `current` first.
  const tree = { project, version: versionOf(project), taskNamed } as Surroundings;
  const scopes = scopesOf(project, outline);
  const subtreeScopes = [...new Set(scopes)].filter(({ call }) => call);
  const nodes = outline.map(
    (instance, index) =>
      new RunningNode(instance, rulesFor(instance), scopes[index]!, slotStarts[index]!, tree),
  );
  for (const node of nodes.slice(1)) nodes[node.instance.parent!.index]!.children.push(node);
  const root = nodes[0]!;
  const timed = nodes.filter(({ rules }) => 'beforeTick' in rules);
  const watchers = watchersOf(nodes);

  function passes(agent: Agent): Result {
    for (const node of timed) if (node.isRunning) node.rules.beforeTick!(node);
    // An error while a timeout halted its child is reported, and the tick that follows is a new one.
    tree.current = new TickState(agent);
    let result = root.tick();
    while (result === Status.Running && stateOf(agent).isAwake) {
      changeState(agent, { isAwake: false });
      result = root.tick();
    }
    return result;
  }

  return {
    tick(agent) {
      tree.current = new TickState(agent);
      const loaded = stateOf(agent).scopes;
      if (!loaded) announceStubs(agent, project);
      if (loaded !== subtreeScopes) loadScopes(agent, subtreeScopes);
      const result = passes(agent);
      if (isOutcome(result)) root.status = IDLE;
      if (tree.current.isAborted) changeState(agent, { isAwake: false });
      return result;
    },
    halt(agent, index, by) {
      tree.current = new TickState(agent);
      nodes[index]!.reset(by);
    },
    onEdit(agent, index) {
      tree.current = new TickState(agent);
      nodes[index]!.rules.onEdit?.(nodes[index]!);
    },
    onWrite(agent, key) {
      for (const { slot } of watchers.get(key) ?? []) agent.slots[agent.slotBase + slot + Slot.Flag] = 0;
    },
    withKeysRenamed,
  };
}
