// Ticks 1,000 agents under one case, for ../live.ts. Each message is answered with the nanoseconds of one agent's tick.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { Status, compile } from 'tickwood';
import { connect } from 'tickwood/live';
import { type WebSocket, WebSocketServer } from 'ws';
import { cpuTime } from '../meters.ts';
import { type Actor, createActor, tasksGiving } from '../ticks/tasks.ts';
import { CASES, type CaseName, TREES } from './cases.ts';

const AGENTS = 1000;
const WARM_UP_MS = 300;
const ROUND_MS = 50;

const [name, tree] = process.argv.slice(2) as [CaseName, keyof typeof TREES];
const tasks = tasksGiving<Status>(Status.Succeeded, Status.Failed, Status.Running);
const json = { ...TREES[tree], blackboard: ['alarm', 'a', 'b'].map((key) => ({ key, value: 0 })) };
const program = compile<Actor>(json, tasks);
const agents = Array.from({ length: AGENTS }, (_, seed) => program.spawn(createActor(seed)));

const messages = CASES[name];
if (messages) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  connect(program, { port: (server.address() as AddressInfo).port });
  const [game] = (await once(server, 'connection')) as [WebSocket];
  game.on('message', (data: Buffer) => {
    if (data.toString() === '{"type":"held"}') throw new Error('The trees were held, so no tick was timed.');
  });
  for (const message of messages) game.send(JSON.stringify(message));
  game.ping();
  await once(game, 'pong');
}

function timeFrames(count: number): number {
  return cpuTime(() => {
    for (let frame = 0; frame < count; frame++) for (const agent of agents) agent.tick(1 / 60);
  });
}

let frames = 1;
while (timeFrames(frames) < WARM_UP_MS) frames *= 2;
frames = Math.ceil((frames * ROUND_MS) / timeFrames(frames));

process.on('message', () => process.send!((timeFrames(frames) * 1e6) / frames / AGENTS));
process.on('disconnect', () => process.exit());
process.send!(0);
