import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { unzipSync } from 'fflate';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { zipAddon } from '../../src/app/live/addon-zip.ts';
import { beehave } from '../../src/dialects/beehave/dialect.ts';
import { loadDialects } from '../../src/dialects/loader.ts';
import { openFiles } from '../../src/files/open.ts';
import { LiveRecorder, liveSetup } from '../../src/live/live-recorder.ts';
import { overlayOn } from '../../src/live/numbering.ts';
import {
  type GameMessage,
  type MessageToGame,
  fromGameSchema,
  parseMessage,
} from '../../src/live/protocol.ts';
import { GODOT, godot } from './testing/godot.ts';

type Message<Type> = Extract<GameMessage, { type: Type }>;

const GAME = new URL('beehave-game/', import.meta.url);
const scratch = mkdtempSync(join(tmpdir(), 'tickwood-beehave-'));
const keep = join(scratch, 'keep');

/** Does what the Live tab says to do. */
function install(folder: string) {
  for (const [path, bytes] of Object.entries(unzipSync(zipAddon()))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  appendFileSync(
    join(folder, 'project.godot'),
    '\n[autoload]\nTickwoodBeehave="*res://addons/tickwood/beehave/autoload.gd"\n',
  );
  godot(['--headless', '--path', folder, '--import']);
}

beforeAll(() => {
  cpSync(GAME, keep, { recursive: true });
  install(keep);
});
afterAll(() => rmSync(scratch, { recursive: true }));

/** Stands in for the server. The test fails on any error that Godot prints. */
async function play(folder = keep, ...args: string[]) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const all: GameMessage[] = [];
  let [taken, errors] = [0, ''];
  server.on('connection', (socket) =>
    socket.on('message', (data: Buffer) => {
      const message = parseMessage(fromGameSchema, data.toString());
      if (message instanceof Error) errors += message.message;
      else all.push(message);
    }),
  );
  const { port } = server.address() as AddressInfo;
  writeFileSync(join(folder, 'override.cfg'), `[tickwood]\nlive_port=${port}\n`);
  const game = spawn(GODOT, ['--headless', '--path', folder, ...args], {
    env: { ...process.env, XDG_DATA_HOME: scratch },
  });
  game.stderr.on('data', (data: Buffer) => (errors += data.toString()));
  onTestFinished(async () => {
    if (game.kill('SIGKILL')) await once(game, 'exit');
    server.close();
    expect(errors).toBe('');
  });
  const send = (...messages: MessageToGame[]) =>
    messages.forEach((message) => [...server.clients][0]!.send(JSON.stringify(message)));
  /** The next message of that type. */
  const next = async <Type extends GameMessage['type']>(type: Type) => {
    const position = () => all.findIndex((message, at) => at >= taken && message.type === type);
    await expect.poll(() => errors || position() >= 0).toBe(true);
    taken = position() + 1;
    return all[taken - 1] as Message<Type>;
  };
  /** The events from now until the game holds. */
  const untilHeld = async (...messages: MessageToGame[]) => {
    const from = taken;
    send(...messages);
    await next('held');
    return all.slice(from, taken).flatMap((message) => (message.type === 'events' ? message.events : []));
  };
  const { agents } = await next('agents');
  const accountOf = (name: string) => {
    const { program } = agents.find((agent) => agent.name === name)!;
    const sent = all.findLast((one) => one.type === 'program' && one.program === program);
    return beehave.readRunning!((sent as Message<'program'>).project, 'Keep').project;
  };
  const watch = (name: string) => {
    send({ type: 'watch', agent: agents.find((agent) => agent.name === name)!.id });
    return next('watching');
  };
  return { all, agents, send, next, untilHeld, accountOf, watch };
}

test('trees are listed as they come and go, and those alike share a program', async () => {
  const { all, agents, send, next, watch } = await play();
  expect(all[0]).toMatchObject({ type: 'hello', name: 'Keep (beehave)' });
  expect(agents.map(({ name, program }) => `${name} ${program}`).join()).toBe(
    'Ann 1,Bob 1,Captain 2,Cook 3,Smith 4',
  );
  send({ type: 'survey', on: true });
  await expect
    .poll(() => all.findLast(({ type }) => type === 'doing'))
    .toMatchObject({ activities: [{ tasks: ['patrol'], running: true, agents: ['1', '2', '3', '4', '5'] }] });
  await watch('Ann');
  send({ type: 'set', key: 'order', value: 'hire' });
  expect((await next('agents')).agents.at(-1)).toMatchObject({ name: 'Recruit', program: '1' });
  send({ type: 'set', key: 'order', value: 'dismiss' });
  expect((await next('agents')).agents).toEqual(agents);
  send({ type: 'set', key: 'order', value: 'hire_twin' });
  expect((await next('agents')).agents.at(-1)!.name).toMatch(/^guard@\d+$/);
});

test('a tree is held, stepped, set and stopped, and its nodes keep their state', async () => {
  const { send, untilHeld, watch } = await play();
  await watch('Bob');
  await untilHeld({ type: 'step' });
  const held = await watch('Ann');
  expect(held.running).toEqual([0, 1, 5, 7]);
  const { count, ...others } = Object.fromEntries(held.blackboard);
  expect(others).toEqual({ facts: ['Routine', 1, true] });
  await new Promise((resolve) => setTimeout(resolve, 200));
  expect((await untilHeld({ type: 'step' })).map((event) => event.join(' ')).join()).toBe(
    `resume 0,resume 1,start 2,start 3,F 3,F 2,resume 5,start 6,write 6 count ${Number(count) + 2},S 6,resume 7,R 7,R 5,R 1,R 0`,
  );
  send({ type: 'set', key: 'count', value: -100 });
  send({ type: 'stops', stops: [{ node: 6, on: 'success', condition: 'count > -95', skip: 1 }] });
  const writes = (await untilHeld({ type: 'resume' })).filter(([kind]) => kind === 'write');
  expect([writes[0], writes.at(-1)]).toEqual([
    ['write', -2, 'count', -100],
    ['write', 6, 'count', -92],
  ]);
  send(
    { type: 'stops', stops: [{ node: 7, on: 'halt', skip: 0 }] },
    { type: 'set', key: 'alarm', value: true },
  );
  expect((await untilHeld({ type: 'resume' })).slice(-4)).toEqual([
    ['halt', 5, 1],
    ['halt', 7, 1],
    ['R', 1],
    ['R', 0],
  ]);
});

test('a step moves the trees after the watched one too', async () => {
  const { untilHeld, watch } = await play();
  const countOfBob = async () => Number(Object.fromEntries((await watch('Bob')).blackboard).count);
  await watch('Ann');
  await untilHeld({ type: 'step' });
  const before = await countOfBob();
  await watch('Ann');
  await untilHeld({ type: 'step' });
  expect(await countOfBob()).toBe(before + 2);
});

test('the account fits the scenes: instanced, inherited, with a composite and an embedded script of their own', async () => {
  const { accountOf } = await play();
  const names = readdirSync(GAME).filter((name) => /\.(gd|tscn)$/.test(name));
  const files = names.map((name) => ({ name, text: readFileSync(new URL(name, GAME), 'utf8') }));
  const own = openFiles(files, await loadDialects(['beehave'])).document.project;
  const entries = ['Ann', 'Captain', 'Cook'].map((name) => overlayOn(own)(accountOf(name))?.project.entry);
  expect(entries).toEqual(['guard', 'captain', 'keep/Cook/BeehaveTree']);
  const kinds = ({ tasks }: typeof own) => tasks.map(({ name, kind }) => `${name} ${kind}`);
  expect(kinds(own)).toEqual(expect.arrayContaining(kinds(accountOf('Captain'))));
});

test.each([
  ['Cook', 2, true],
  ['Smith', 1, false],
])(
  '%s has a node that cannot be watched, and the run below it is recorded',
  async (name, hidden, canHold) => {
    const { next, accountOf, watch } = await play();
    const start = await watch(name);
    expect([start.unwatched, start.can!.includes('hold')]).toEqual([[hidden], canHold]);
    const recorder = new LiveRecorder(liveSetup(accountOf(name), beehave, name, start.unwatched), start);
    recorder.add(await next('events'));
    const tick = await next('events');
    recorder.add(tick);
    expect(tick.events).toContainEqual(['R', hidden + 1]);
    expect(tick.events.map(([, node]) => node)).not.toContain(hidden);
  },
);

test('nodes are added to a running tree, and freed', async () => {
  const { send, next, untilHeld, accountOf, watch } = await play();
  await watch('Ann');
  send({ type: 'set', key: 'order', value: 'grow' });
  expect((await next('watching')).unwatched).toEqual([]);
  expect(accountOf('Ann').trees[0]!.root!.children[0]!.children[1]!.children).toHaveLength(3);
  expect(await untilHeld({ type: 'step' })).toContainEqual(['F', 7]);
  send({ type: 'set', key: 'order', value: 'shrink' }, { type: 'resume' });
  await next('watching');
  expect(accountOf('Ann').trees[0]!.root!.children[0]!.children[1]!.children).toHaveLength(2);
});

test('scripts that no subclass could extend are left alone, and a subclass follows a reload', async () => {
  const leaf = 'extends "res://addons/beehave/nodes/leaves/action.gd"\n';
  const tick = 'func tick(_actor: Node, board: Blackboard) -> int:\n';
  const scripts = {
    needs: `${leaf}func _init(_given: int) -> void:\n\tpass\n`,
    waits: `${leaf}${tick}\tif board == null:\n\n\t\tif name == "#": await ready\n\treturn 0\n`,
    edited: `${leaf}${tick}\treturn 0\n`,
    odd: `extends SceneTree
class Inner ${leaf.trim()}:
	pass
func _initialize() -> void:
	var tree: Node = load("res://addons/beehave/nodes/beehave_tree.gd").new()
	tree.name = "BeehaveTree"
	var top: Node = load("res://in_turn.gd").new()
	var edited: GDScript = load("res://edited.gd")
	for node: Node in [edited.new(), load("res://needs.gd").new(1), Inner.new(), load("res://patrol.gd").new(), load("res://waits.gd").new()]:
		top.add_child(node)
	tree.add_child(top)
	root.add_child(tree)
	await process_frame
	edited.source_code = edited.source_code.replace("return 0", "board.set_value('added', added)\\n\\treturn 0") + "var added := 1"
	edited.reload(true)
	root.get_node("TickwoodBeehave/TickwoodBeehaveLink")._subclasses.follow_reloads()
	var late: Node = edited.new()
	late.added = 5
	top.get_child(0).add_sibling(late)
`,
  };
  for (const [name, text] of Object.entries(scripts)) writeFileSync(join(keep, `${name}.gd`), text);
  const { untilHeld, watch } = await play(keep, '-s', 'res://odd.gd');
  await watch('root');
  await untilHeld({ type: 'step' });
  expect(await watch('root')).toMatchObject({ unwatched: [5, 7], blackboard: [['added', 5]] });
});

/** What the script prints. The test fails on any error that Godot prints. */
async function printedBy(script: string, ...args: string[]) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  // A project may treat these as errors.
  const strict = ['unsafe_method_access', 'unsafe_call_argument', 'return_value_discarded', 'missing_await'];
  const settings = strict.map((name) => `gdscript/warnings/${name}=2\n`).join('');
  writeFileSync(join(keep, 'override.cfg'), `[tickwood]\nlive_port=${port}\n[debug]\n${settings}`);
  const path = `res://addons/checks/${script}.gd`;
  const { stdout, stderr } = spawnSync(GODOT, ['--headless', '--path', keep, '-s', path, '--', ...args], {
    encoding: 'utf8',
    env: { ...process.env, XDG_DATA_HOME: scratch },
    timeout: 60_000,
  });
  expect(stderr).toBe('');
  return stdout.trim().split('\n').slice(2);
}

test('a game does the same with the autoload as without', async () => {
  const printed = await printedBy('sameness');
  expect(printed.filter((line) => !line.startsWith('Unwatched'))).toEqual(
    await printedBy('sameness', 'without'),
  );
  expect(printed.filter((line) => line.startsWith('Unwatched'))).toEqual(
    ['[]', '[2, 4]', '[]', '[1]', '[]'].map((indexes) => `Unwatched ${indexes}`),
  );
});

test('a value that the editor sets keeps the game’s types', async () => {
  expect((await printedBy('set_values')).join('').replaceAll(' ', '').split(';')).toEqual([
    'Array[int]([4,5])',
    'Array[Vector2]([Vector2(0,0),Vector2(3,4)])',
    'PackedInt32Array(7)',
    '["text"]',
    '&"angry"',
    '{1:2,"at":Vector2i(5,0)}',
    '',
  ]);
});

test('the add-on’s own agents work beside the autoload', async () => {
  const tree = {
    format: 'tickwood',
    version: 1,
    trees: [{ name: 'Root', root: { type: 'set', args: ['x', '1'] } }],
  };
  writeFileSync(join(keep, 'own.tickwood.json'), JSON.stringify(tree));
  writeFileSync(
    join(keep, 'both.gd'),
    `extends SceneTree
func _initialize() -> void:
	var agent := TickwoodAgent.new()
	agent.file = "res://own.tickwood.json"
	agent.live_port = ProjectSettings.get_setting("tickwood/live_port")
	agent.live_link = true
	var scene: Node = load("res://keep.tscn").instantiate()
	scene.add_child(agent)
	root.add_child(scene)
`,
  );
  const { all } = await play(keep, '-s', 'res://both.gd');
  const counts = () => all.flatMap((message) => (message.type === 'agents' ? message.agents.length : []));
  await expect.poll(() => counts().toSorted((one, other) => one - other)).toEqual([1, 5]);
});

test('the download works in a project without beehave', async () => {
  const folder = join(scratch, 'empty');
  mkdirSync(folder);
  writeFileSync(join(folder, 'project.godot'), 'config_version=5\n');
  writeFileSync(join(folder, 'main.tscn'), '[gd_scene format=3]\n[node name="Main" type="Node"]\n');
  install(folder);
  expect((await play(folder, 'res://main.tscn')).agents).toEqual([]);
});
