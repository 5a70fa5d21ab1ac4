import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { ScriptError } from '../script/parse.ts';
import { callTask } from './leaves.ts';
import { findPlace } from './sequences.ts';

const { Running, Succeeded, Failed } = Status;

/** Nav2's controls end by halting themselves, so even a skip leaves them idle. */
function end(node: RunningNode, result: Result): Result {
  node.finish(result);
  node.status = IDLE;
  return result;
}

/** Its position is the furthest child that has returned running. */
const pipelineSequence: Rules = {
  tick(node) {
    let skips = 0;
    for (const [position, child] of node.children.entries()) {
      const result = child.tick();
      if (result === Failed) return node.finish(Failed);
      if (result === SKIPPED) skips++;
      if (result !== Running || position < node.position) continue;
      node.position = position;
      return Running;
    }
    return node.finish(skips === node.children.length ? SKIPPED : Succeeded);
  },
  onEdit(node) {
    node.position = Math.max(
      0,
      node.children.findLastIndex(({ isRunning }) => isRunning),
    );
  },
};

const recoveryNode: Rules = {
  tick(node) {
    const retries = node.ports.get('number_of_retries');
    if (retries < 0) return end(node, Failed);
    for (;;) {
      const isRecovering = node.position === 1;
      const result = node.children[node.position]!.tick();
      if (result === Running) return Running;
      const goesOn = isRecovering ? result !== Failed : result === Failed && node.count < retries;
      if (!goesOn && !isRecovering && result === Failed) node.explain('its retries ran out');
      if (!goesOn) return end(node, result);
      node.resetChild(node.position);
      node.position = Number(!isRecovering);
      if (result === SKIPPED) return Failed;
      if (!isRecovering) continue;
      node.count++;
      node.goRound();
    }
  },
  onEdit(node) {
    node.position = Number(node.children[1]!.isRunning);
  },
};

/** Its count is of the failures since the last success. */
const roundRobin: Rules = {
  tick(node) {
    const { length } = node.children;
    // The Nav2 releases that use version 3 always wrap.
    const wraps = node.tree.version === 3 || node.ports.get<boolean>('wrap_around');
    let skips = 0;
    node.position %= length;
    while (node.count + skips < length) {
      const result = node.children[node.position]!.tick();
      if (result === Running) return Running;
      if (result === SKIPPED) skips++;
      node.position = (node.position + 1) % length;
      if (node.position === 0 && !wraps) {
        if (result === Succeeded)
          node.explain('its last child ended, which fails it unless wrap_around is true');
        break;
      }
      if (result === Failed) node.count++;
      if (result !== Succeeded) continue;
      node.count = 0;
      node.resetChildren();
      return Succeeded;
    }
    return end(node, skips === length ? SKIPPED : Failed);
  },
  onEdit: findPlace,
};

const nonblockingSequence: Rules = {
  tick(node) {
    let isWaiting = false;
    for (const child of node.children) {
      const result = child.tick();
      if (result === SKIPPED) throw new ScriptError('A child was skipped, which makes it throw.');
      if (result === Failed) return node.finish(Failed);
      isWaiting ||= result === Running;
    }
    return isWaiting ? Running : node.finish(Succeeded);
  },
};

const persistentSequence: Rules = {
  tick(node) {
    const { ports, children } = node;
    const port = 'current_child_idx';
    let result: Result = Succeeded;
    for (let position = ports.get(port); position < children.length; ports.set(port, ++position)) {
      if (position < 0) throw new ScriptError(`${port} is ${position}, but must not be negative.`);
      result = children[position]!.tick();
      if (result === Running) return Running;
      if (result === Failed) break;
    }
    node.resetChildren();
    ports.set(port, 0);
    return result === Failed ? Failed : Succeeded;
  },
};

/** Ticks its child when it starts, while the child runs, and when it is due. Its time is that of the start or the last success. */
function gate(isDue: (node: RunningNode) => boolean): Rules {
  return {
    tick(node, before) {
      if (before === IDLE) node.time = node.agent.clock;
      else if (!node.child.isRunning && !isDue(node)) return Running;
      const result = node.child.tick();
      if (result === Succeeded) node.time = node.agent.clock;
      return result;
    },
  };
}

const rateController: Rules = {
  ...gate(({ agent, time, ports }) => hasElapsed(agent.clock - time, 1 / ports.get('hz'))),
  stateKey: ({ status, agent, time, ports }) => ({
    time: status === IDLE ? 0 : timerKey(agent.clock - time, 1 / ports.fixed('hz')),
  }),
};

function askStub(node: RunningNode): Status {
  return callTask(node, node.instance.type.type);
}

const stubbedGate = gate((node) => askStub(node) === Succeeded);

/** Its flag says that the child has had its run. */
const singleTrigger: Rules = {
  tick(node, before) {
    if (before === IDLE) node.flag = 0;
    const result = node.flag ? Failed : node.child.tick();
    node.flag = Number(isOutcome(result));
    return result;
  },
};

const goalUpdater: Rules = {
  tick({ ports, child }) {
    for (const name of ['goal', 'goals']) {
      const goal = ports.find(`input_${name}`);
      if (goal !== undefined && goal !== ports.find(`output_${name}`)) ports.set(`output_${name}`, goal);
    }
    return child.tick();
  },
};

export const NAV2: Readonly<Record<string, Rules>> = {
  PipelineSequence: pipelineSequence,
  RecoveryNode: recoveryNode,
  RoundRobin: roundRobin,
  NonblockingSequence: nonblockingSequence,
  PersistentSequence: persistentSequence,
  RateController: rateController,
  SingleTrigger: singleTrigger,
  DistanceController: stubbedGate,
  SpeedController: stubbedGate,
  GoalUpdatedController: stubbedGate,
  GoalUpdater: goalUpdater,
  PathLongerOnApproach: {
    tick: (node) => (node.child.isRunning || askStub(node) === Failed ? node.child.tick() : Succeeded),
  },
  PauseResumeController: {
    tick(node) {
      const result = node.child.tick();
      return result === Running ? Running : node.finish(result);
    },
  },
};
