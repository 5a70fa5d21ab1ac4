import type { Agent } from '../../../engine/agent.ts';
import { linkNodes } from '../../../engine/driven-node.ts';
import { type Driver, type DriverContext, type Move, PAUSE } from '../../../engine/driver.ts';
import { type Instance, pathTo } from '../../../engine/outline.ts';
import { resolve } from '../../../engine/scope.ts';
import { type Result, Status } from '../../../engine/status.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { Project } from '../../../model/project.ts';
import { withStandInPorts } from '../../../model/stand-ins.ts';
import { btcppNodes } from '../node-set.ts';
import { Slot } from '../nodes/record.ts';
import { releaseOf } from '../release.ts';
import { type Version, isInVersion, versionOf } from '../version.ts';
import { changeState, loadScopes, noteAtLoad, stateOf } from './entries.ts';
import { IDLE, type Rules, RunningNode, type Surroundings, isOutcome } from './running-node.ts';
import { keyedPortsOf, outputKeyOf, scopesIn } from './scope.ts';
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

/** A call of a tree whose file is not open is a stub, and so is a leaf that the version does not have. */
function rulesFor({ type, children }: Instance, version: Version): Rules {
  const known = btcppNodes.nodeTypes.get(type.type)!;
  const isStub = children.length === 0 && (type.role === 'reference' || !isInVersion(known, version));
  return (isStub ? btcppNodes.nodeTypes.get('Action')! : known).rules!;
}

function announceStubs(agent: Agent, project: Project): void {
  for (const { index, node, type } of agent.program.outline) {
    const note = type.standIn?.(project, btcppNodes, node)?.note;
    if (!note) continue;
    agent.node = index;
    agent.log(`${titleOf(node, btcppNodes)} depends on ROS, so it is a stub. ${note}`, 'warning');
  }
}

/** Runs a tree as the library's `tickOnce` does. */
export function drive({ project, outline, slotStarts, taskNamed }: DriverContext): Driver {
  const version = versionOf(project);
  const scopes = scopesIn(project, outline);
  const created = outline.flatMap(({ node, index }) =>
    keyedPortsOf(project, node).map(({ key, type }) => [resolve(scopes[index]!, key), type] as const),
  );
  const portTypes: Surroundings['portTypes'] = new Map(created.toReversed());
  const tree = { project, version, release: releaseOf(project), portTypes, taskNamed } as Surroundings;
  const subtreeScopes = [...new Set(scopes)].filter(({ call }) => call);
  const nodes = outline.map(
    (instance, index) =>
      new RunningNode(
        { ...instance, node: withStandInPorts(project, btcppNodes, instance.node) },
        rulesFor(instance, tree.version),
        scopes[index]!,
        slotStarts[index]!,
        tree,
      ),
  );
  const root = linkNodes(nodes);
  const timed = nodes.filter(({ rules }) => 'beforeTick' in rules);
  const watchers = watchersOf(nodes);
  const keysReadAtLoad = nodes.flatMap(({ rules, ports, scope }) => {
    const key = tree.release === 'humble' && rules.readsAtLoad && ports.key(rules.readsAtLoad);
    return key ? resolve(scope, key) : [];
  });

  /** Comes before any node is ticked or halted. */
  function begin(agent: Agent): void {
    tree.agent = agent;
    tree.tickState = new TickState(agent);
  }

  function expireTimers(agent: Agent, among = timed): void {
    for (const node of among) if (node.isRunning) node.rules.beforeTick!(node);
    // An error while a timeout halted its child is reported, and the tick that follows is a new one.
    begin(agent);
  }

  function passes(agent: Agent): Result {
    expireTimers(agent);
    let result = root.tick();
    while (result === Status.Running && stateOf(agent).isAwake) {
      changeState(agent, { isAwake: false });
      result = root.tick();
    }
    return result;
  }

  return {
    tick(agent) {
      begin(agent);
      const state = stateOf(agent);
      if (!state.scopes) announceStubs(agent, project);
      if (!state.isLoaded) {
        loadScopes(agent, subtreeScopes, tree.version);
        noteAtLoad(agent, keysReadAtLoad);
      }
      const result = passes(agent);
      if (isOutcome(result)) root.status = IDLE;
      if (tree.tickState.isAborted) changeState(agent, { isAwake: false });
      return result;
    },
    halt(agent, index, by) {
      begin(agent);
      nodes[index]!.reset(by);
    },
    onEdit(agent) {
      begin(agent);
      changeState(agent, { isLoaded: false });
      for (const node of nodes) if (node.isRunning) node.rules.onEdit?.(node);
    },
    stateKey(agent, index) {
      tree.agent = agent;
      return nodes[index]!.stateKey();
    },
    statusOf(agent, index) {
      tree.agent = agent;
      return nodes[index]!.status;
    },
    movesOf(agent, index) {
      const node = nodes[index]!;
      const own = timed.filter(
        ({ instance }) => instance.index >= index && instance.index < node.instance.end,
      );
      const pass = (): void => {
        expireTimers(agent, own);
        node.tickAlone();
      };
      const move = (takesTime: boolean, work: () => void): Move => ({
        takesTime,
        make() {
          begin(agent);
          work();
          // A request for another pass ends with the move.
          agent.driverState = undefined;
        },
      });
      const canPause = pathTo(node.instance)
        .slice(0, -1)
        .some((above) => nodes[above.index]!.rules.passesOverRunning);
      return [
        move(true, pass),
        move(false, () => node.reset(index)),
        move(false, pass),
        ...(canPause ? [PAUSE] : []),
      ];
    },
    keyOfPort(index, port) {
      const key = outputKeyOf(project, outline[index]!.node, port);
      return key && resolve(scopes[index]!, key);
    },
    onWrite(agent, key) {
      for (const { slot } of watchers.get(key) ?? []) agent.slots[agent.slotBase + slot + Slot.Flag] = 0;
    },
  };
}
