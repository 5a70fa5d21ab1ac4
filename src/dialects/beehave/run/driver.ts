import { type Current, linkNodes } from '../../../engine/driven-node.ts';
import { type Driver, type DriverContext, PAUSE } from '../../../engine/driver.ts';
import type { Timer } from '../../../engine/events.ts';
import { type Instance, pathTo } from '../../../engine/outline.ts';
import { Status } from '../../../engine/status.ts';
import { titleOf } from '../../../model/node-type.ts';
import type { PortValue } from '../../../model/ports.ts';
import type { Project } from '../../../model/project.ts';
import { beehaveNodes } from '../node-set.ts';
import { Built, portsAt } from '../properties.ts';
import { changesIn } from '../version.ts';
import { realign } from './realign.ts';
import { RunningNode } from './running-node.ts';

interface TreeState {
  /** Frames since the tree last ticked. */
  readonly waited: number;
  readonly status: Status;
}

/** The properties that the instances above a node lay over it, the outermost first. */
export function overridesOf({ parent, node }: Instance, path = ''): PortValue[] {
  if (!parent) return [];
  // A scene's root goes by its instance's name, so it is no step of the path.
  if (parent.type.role === 'reference') return [...overridesOf(parent, path), ...portsAt(parent.node, path)];
  return overridesOf(parent, [titleOf(node, beehaveNodes), path].filter(Boolean).join('/'));
}

function tickRateOf(project: Project, root: Instance): number {
  return Math.max(1, new Built(project, beehaveNodes, root.node).number('tick_rate') || 1);
}

function isAction(project: Project, instance: Instance | undefined): boolean {
  const built = instance && new Built(project, beehaveNodes, instance.node);
  if (built?.type?.role !== 'task')
    return built?.type?.role === 'action' || built?.type?.role === 'reference';
  return project.tasks.find(({ name }) => name === built.node.name)?.kind !== 'condition';
}

export function timerOf(instance: Instance, project: Project): Timer | undefined {
  const { timedBy } = beehaveNodes.nodeTypes.get(instance.type.type)!;
  if (!timedBy) return undefined;
  if (timedBy === 'clock' && !changesIn(project).clockCooldown)
    return { length: 0, unit: 'seconds', isStepped: true };
  const wait = new Built(project, beehaveNodes, instance.node, overridesOf(instance)).number('wait_time');
  return {
    length: timedBy === 'clock' ? wait : wait * tickRateOf(project, pathTo(instance)[0]!),
    unit: 'seconds',
  };
}

/** Runs a tree as a BeehaveTree node does. One tick of the agent is one physics frame. */
export function drive({ project, outline, slotStarts, taskNamed }: DriverContext): Driver {
  // Each method of the driver sets the agent first.
  const current = {} as Current;
  const tickRate = tickRateOf(project, outline[0]!);
  const has = changesIn(project);
  const nodes = outline.map((instance, index) => {
    const built = new Built(project, beehaveNodes, instance.node, overridesOf(instance));
    const isOverAction = isAction(project, instance.children[0]);
    return new RunningNode(
      instance,
      beehaveNodes.nodeTypes
        .get(instance.type.type)!
        .rules({ project, instance, built, taskNamed, tickRate, has, isOverAction }),
      slotStarts[index]!,
      current,
    );
  });
  const root = linkNodes(nodes);

  return {
    tick(agent) {
      current.agent = agent;
      const state = agent.driverState as TreeState | undefined;
      const waited = state && state.waited + 1 < tickRate ? state.waited + 1 : 0;
      if (waited === 0 && !root.isRunning) root.start();
      const status = waited === 0 ? root.tick() : state!.status;
      if (waited === 0 && status !== Status.Running) root.end();
      agent.driverState = { waited, status } satisfies TreeState;
      return status;
    },
    halt(agent, index, by) {
      current.agent = agent;
      nodes[index]!.stop(by);
    },
    onEdit(agent, before) {
      current.agent = agent;
      for (const node of nodes) realign(node, before);
    },
    movesOf(agent, index) {
      const node = nodes[index]!;
      const hooks = [
        () => node.tick(),
        () => node.start(),
        () => node.end(),
        () => node.interrupt(index),
        () => node.abandon(index),
      ];
      const moves = hooks.map((hook, position) => ({
        takesTime: position === 0,
        make() {
          current.agent = agent;
          hook();
        },
      }));
      return [...moves, PAUSE];
    },
    stateKey(agent, index) {
      current.agent = agent;
      return nodes[index]!.stateKey();
    },
  };
}
