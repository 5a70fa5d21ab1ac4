// Follows a mock robot of 1,000 nodes, which ticks 100 times a second, through the bridge and the hub.
import { setTimeout as sleep } from 'node:timers/promises';
import * as zeromq from 'zeromq';
import { Bridge } from '../src/cli/robot/bridge.ts';
import { MockRobot } from '../src/cli/robot/testing/mock-robot.ts';
import { Hub } from '../src/live/hub.ts';
import type { MessageToEditor } from '../src/live/protocol.ts';
import type { Figure } from './report.ts';

const [NODES, LEAVES_A_TICK, TICKS, TICK_MS] = [1000, 100, 300, 10];

export async function measure(): Promise<Figure[]> {
  const uids = Array.from({ length: NODES - 1 }, (_, at) => at + 2);
  const leaves = uids.map((uid) => `<AlwaysSuccess name="AlwaysSuccess" _uid="${uid}"/>`).join('');
  const robot = await new MockRobot(
    `<root BTCPP_format="4"><BehaviorTree ID="Wide" _fullpath=""><Sequence name="Sequence" _uid="1">${leaves}</Sequence></BehaviorTree></root>`,
  ).listen();
  const hub = new Hub();
  let [agent, starts, heard] = [undefined as string | undefined, 0, 0];
  const send = (message: MessageToEditor): void => {
    if (message.type === 'games') agent = message.games[0]?.agents[0]?.id;
    if (message.type === 'watching') starts++;
    if (message.type === 'changes') heard += message.changes.length;
  };
  const editor = hub.addEditor({ send, backlog: () => 0, close() {} });
  const address = { host: '127.0.0.1', port: robot.port };
  const bridge = new Bridge(hub, { zeromq, address, mayControl: false, tell() {} });
  while (!agent) await sleep(TICK_MS);
  editor.receive(JSON.stringify({ type: 'attach', game: '1' }));
  editor.receive(JSON.stringify({ type: 'watch', agent }));
  while (starts === 0) await sleep(TICK_MS);
  const tick = uids
    .slice(0, LEAVES_A_TICK)
    .map((uid) => `${uid}S ${uid}I`)
    .join(' ');
  const began = performance.now();
  for (let count = 1; count <= TICKS; count++) {
    robot.change(tick);
    await sleep(Math.max(0, began + count * TICK_MS - performance.now()));
  }
  await sleep(100);
  await bridge.stop();
  robot.close();
  const share = (100 * heard) / (2 * LEAVES_A_TICK * TICKS);
  return [
    {
      what: '1,000 nodes, 20,000 changes a second: changes passed on',
      value: share,
      unit: '%',
      target: { atLeast: 100 },
    },
  ];
}
