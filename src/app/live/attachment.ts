import { Playhead } from '../../debugger/playhead.ts';
import { dialectOf, loadedDialects } from '../../dialects/loader.ts';
import { BY_USER } from '../../engine/events.ts';
import { LiveRecorder, liveStage } from '../../live/live-recorder.ts';
import type { GameListing, MessageToEditor } from '../../live/protocol.ts';
import { readProjectJson } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { attempt, currentProject } from '../session/editor.ts';
import { isSameTree } from '../session/game-project.ts';
import { notify, notifyError } from '../session/notices.ts';
import { useBreakpoints } from '../session/run/breakpoints.ts';
import { publishRun, useRun } from '../session/run/run-store.ts';
import { showWorld } from '../session/world-pane.ts';
import { openStarter } from '../storage/projects.ts';
import { GAME, holdGame, onHeld, sendStops } from './game-control.ts';
import { updateAttachment, useLive } from './live-store.ts';
import { listenToHub, send } from './socket.ts';

type Message<Type> = Extract<MessageToEditor, { type: Type }>;

/** The attached game's projects as text, by program. */
const programs = new Map<string, string>();
let recorder: LiveRecorder | undefined;

function watch(game: GameListing, agent: GameListing['agents'][number]): void {
  programs.clear();
  updateAttachment({ game: game.id, agent, isHeld: false });
  send({ type: 'attach', game: game.id });
  send({ type: 'watch', agent: agent.id });
}

export function detach(): void {
  recorder = undefined;
  useLive.setState({ attachment: undefined });
  send({ type: 'attach', game: null });
  // What was recorded stays, to be looked at.
  const { session } = useRun.getState();
  if (session?.remote) publishRun({ session: { playhead: session.playhead }, playing: false });
}

export function attach(game: GameListing, agent: GameListing['agents'][number]): void {
  listen();
  // Edits that are waiting to be pushed stay, as long as the next agent runs the same tree.
  const { project } = useLive.getState().attachment ?? {};
  detach();
  useLive.setState({ attachment: { gameName: game.name, agentName: agent.name, project, isHeld: false } });
  watch(game, agent);
}

export function pushEdit(): void {
  const { agent } = useLive.getState().attachment!;
  attempt(() => send({ type: 'edit', program: agent!.program, project: writeProjectJson(currentProject()) }));
}

/** Finds the attached agent again when its game, or it, comes back. */
function onGames({ games }: Message<'games'>): void {
  const { attachment } = useLive.getState();
  if (!attachment) return;
  const isThere = games.some(
    ({ id, agents }) => id === attachment.game && agents.some((agent) => agent.id === attachment.agent?.id),
  );
  if (isThere) return;
  const game = games.findLast(
    ({ name, agents }) =>
      name === attachment.gameName && agents.some((agent) => agent.name === attachment.agentName),
  );
  if (game)
    watch(
      game,
      game.agents.find(({ name }) => name === attachment.agentName)!,
    );
  else updateAttachment({ game: undefined, agent: undefined, isHeld: false });
}

async function onWatching(start: Message<'watching'>): Promise<void> {
  const { attachment } = useLive.getState();
  const text = attachment?.agent?.id === start.agent ? programs.get(attachment.agent.program) : undefined;
  if (!attachment || text === undefined) return;
  const project = readProjectJson({ name: attachment.gameName, text }, loadedDialects());
  const stage = liveStage(project, dialectOf(project), attachment.agentName);
  // Once attached, the open project is the user's: a restarted game may well be back on an older tree.
  const isContinued =
    recorder !== undefined || (attachment.project && isSameTree(attachment.project, project));
  if (!isContinued && !isSameTree(project, currentProject())) {
    if (!(await openStarter({ project, sources: [] }))) return detach();
  }
  updateAttachment({ project });
  if (recorder) {
    recorder.restart(stage, start);
    const playhead = useRun.getState().session?.playhead;
    playhead?.reload(playhead.cursor);
  } else {
    recorder = new LiveRecorder(stage, start);
    showWorld(false);
    publishRun({
      session: { playhead: new Playhead(recorder.recording), remote: GAME },
      playing: true,
      stop: undefined,
      stride: 'tick',
    });
  }
  sendStops();
  if (!useRun.getState().playing) holdGame();
}

function onEvents(message: Message<'events'>): void {
  const { session, playing } = useRun.getState();
  if (!recorder || !session) return;
  const { playhead } = session;
  const wasAtEnd = playhead.isAtEnd;
  recorder.add(message);
  if (playhead.cursor.tick < playhead.recording.start.tick) playhead.reload(playhead.recording.start);
  else if (message.dt === undefined && (wasAtEnd || message.events.some(([, node]) => node === BY_USER)))
    playhead.seek(playhead.recording.endOf(playhead.cursor.tick));
  if (!playing) publishRun();
}

function handle(message: MessageToEditor): Promise<void> | void {
  switch (message.type) {
    case 'games':
      return onGames(message);
    case 'program':
      return void programs.set(message.program, message.project);
    case 'watching':
      return onWatching(message);
    case 'events':
      return onEvents(message);
    case 'held':
      return onHeld();
    case 'refused':
      return notify('error', `The game refused the edit, and runs its old tree. ${message.message}`);
    case 'displaced':
      notify('refusal', 'Another tab has attached to this game.');
      return detach();
  }
}

let isListening = false;

function listen(): void {
  if (isListening) return;
  isListening = true;
  // Opening the game's project takes a while, and the messages after it must wait their turn.
  let queue = Promise.resolve();
  listenToHub((message) => {
    queue = queue
      .then(() => handle(message))
      .catch((error: unknown) => {
        detach();
        notifyError(error);
      });
  });
  useBreakpoints.subscribe(sendStops);
  useRun.subscribe(({ session, playing }, before) => {
    if (recorder && before.session?.remote && !session?.remote) detach();
    else if (session?.remote && before.playing && !playing) holdGame();
  });
}
