import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { Status } from '../../../engine/status.ts';
import { titleOf } from '../../../model/node-type.ts';
import { beehaveNodes } from '../node-set.ts';
import { NONE, type Rules, type RunningNode } from '../run/running-node.ts';
import type { Blueprint, RuleBook } from './rules.ts';

const { Running, Succeeded, Failed } = Status;

/** Holds a running child, and ends any other without forgetting it. */
function passOn(node: RunningNode, status = node.visit(0)): Status {
  if (status === Running) node.held = 0;
  else node.child.end();
  return status;
}

function mapping(onSuccess: Status, onFailure: Status): () => Rules {
  const results = { [Running]: Running, [Succeeded]: onSuccess, [Failed]: onFailure };
  return () => ({ tick: (node) => results[passOn(node)] });
}

/** Timers add one frame in each tick, so a tree that skips frames stretches them. */
function showWait(node: RunningNode, { built, tickRate }: Blueprint): void {
  if (node.count === 0) node.showTimer({ length: built.number('wait_time') * tickRate, unit: 'seconds' });
}

function limiting(limit: number, spend: (node: RunningNode) => void, zeroesOnOutcome: boolean): Rules {
  return {
    start(node) {
      node.count = 0;
      node.child.start();
    },
    tick(node) {
      if (node.count < limit) {
        spend(node);
        const status = passOn(node, node.child.tick());
        if (status !== Running && zeroesOnOutcome) node.count = 0;
        return status;
      }
      node.drop();
      node.count = 0;
      node.child.end();
      return Failed;
    },
  };
}

function repeater({ built }: Blueprint): Rules {
  const repetitions = built.number('repetitions');
  return {
    start: (node) => void (node.count = 0),
    tick(node) {
      if (node.count >= repetitions) return Succeeded;
      const status = passOn(node);
      if (status === Running) return Running;
      node.count++;
      node.held = NONE;
      return status === Succeeded && node.count < repetitions ? Running : status;
    },
  };
}

function delayer(blueprint: Blueprint): Rules {
  const wait = blueprint.built.number('wait_time');
  return {
    tick(node) {
      // Summed and compared as Godot does, rounding and all, so that it ends in the same frame.
      if (node.count < wait) {
        showWait(node, blueprint);
        node.count += node.agent.dt;
        return Running;
      }
      const status = passOn(node);
      if (status !== Running) node.count = 0;
      return status;
    },
  };
}

/** While its flag is up, its count is the clock's reading when its child ended. */
function cooldown({ built }: Blueprint): Rules {
  const wait = built.number('wait_time');
  return {
    tick(node) {
      if (node.flag && !hasElapsed(node.agent.clock - node.count, wait)) return Failed;
      const status = passOn(node);
      node.flag = status !== Running;
      node.count = node.agent.clock;
      if (node.flag) node.showTimer({ length: wait, unit: 'seconds', lingers: true });
      return status;
    },
    countKey: (node) => (node.flag ? timerKey(node.agent.clock - node.count, wait) : 0),
    reset(node) {
      if (node.flag && wait > 0)
        node.agent.listener?.timer?.(node.instance.index, { length: 0, unit: 'seconds' });
      node.clear();
    },
  };
}

const tree: Rules = {
  tick(node) {
    if (node.children.length === 0) return Failed;
    if (!node.child.isRunning) node.child.start();
    return passOn(node, node.child.tick());
  },
};

/** A run is refused before it comes to this, but an edit can bring one here. */
const unsimulated: Rules = {
  tick: ({ agent, instance }) =>
    agent.fault(
      instance.index,
      `${titleOf(instance.node, beehaveNodes)} has not been told what to act like.`,
    ),
};

export const DECORATORS: RuleBook = {
  beehave_tree: () => tree,
  inverter: mapping(Failed, Succeeded),
  succeeder: mapping(Succeeded, Succeeded),
  failer: mapping(Failed, Failed),
  until_fail: mapping(Running, Succeeded),
  repeater,
  limiter: ({ built }) => limiting(built.number('max_count'), (node) => node.count++, true),
  time_limiter(blueprint) {
    const spend = (node: RunningNode): void => {
      showWait(node, blueprint);
      node.count += node.agent.dt;
    };
    return limiting(blueprint.built.number('wait_time'), spend, false);
  },
  delayer,
  cooldown,
  custom_composite: () => unsimulated,
  custom_decorator: () => unsimulated,
};
