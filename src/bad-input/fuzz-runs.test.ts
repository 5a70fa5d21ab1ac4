import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'vitest';
import { readRecording } from '../debugger/file/read.ts';
import { writeRecording } from '../debugger/file/write.ts';
import { logUpTo } from '../debugger/log.ts';
import type { Recording } from '../debugger/recording.ts';
import { eventsOfTick } from '../debugger/scan.ts';
import { statisticsUpTo } from '../debugger/statistics.ts';
import { nextNodeStop, stepAround } from '../debugger/stepping.ts';
import { recorded } from '../debugger/testing/debug-run.ts';
import { explanations, pointIn } from '../debugger/testing/histories.ts';
import { mainOf } from '../dialects/btcpp/testing/xml-project.ts';
import { rootOf } from '../dialects/core/testing/rig.ts';
import { DIALECTS, dialectOf } from '../dialects/testing/all.ts';
import { Hub } from '../live/hub.ts';
import { LiveRecorder, liveSetup } from '../live/live-recorder.ts';
import type { MessageToEditor } from '../live/protocol.ts';
import { readProjectJson } from '../model/json/read.ts';
import { writeProjectJson } from '../model/json/write.ts';
import { InputError } from '../model/problem.ts';
import { heroProject } from '../simulation/testing/play.ts';
import { fuzz } from './testing/fuzz.ts';

/** Asks all that the debugger's panels ask, in the middle and at the end of each tick. */
function browse(recording: Recording) {
  for (let tick = recording.start.tick; tick <= recording.lastTick; tick++) {
    for (const cursor of [pointIn(recording, tick, 3), recording.endOf(tick)]) {
      const { id } = recording.frameAt(cursor).setup.agents[0]!;
      eventsOfTick(recording, cursor);
      explanations(recording, cursor);
      statisticsUpTo(recording, cursor, id);
      logUpTo(recording, cursor, 5);
      nextNodeStop(recording, cursor, id);
      for (const way of [1, -1] as const) stepAround(recording, cursor, 'over', way);
    }
  }
}

const PATROL = rootOf('race\n\tsequence\n\t\t@set("n", "1")\n\t\tWait(2)\n\tRunning');
const PROJECTS = [
  PATROL,
  heroProject('Wander'),
  mainOf('<Timeout msec="20"><Sequence><Script code="n := 1"/><Sleep msec="90"/></Sequence></Timeout>'),
];

const recordings = await Promise.all(
  PROJECTS.map(async (project) => {
    const file = await writeRecording(recorded(project, 4).recording);
    return gunzipSync(await file.arrayBuffer()).toString();
  }),
);

fuzz('recording files', recordings, async (text) => {
  let recording: Recording;
  try {
    recording = await readRecording(new File([gzipSync(text)], 'run'), DIALECTS);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.place.file).toBe('run');
    return false;
  }
  browse(recording);
  return true;
});

const tick = (events: string) => `{"type": "events", "dt": 0.1, "events": [${events}]}`;
const GAME = [
  '{"type": "hello", "version": 1, "name": "Game"}',
  JSON.stringify({ type: 'program', program: 'p', project: writeProjectJson(PATROL) }),
  '{"type": "agents", "agents": [{"id": "a", "name": "Orc", "program": "p"}]}',
  '{"type": "watching", "agent": "a", "blackboard": [["n", {"x": 1}]], "running": []}',
  tick(`["start", 0], ["start", 1], ["start", 2], ["write", 2, "n", 1], ["S", 2], ["start", 3],
    ["timer", 3, 2, "ticks", false], ["R", 3], ["R", 1], ["start", 4], ["R", 4], ["R", 0]`),
  '{"type": "events", "events": [["delete", -2, "n"], ["log", -1, "info", "Hi"]]}',
  tick('["resume", 0], ["resume", 1], ["resume", 3], ["S", 3], ["S", 1], ["halt", 4, 0], ["S", 0]'),
  '{"type": "held"}',
  '{"type": "watching", "agent": "a", "blackboard": [], "running": [0, 4]}',
];
const EDITOR = [
  '{"type": "watch", "agent": "a"}',
  '{"type": "stops", "stops": [{"node": 1, "condition": "n > 1", "skip": 0}, {"key": "n", "skip": 2}]}',
  '{"type": "set", "key": "n", "value": [1]}',
];

/** Records what the hub passes on, as the page does. */
function record(messages: readonly MessageToEditor[]) {
  let text = '';
  let recorder: LiveRecorder | undefined;
  for (const message of messages) {
    if (message.type === 'program') text = message.project;
    if (message.type === 'events') recorder?.add(message);
    if (message.type !== 'watching') continue;
    const project = readProjectJson({ name: 'game', text }, DIALECTS);
    const setup = liveSetup(project, dialectOf(project), message.agent);
    if (recorder) recorder.restart(setup, message);
    else recorder = new LiveRecorder(setup, message);
  }
  return recorder?.recording;
}

fuzz('live messages', [[...GAME, ...EDITOR]], async (...texts) => {
  const hub = new Hub();
  const relayed: MessageToEditor[] = [];
  let isOpen = true;
  const peer = { backlog: () => 0, close: () => void (isOpen = false) };
  const game = hub.addGame({ ...peer, send: () => {} });
  const editor = hub.addEditor({ ...peer, send: (message) => void relayed.push(message) });
  for (const [at, text] of texts.entries()) {
    (at < GAME.length ? game : editor).receive(text);
    if (at === 0) editor.receive('{"type": "attach", "game": "1"}');
  }
  let recording: Recording | undefined;
  try {
    recording = record(relayed);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return false;
  }
  if (recording && recording.lastTick > 0) {
    browse(recording);
    await readRecording(new File([await writeRecording(recording)], 'run'), DIALECTS);
  }
  return isOpen;
});
