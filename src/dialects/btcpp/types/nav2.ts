import { type BtcppNodeType, family, optional, output, required } from './record.ts';

const STUBBED = 'Nav2, stubbed';

const control = family('Nav2', 'composite');
const decorator = family('Nav2', 'decorator');
const stubbed = family(STUBBED, 'decorator');

const POSE = 'geometry_msgs::msg::PoseStamped';
const GOALS = 'nav_msgs::msg::Goals';
const goalPorts = [optional('goal', POSE, 'The destination.'), optional('goals', GOALS, 'The destinations.')];

export const NAV2_TYPES: readonly BtcppNodeType[] = [
  control('PipelineSequence', {
    description: 'A sequence that keeps ticking its earlier children while a later one runs.',
    icon: 'arrows',
  }),
  control('RecoveryNode', {
    description: 'When its first child fails, runs the second to recover, and then tries the first again.',
    synonyms: ['retry'],
    icon: 'retry',
    resumes: 'running',
    children: { min: 2, max: 2 },
    childRoles: ['try', 'recover'],
    ports: [optional('number_of_retries', 'int', 'How many times it recovers before it fails.', '1')],
  }),
  control('RoundRobin', {
    description: 'Tries its children in turn until one succeeds, and begins its next run with the one after.',
    icon: 'repeat',
    resumes: 'always',
    ports: [optional('wrap_around', 'bool', 'Whether the first child follows the last.', 'false')],
  }),
  control('NonblockingSequence', {
    description: 'Ticks all of its children every time, until one fails or all succeed.',
    icon: 'parallel',
  }),
  control('PersistentSequence', {
    description: 'A sequence that keeps its place in a blackboard entry.',
    icon: 'arrow',
    resumes: 'always',
    ports: [
      {
        ...required('current_child_idx', 'int', 'The {key} that holds its place, from 0.'),
        direction: 'inout',
      },
    ],
  }),
  decorator('RateController', {
    description: 'Starts its child again only at a given rate. It throttles under a PipelineSequence.',
    synonyms: ['throttle', 'frequency', 'replan'],
    icon: 'timer',
    ownReason: 'its child was not yet due',
    ports: [optional('hz', 'double', 'Runs a second.', '10.0')],
  }),
  decorator('SingleTrigger', {
    description: 'Lets its child run to one result, and then fails until it is reset.',
    icon: 'flag',
    ownReason: 'its child had already run',
  }),
  stubbed('DistanceController', {
    description: 'Starts its child again each time that the robot has moved a distance.',
    icon: 'waypoint',
    ownReason: 'its stub said that the robot had not moved far enough',
    stub: { note: 'The robot has moved far enough whenever its stub succeeds.', asksTask: true },
    ports: [
      optional('distance', 'double', 'Metres.', '1.0'),
      optional('global_frame', 'string', 'The frame to measure in.'),
      optional('robot_base_frame', 'string', "The robot's own frame."),
    ],
  }),
  stubbed('SpeedController', {
    description: "Starts its child again at a rate that follows the robot's speed.",
    icon: 'timer',
    ownReason: 'its stub said that its child was not yet due',
    stub: { note: 'Its child is due whenever its stub succeeds.', asksTask: true },
    ports: [
      optional('min_rate', 'double', 'Runs a second at min_speed.', '0.1'),
      optional('max_rate', 'double', 'Runs a second at max_speed.', '1.0'),
      optional('min_speed', 'double', 'Metres a second.', '0.0'),
      optional('max_speed', 'double', 'Metres a second.', '0.5'),
      ...goalPorts,
    ],
  }),
  stubbed('GoalUpdatedController', {
    description: 'Starts its child again when the goal changes.',
    icon: 'waypoint',
    ownReason: 'its stub said that the goal had not changed',
    stub: { note: 'The goal has changed whenever its stub succeeds.', asksTask: true },
    ports: goalPorts,
  }),
  stubbed('GoalUpdater', {
    description: 'Writes the newest goal to its output, and runs its child.',
    icon: 'waypoint',
    stub: { note: 'No new goal ever arrives, so it copies its inputs to its outputs.' },
    ports: [
      optional('input_goal', POSE, 'The original destination.'),
      optional('input_goals', GOALS, 'The original destinations.'),
      output('output_goal', POSE, 'The newest destination.'),
      output('output_goals', GOALS, 'The newest destinations.'),
    ],
  }),
  stubbed('PathLongerOnApproach', {
    description:
      'Runs its child when a new path near the goal is much longer than the old, and otherwise succeeds.',
    icon: 'map',
    ownReason: 'its stub said that the path had not grown',
    stub: { note: 'The path has grown, and its child runs, whenever its stub fails.', asksTask: true },
    ports: [
      optional('path', 'nav_msgs::msg::Path', 'The planned path.'),
      optional('prox_len', 'double', 'How near the goal it applies, in metres.', '3.0'),
      optional('length_factor', 'double', 'How many times longer the new path must be.', '2.0'),
    ],
  }),
  control('PauseResumeController', {
    description: 'Runs the branch that its pause and resume services choose.',
    group: STUBBED,
    icon: 'pause',
    children: { min: 1, max: 4 },
    childRoles: ['resumed', 'paused', 'on pause', 'on resume'],
    stub: { note: 'Nothing ever pauses it, so it runs its first child.' },
    ports: [
      optional('pause_service_name', 'string', 'The service that pauses it.'),
      optional('resume_service_name', 'string', 'The service that resumes it.'),
    ],
  }),
];
