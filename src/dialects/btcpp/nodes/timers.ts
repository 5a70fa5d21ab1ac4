import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { Status } from '../../../engine/status.ts';
import { required } from '../ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { type BtcppNodeType, decorator, leaf } from './record.ts';

const { Running, Succeeded, Failed } = Status;

/** What a timed node's flag says. Its time is the deadline. */
const Timer = { Unset: 0, Waiting: 1, Expired: 2, Missed: 3 } as const;

/** Starts the timer unless it has been started. One of no length has expired at once. */
function arm(node: RunningNode, port: string): void {
  if (node.flag !== Timer.Unset) return;
  const length = node.ports.get(port) / 1000;
  node.time = node.agent.clock + length;
  node.flag = length > 0 ? Timer.Waiting : Timer.Expired;
  node.showTimer({ length, unit: 'seconds' });
}

/** Says whether the timer expires just now. */
function expire(node: RunningNode): boolean {
  if (node.flag !== Timer.Waiting || !hasElapsed(node.agent.clock, node.time)) return false;
  node.flag = Timer.Expired;
  node.wake();
  return true;
}

const stateKey: Rules['stateKey'] = ({ flag, agent, time }) => ({
  time: flag === Timer.Waiting ? timerKey(agent.clock, time) : 0,
});

const timeout: Rules = {
  tick(node, before) {
    // In version 3 a halt leaves the timer going. If it ran out meanwhile, this run has no limit.
    if (before === IDLE && node.flag === Timer.Waiting && hasElapsed(node.agent.clock, node.time))
      node.flag = Timer.Missed;
    if (node.flag === Timer.Expired) return node.finish(Failed);
    if (node.flag === Timer.Unset && node.ports.get('msec') > 0) arm(node, 'msec');
    const result = node.child.tick();
    if (result !== Running) node.forget();
    return result;
  },
  stateKey,
  remembersWhenHalted: 3,
  beforeTick(node) {
    if (node.child.isRunning && expire(node)) node.resetChild();
  },
};

const delay: Rules = {
  tick(node) {
    arm(node, 'delay_msec');
    if (node.flag === Timer.Waiting) return Running;
    const result = node.child.tick();
    return isOutcome(result) ? node.finish(result) : result;
  },
  stateKey,
  beforeTick: expire,
  onEdit(node) {
    if (node.child.isRunning) node.flag = Timer.Expired;
  },
};

const sleep: Rules = {
  tick(node, before) {
    if (isOutcome(before)) return before;
    arm(node, 'msec');
    return node.flag === Timer.Waiting ? Running : node.finish(Succeeded);
  },
  stateKey,
  beforeTick: expire,
};

export const TIMED_DECORATORS: readonly BtcppNodeType[] = [
  decorator('Timeout', {
    description: 'Halts its child and fails once the time is up.',
    aliases: ['Time Limit'],
    icon: 'timer',
    ownReason: 'its time was up',
    ports: [required('msec', 'unsigned', 'Milliseconds; 0 for no limit.')],
    interrupts: true,
    wakes: true,
    timeLeftAt: 3,
    rules: timeout,
  }),
  decorator('Delay', {
    description: 'Waits, and then runs its child.',
    icon: 'hourglass',
    ownReason: 'its time was not yet up',
    ports: [required('delay_msec', 'unsigned', 'Milliseconds.')],
    wakes: true,
    rules: delay,
  }),
];

export const SLEEP = leaf('Sleep', {
  description: 'Runs for a time, and then succeeds.',
  synonyms: ['wait', 'pause'],
  icon: 'hourglass',
  version: 4,
  ports: [required('msec', 'unsigned', 'Milliseconds.')],
  wakes: true,
  neverFails: true,
  rules: sleep,
});
