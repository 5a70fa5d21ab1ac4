import type { Agent } from '../../../engine/agent.ts';
import { hasElapsed } from '../../../engine/clock.ts';
import {
  type Input,
  buttonControl,
  isButtonControl,
  isMouseControl,
  mouseControl,
} from '../../../engine/input.ts';
import type { BuildContext, NodeLogic, RunnableNodeType, Tick } from '../../../engine/node-logic.ts';
import { Failed, Running, type Status, Succeeded } from '../../../engine/status.ts';
import { type Argument, keyOf, valueOf } from '../../../model/argument.ts';
import type { Parameter } from '../../../model/node-type.ts';
import { onlySucceeds } from './endings.ts';
import { keyNameFault } from './key-names.ts';
import { LEAF, begin, checkingKeys, conclude, numberAt, runTimer, seconds, text, textAt } from './parts.ts';
import { type EditorFields, type NodeRules, withEditorFields } from './record.ts';
import { holdKeyKey } from './state-keys.ts';

interface Device {
  readonly name: string;
  readonly parameter: Parameter;
  readonly control: (value: unknown) => string;
}

const KEY = text('key', 'Space');

const DEVICES: readonly Device[] = [
  { name: 'Key', parameter: KEY, control: String },
  {
    name: 'MouseButton',
    parameter: { name: 'button', kinds: ['int', 'key'], initial: { int: 0 } },
    control: (button) => mouseControl(button as number),
  },
  {
    name: 'Button',
    parameter: text('button', 'Jump'),
    control: (name) => buttonControl(name as string),
  },
];

function inputNode(
  title: string,
  rest: Pick<NodeRules, 'parameters' | 'build'> & Partial<NodeRules>,
): NodeRules {
  const type = title.charAt(0).toLowerCase() + title.slice(1);
  return { type, title, role: 'action', children: LEAF, ...rest };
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
    const { index } = context.instance;
    const name = textAt(context, 0);
    return {
      tick: checkingControl(context, (agent) => {
        const controls = agent.input[state];
        const seen = controls.size > 0 && controls.has(device.control(name(agent)));
        begin(agent, index);
        return conclude(agent, index, seen ? Succeeded : otherwise);
      }),
    };
  };
}

function deviceNodes(device: Device): NodeRules[] {
  const parameters = [device.parameter];
  const is = (suffix: string, state: keyof Input): NodeRules =>
    inputNode(`Is${device.name}${suffix}`, {
      role: 'condition',
      parameters,
      build: watching(device, state, Failed),
    });
  const wait = (suffix: string, state: keyof Input): NodeRules =>
    inputNode(`Wait${device.name}${suffix}`, { parameters, build: watching(device, state, Running) });
  return [is('Down', 'down'), is('Up', 'up'), is('Pressed', 'held'), wait('Down', 'down'), wait('Up', 'up')];
}

function hasControl(controls: ReadonlySet<string>, matches: (control: string) => boolean): boolean {
  for (const control of controls) if (matches(control)) return true;
  return false;
}

const isPhysical = (control: string): boolean => !isButtonControl(control);

/** Runs on its first tick whatever happens, and from then on gives what `decide` says. */
function afterFirstTick(context: BuildContext, decide: (agent: Agent) => Status): NodeLogic {
  const { index } = context.instance;
  return {
    tick: checkingControl(context, (agent) =>
      begin(agent, index) ? Running : conclude(agent, index, decide(agent)),
    ),
  };
}

function nextKey(context: BuildContext): NodeLogic {
  const key = textAt(context, 0);
  return afterFirstTick(context, (agent) => {
    const { down, held } = agent.input;
    if (!hasControl(down, isPhysical) || hasControl(held, isMouseControl)) return Running;
    return down.has(key(agent)) ? Succeeded : Failed;
  });
}

const KEY_IS_DOWN = 2;

function holdKey(context: BuildContext): NodeLogic {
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

export const INPUT_RULES: readonly NodeRules[] = [
  ...DEVICES.flatMap(deviceNodes),
  inputNode('WaitAnyKeyDown', {
    parameters: [],
    build: (context) =>
      afterFirstTick(context, ({ input }) => (hasControl(input.down, isPhysical) ? Succeeded : Running)),
  }),
  inputNode('IsNextKeyDown', { parameters: [KEY], build: nextKey }),
  inputNode('HoldKey', { parameters: [KEY, seconds('duration', 1)], slots: 1, build: holdKey }),
];

function inputFields(): Record<string, EditorFields> {
  const icon = 'keyboard';
  const waiting = { icon, waits: true, endings: onlySucceeds } as const;
  const controlsOf = ({ control }: Device, [argument]: readonly Argument[]): string[] =>
    argument === undefined || keyOf(argument) !== undefined ? [] : [control(valueOf(argument))];
  const keyboard = DEVICES[0]!;
  const anyKey: EditorFields['facts'] = (args) => ({
    controls: [...new Set([...controlsOf(keyboard, args), 'Space', 'Return'])].slice(0, args.length + 1),
    readsAllControls: true,
  });
  const ofDevice = (device: Device, noun: string): Record<string, EditorFields> => {
    const { name } = device;
    const facts: EditorFields['facts'] = (args) => ({ controls: controlsOf(device, args) });
    return {
      [`is${name}Down`]: { description: `Succeeds if the ${noun} went down in this tick.`, icon, facts },
      [`is${name}Up`]: { description: `Succeeds if the ${noun} went up in this tick.`, icon, facts },
      [`is${name}Pressed`]: {
        description: `Succeeds if the ${noun} is held.`,
        icon,
        facts,
        testsState: true,
      },
      [`wait${name}Down`]: { description: `Runs until the ${noun} goes down.`, facts, ...waiting },
      [`wait${name}Up`]: { description: `Runs until the ${noun} goes up.`, facts, ...waiting },
    };
  };
  return {
    ...ofDevice(keyboard, 'key'),
    ...ofDevice(DEVICES[1]!, 'mouse button'),
    ...ofDevice(DEVICES[2]!, 'named button'),
    waitAnyKeyDown: {
      facts: anyKey,
      description: 'From its second tick on, runs until any key or mouse button goes down.',
      ...waiting,
    },
    isNextKeyDown: {
      facts: anyKey,
      description: 'From its second tick on, waits for a key press, and succeeds if it is this key.',
      icon,
      waits: true,
    },
    holdKey: {
      stateKey: holdKeyKey,
      facts: (args) => ({ controls: controlsOf(keyboard, args) }),
      description: 'Waits for the key to go down and up, and succeeds if it was held long enough.',
      icon,
      waits: true,
    },
  };
}

export const INPUT_NODES = /* @__PURE__ */ withEditorFields(
  INPUT_RULES,
  'Input',
  /* @__PURE__ */ inputFields(),
);
