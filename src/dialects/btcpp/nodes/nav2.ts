import { hasElapsed, timerKey } from '../../../engine/clock.ts';
import { resolve } from '../../../engine/scope.ts';
import { type Result, SKIPPED, Status } from '../../../engine/status.ts';
import { type BuiltInPort, builtInPort, optional, output, required } from '../ports.ts';
import { isInRelease } from '../release.ts';
import { stateOf } from '../run/entries.ts';
import { readAs } from '../run/node-ports.ts';
import { IDLE, type Rules, type RunningNode, isOutcome } from '../run/running-node.ts';
import { ScriptError } from '../script/parse.ts';
import { callTask } from './leaves.ts';
import { type BtcppNodeType, family } from './record.ts';
import { findPlace } from './sequences.ts';

const { Running, Succeeded, Failed } = Status;

/** Nav2's controls end by halting themselves, so even a skip leaves them idle. */
function end(node: RunningNode, result: Result): Result {
  node.finish(result);
  node.status = IDLE;
  return result;
}

/** The number in the port that its rules say it `readsAtLoad`. In Humble, an entry that had none then gives the default. */
function loadedNumber({ rules, ports, tree, agent, scope, instance }: RunningNode): number {
  const name = rules.readsAtLoad!;
  const key = ports.key(name);
  if (tree.release !== 'humble' || key === undefined) return ports.get(name);
  const port = builtInPort(instance.type as BtcppNodeType, name)!;
  return Number(
    readAs(port.type, stateOf(agent).atLoad.get(resolve(scope, key)), tree.version) ?? port.default,
  );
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
  readsAtLoad: 'number_of_retries',
  tick(node) {
    const retries = loadedNumber(node);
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

export const WRAP_AROUND: BuiltInPort = {
  ...optional('wrap_around', 'bool', 'Whether the first child follows the last.', 'false'),
  since: 'lyrical',
};

/** Its count is of the failures since the last success. */
const roundRobin: Rules = {
  tick(node) {
    const { length } = node.children;
    const wraps = !isInRelease(WRAP_AROUND, node.tree.release) || node.ports.get<boolean>(WRAP_AROUND.name);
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
  passesOverRunning: true,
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
  ...gate((node) => hasElapsed(node.agent.clock - node.time, 1 / loadedNumber(node))),
  readsAtLoad: 'hz',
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

const STUBBED = 'Nav2, stubbed';

const control = family('Nav2', 'composite');
const decorator = family('Nav2', 'decorator');
const stubbed = family(STUBBED, 'decorator');

/** The stub is a task that has the node type's name. */
function stubWithTask(note: string): BtcppNodeType['standIn'] {
  return (_project, _dialect, { type }) => ({ task: type, note });
}

const POSE = 'geometry_msgs::msg::PoseStamped';
const GOALS = 'nav_msgs::msg::Goals';
const goalPorts: readonly BuiltInPort[] = [
  { ...optional('goal', POSE, 'The destination.'), since: 'jazzy' },
  { ...optional('goals', GOALS, 'The destinations.'), since: 'jazzy' },
];

export const NAV2: readonly BtcppNodeType[] = [
  control('PipelineSequence', {
    description: 'A sequence that keeps ticking its earlier children while a later one runs.',
    icon: 'arrows',
    interrupts: true,
    neverHaltsFirstChild: true,
    rules: pipelineSequence,
  }),
  control('RecoveryNode', {
    description: 'When its first child fails, runs the second to recover, and then tries the first again.',
    synonyms: ['retry'],
    icon: 'retry',
    resumes: 'running',
    children: { min: 2, max: 2 },
    childRoles: ['try', 'recover'],
    ports: [optional('number_of_retries', 'int', 'How many times it recovers before it fails.', '1')],
    passesSkip: ([first]) => first!,
    idleAfterSkip: true,
    rules: recoveryNode,
  }),
  control('RoundRobin', {
    description: 'Tries its children in turn until one succeeds, and begins its next run with the one after.',
    icon: 'repeat',
    resumes: 'always',
    ports: [WRAP_AROUND],
    idleAfterSkip: true,
    rules: roundRobin,
  }),
  control('NonblockingSequence', {
    description: 'Ticks all of its children every time, until one fails or all succeed.',
    since: 'lyrical',
    icon: 'parallel',
    passesSkip: () => false,
    rules: nonblockingSequence,
  }),
  control('PersistentSequence', {
    description: 'A sequence that keeps its place in a blackboard entry.',
    since: 'lyrical',
    icon: 'arrow',
    resumes: 'always',
    ports: [
      {
        ...required('current_child_idx', 'int', 'The {key} that holds its place, from 0.'),
        direction: 'inout',
      },
    ],
    passesSkip: () => false,
    rules: persistentSequence,
  }),
  decorator('RateController', {
    description: 'Starts its child again only at a given rate. It throttles under a PipelineSequence.',
    synonyms: ['throttle', 'frequency', 'replan'],
    icon: 'timer',
    ownReason: 'its child was not yet due',
    ports: [optional('hz', 'double', 'Runs a second.', '10.0')],
    rules: rateController,
  }),
  decorator('SingleTrigger', {
    description: 'Lets its child run to one result, and then fails until it is reset.',
    icon: 'flag',
    ownReason: 'its child had already run',
    rules: singleTrigger,
  }),
  stubbed('DistanceController', {
    description: 'Starts its child again each time that the robot has moved a distance.',
    icon: 'waypoint',
    ownReason: 'its stub said that the robot had not moved far enough',
    standIn: stubWithTask('The robot has moved far enough whenever its stub succeeds.'),
    ports: [
      optional('distance', 'double', 'Metres.', '1.0'),
      optional('global_frame', 'string', 'The frame to measure in.'),
      optional('robot_base_frame', 'string', "The robot's own frame."),
    ],
    rules: stubbedGate,
  }),
  stubbed('SpeedController', {
    description: "Starts its child again at a rate that follows the robot's speed.",
    icon: 'timer',
    ownReason: 'its stub said that its child was not yet due',
    standIn: stubWithTask('Its child is due whenever its stub succeeds.'),
    ports: [
      optional('min_rate', 'double', 'Runs a second at min_speed.', '0.1'),
      optional('max_rate', 'double', 'Runs a second at max_speed.', '1.0'),
      optional('min_speed', 'double', 'Metres a second.', '0.0'),
      optional('max_speed', 'double', 'Metres a second.', '0.5'),
      ...goalPorts,
    ],
    rules: stubbedGate,
  }),
  stubbed('GoalUpdatedController', {
    description: 'Starts its child again when the goal changes.',
    icon: 'waypoint',
    ownReason: 'its stub said that the goal had not changed',
    standIn: stubWithTask('The goal has changed whenever its stub succeeds.'),
    ports: goalPorts,
    rules: stubbedGate,
  }),
  stubbed('GoalUpdater', {
    description: 'Writes the newest goal to its output, and runs its child.',
    icon: 'waypoint',
    standIn: () => ({ note: 'No new goal ever arrives, so it copies its inputs to its outputs.' }),
    ports: [
      optional('input_goal', POSE, 'The original destination.'),
      { ...optional('input_goals', GOALS, 'The original destinations.'), since: 'kilted' },
      output('output_goal', POSE, 'The newest destination.'),
      { ...output('output_goals', GOALS, 'The newest destinations.'), since: 'kilted' },
    ],
    rules: goalUpdater,
  }),
  stubbed('PathLongerOnApproach', {
    description:
      'Runs its child when a new path near the goal is much longer than the old, and otherwise succeeds.',
    icon: 'map',
    ownReason: 'its stub said that the path had not grown',
    standIn: stubWithTask('The path has grown, and its child runs, whenever its stub fails.'),
    ports: [
      optional('path', 'nav_msgs::msg::Path', 'The planned path.'),
      optional('prox_len', 'double', 'How near the goal it applies, in metres.', '3.0'),
      optional('length_factor', 'double', 'How many times longer the new path must be.', '2.0'),
    ],
    rules: {
      tick: (node) => (node.child.isRunning || askStub(node) === Failed ? node.child.tick() : Succeeded),
    },
  }),
  control('PauseResumeController', {
    description: 'Runs the branch that its pause and resume services choose.',
    since: 'lyrical',
    group: STUBBED,
    icon: 'pause',
    children: { min: 1, max: 4 },
    childRoles: ['resumed', 'paused', 'on pause', 'on resume'],
    standIn: () => ({ note: 'Nothing ever pauses it, so it runs its first child.' }),
    ports: [
      optional('pause_service_name', 'string', 'The service that pauses it.'),
      optional('resume_service_name', 'string', 'The service that resumes it.'),
    ],
    rules: {
      tick(node) {
        const result = node.child.tick();
        return result === Running ? Running : node.finish(result);
      },
    },
  }),
];
