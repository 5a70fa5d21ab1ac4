import type { Agent } from '../../../engine/agent.ts';
import type { Behaviour, BuildContext, RunnableNodeType, Tick } from '../../../engine/behaviour.ts';
import { hasElapsed } from '../../../engine/clock.ts';
import {
  type Input,
  buttonControl,
  isButtonControl,
  isMouseControl,
  mouseControl,
} from '../../../engine/input.ts';
import { Status } from '../../../engine/status.ts';
import type { Parameter } from '../../../model/node-type.ts';
import { keyNameFault } from './key-names.ts';
import { LEAF, begin, checkingKeys, conclude, numberAt, runTimer, seconds, text, textAt } from './parts.ts';

const { Running, Succeeded, Failed } = Status;

interface Device {
  readonly name: string;
  readonly noun: string;
  readonly parameter: Parameter;
  readonly control: (value: unknown) => string;
}

const KEY = text('key', 'Space');

const DEVICES: readonly Device[] = [
  { name: 'Key', noun: 'key', parameter: KEY, control: String },
  {
    name: 'MouseButton',
    noun: 'mouse button',
    parameter: { name: 'button', kinds: ['int', 'key'], initial: { int: 0 } },
    control: (button) => mouseControl(button as number),
  },
  {
    name: 'Button',
    noun: 'named button',
    parameter: text('button', 'Jump'),
    control: (name) => buttonControl(name as string),
  },
];

function inputNode(
  title: string,
  description: string,
  rest: Pick<RunnableNodeType, 'parameters' | 'build'> & Partial<RunnableNodeType>,
): RunnableNodeType {
  const type = title.charAt(0).toLowerCase() + title.slice(1);
  return {
    type,
    title,
    description,
    group: 'Input',
    role: 'action',
    icon: 'keyboard',
    children: LEAF,
    ...rest,
  };
}

/** As `checkingKeys`, and also fails the node, with an error, while it names a key that no keyboard has. */
function checkingControl(context: BuildContext, tick: Tick): Tick {
  const { index, type } = context.instance;
  if (type.parameters[0] !== KEY) return checkingKeys(context, tick);
  const key = textAt(context, 0);
  return checkingKeys(context, (agent) => {
    const fault = keyNameFault(key(agent));
    return fault === undefined ? tick(agent) : agent.fault(index, fault);
  });
}

/** Succeeds if the control is in that state, and gives `otherwise` if not. */
function watching(device: Device, state: keyof Input, otherwise: Status): RunnableNodeType['build'] {
  return (context) => {
    const { index, args } = context.instance;
    return {
      tick: checkingControl(context, (agent) => {
        const controls = agent.input[state];
        const seen = controls.size > 0 && controls.has(device.control(agent.read(args[0]!)));
        begin(agent, index);
        return conclude(agent, index, seen ? Succeeded : otherwise);
      }),
    };
  };
}

function deviceNodes(device: Device): RunnableNodeType[] {
  const parameters = [device.parameter];
  const is = (suffix: string, state: keyof Input, phrase: string): RunnableNodeType =>
    inputNode(`Is${device.name}${suffix}`, `Succeeds if the ${device.noun} ${phrase}.`, {
      role: 'condition',
      parameters,
      build: watching(device, state, Failed),
    });
  const wait = (suffix: string, state: keyof Input): RunnableNodeType =>
    inputNode(`Wait${device.name}${suffix}`, `Runs until the ${device.noun} goes ${state}.`, {
      parameters,
      build: watching(device, state, Running),
    });
  return [
    is('Down', 'down', 'went down in this tick'),
    is('Up', 'up', 'went up in this tick'),
    is('Pressed', 'held', 'is held'),
    wait('Down', 'down'),
    wait('Up', 'up'),
  ];
}

function hasControl(controls: ReadonlySet<string>, matches: (control: string) => boolean): boolean {
  for (const control of controls) if (matches(control)) return true;
  return false;
}

const isPhysical = (control: string): boolean => !isButtonControl(control);

/** Runs on its first tick whatever happens, and from then on gives what `decide` says. */
function afterFirstTick(context: BuildContext, decide: (agent: Agent) => Status): Behaviour {
  const { index } = context.instance;
  return {
    tick: checkingControl(context, (agent) =>
      begin(agent, index) ? Running : conclude(agent, index, decide(agent)),
    ),
  };
}

function nextKey(context: BuildContext): Behaviour {
  const key = textAt(context, 0);
  return afterFirstTick(context, (agent) => {
    const { down, held } = agent.input;
    if (!hasControl(down, isPhysical) || hasControl(held, isMouseControl)) return Running;
    return down.has(key(agent)) ? Succeeded : Failed;
  });
}

const KEY_IS_DOWN = 2;

function holdKey(context: BuildContext): Behaviour {
  const { index } = context.instance;
  const [key, duration] = [textAt(context, 0), numberAt(context, 1)];
  return {
    tick: checkingControl(context, (agent) => {
      begin(agent, index);
      const pressed = agent.input.down.has(key(agent));
      if (pressed) agent.progress[agent.base + index] = KEY_IS_DOWN;
      if (agent.progress[agent.base + index] !== KEY_IS_DOWN) return Running;
      const heldFor = runTimer(agent, context.slot, pressed);
      if (!agent.input.up.has(key(agent))) return Running;
      return conclude(agent, index, hasElapsed(heldFor, duration(agent)) ? Succeeded : Failed);
    }),
  };
}

export const INPUT_NODES: readonly RunnableNodeType[] = [
  ...DEVICES.flatMap(deviceNodes),
  inputNode('WaitAnyKeyDown', 'From its second tick on, runs until any key or mouse button goes down.', {
    parameters: [],
    build: (context) =>
      afterFirstTick(context, ({ input }) => (hasControl(input.down, isPhysical) ? Succeeded : Running)),
  }),
  inputNode(
    'IsNextKeyDown',
    'From its second tick on, waits for a key press, and succeeds if it is this key.',
    {
      parameters: [KEY],
      build: nextKey,
    },
  ),
  inputNode('HoldKey', 'Waits for the key to go down and up, and succeeds if it was held long enough.', {
    parameters: [KEY, seconds('duration', 1)],
    slots: 1,
    build: holdKey,
  }),
];
