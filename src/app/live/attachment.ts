import { Playhead } from '../../debugger/playhead.ts';
import { dialectOf, loadDialects, loadDialectsFor } from '../../dialects/loader.ts';
import { BY_USER } from '../../engine/events.ts';
import { ChangeRecorder } from '../../live/changes.ts';
import { isAble } from '../../live/link.ts';
import { LiveRecorder, liveSetup } from '../../live/live-recorder.ts';
import { overlayOn } from '../../live/numbering.ts';
import type { GameListing, GameMessage, MessageToEditor } from '../../live/protocol.ts';
import type { OwnProgram } from '../../live/stops.ts';
import { readJsonFile } from '../../model/json/read.ts';
import { writeProjectJson } from '../../model/json/write.ts';
import { treeNamed } from '../../model/lookup.ts';
import { memoByIdentity } from '../../model/memo.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import type { RunSetup } from '../../simulation/run-setup.ts';
import { tab } from '../files/page-tab.ts';
import { attempt, currentProject, editorStore, openTree } from '../session/editor.ts';
import { followGame, isSameTree, openForGame, withIdsOf } from '../session/game-project.ts';
import { notify, notifyError, withdrawNotice } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import { openProject } from '../session/project-store.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { publishRun, runStore } from '../session/run/run-store.ts';
import { stageOf } from '../session/saving/save-status.ts';
import { showWorld } from '../session/world-pane.ts';
import { expectHit, sendAnyStops, setOwnPrograms, takeHit } from './any-agent.ts';
import { GAME, holdGame, onHeld, onPlay, sendStops } from './game-control.ts';
import { updateAttachment, useLive } from './live-store.ts';
import { type ForAttachment, listenToHub, send } from './socket.ts';

type Message<Type> = Extract<MessageToEditor, { type: Type }>;

/** The attached game's programs, by id. */
const programs = new Map<string, Message<'program'>>();
/** What the watched agent's program has been. A push to a Godot game leaves the project's other trees as they were. */
const versions = new Set<Project>();
/** Set while an agent is being recorded into the run of that project. */
let recording: { readonly recorder: LiveRecorder | ChangeRecorder; readonly owner: OpenProject } | undefined;
/** The games as they were listed when the message in hand was sent. */
let listed: readonly GameListing[] = [];

function watch(game: GameListing, agent: GameListing['agents'][number]): void {
  // Without them all, the stops for any agent would lapse in some trees, and lose their counts.
  if (game.id !== useLive.getState().attachment?.game) programs.clear();
  updateAttachment({ game: game.id, agent, can: game.can, isHeld: false });
  send({ type: 'attach', game: game.id });
  send({ type: 'watch', agent: agent.id });
}

export function detach(): void {
  useLive.setState({ attachment: undefined });
  versions.clear();
  send({ type: 'attach', game: null });
  endRecording();
}

/** What was recorded stays, to be looked at. */
function endRecording(): void {
  const owner = recording?.owner;
  recording = undefined;
  expectHit(undefined);
  const source = owner && runStore.of(owner).getState().source;
  if (source?.kind === 'live')
    publishRun({ source: { kind: 'recording', playhead: source.playhead }, playing: false }, owner);
}

function switchTo(agent: GameListing['agents'][number], shownIn: OpenProject | undefined): void {
  endRecording();
  updateAttachment({ agent, agentName: agent.name, shownIn });
}

/** Follows the game, which has begun to watch that agent. */
function followTo(id: string, shownIn?: OpenProject): void {
  const { attachment } = useLive.getState();
  const agent = listed.find((game) => game.id === attachment?.game)?.agents.find((one) => one.id === id);
  if (agent && id !== attachment?.agent?.id) switchTo(agent, shownIn);
}

/** Without `shownIn`, the run is shown in whichever project fits the agent's tree. */
export function attach(game: GameListing, agent: GameListing['agents'][number], shownIn?: OpenProject): void {
  listen();
  const { attachment } = useLive.getState();
  // A hold, and the stops for any agent with their counts, last from one agent of a game to the next.
  if (attachment?.game === game.id && isAble(game, 'any')) {
    switchTo(agent, shownIn);
    return send({ type: 'watch', agent: agent.id });
  }
  detach();
  useLive.setState({ attachment: { gameName: game.name, agentName: agent.name, shownIn, isHeld: false } });
  watch(game, agent);
}

/** Goes on watching the same agent, in another project. */
export function showRunIn(project: OpenProject): void {
  const { games, attachment } = useLive.getState();
  const game = games.find(({ id }) => id === attachment?.game);
  if (game && attachment?.agent) attach(game, attachment.agent, project);
}

export function pushEdit(): void {
  const { agent, program } = useLive.getState().attachment!;
  withdrawNotice('push');
  // The game keeps each node's state by its id.
  const project = writeProjectJson(withIdsOf(program!.project, currentProject()));
  attempt(() => send({ type: 'edit', program: agent!.program, project }));
}

/** Finds the attached agent again when its game, or it, comes back. */
function onGames(games: readonly GameListing[]): void {
  listed = games;
  const { attachment } = useLive.getState();
  if (!attachment) return;
  const isThere = games.some(
    ({ id, agents }) => id === attachment.game && agents.some((agent) => agent.id === attachment.agent?.id),
  );
  if (isThere) return;
  // The game goes on looking for hits by its other agents, and keeps a hold.
  const staysWithGame = isAble(attachment, 'any') && games.some(({ id }) => id === attachment.game);
  const game = games.findLast(
    ({ name, agents }) =>
      name === attachment.gameName && agents.some((agent) => agent.name === attachment.agentName),
  );
  if (game && !(staysWithGame && attachment.isHeld))
    watch(
      game,
      game.agents.find(({ name }) => name === attachment.agentName)!,
    );
  else if (staysWithGame) updateAttachment({ agent: undefined });
  else updateAttachment({ game: undefined, agent: undefined, isHeld: false });
}

/** Opens the agent's tree, unless the agent runs the one in view. */
function showAgent({ agents }: RunSetup): void {
  const { outline } = agents[0]!;
  const inView = editorStore.getState().view.tree;
  const own = treeNamed(currentProject(), outline[0]!.tree.name);
  if (own && !outline.some(({ tree }) => tree.id === inView)) openTree(own.id);
}

/** Reading a large tree takes a while, and a source that loses events reports afresh again and again. */
const readProgram = memoByIdentity(async ({ project: text, dialect: id }: Message<'program'>) => {
  const name = useLive.getState().attachment!.gameName;
  if (id === undefined) {
    const { project, named } = readJsonFile(
      { name, text },
      await loadDialectsFor([{ name: 'game.json', text }]),
      new Set(),
    );
    return { project, isNamed: named, isAccount: false };
  }
  const read = (await loadDialects([id])).find((dialect) => dialect.id === id)?.readRunning;
  if (!read) throw new Refusal(`This Tickwood cannot read a running tree of the dialect "${id}".`);
  return { project: read(text, name).project, isNamed: false, isAccount: true };
});

/** Finds the game's programs that are trees of the watched agent's project, and sets the stops for any agent in them. */
async function findOwnPrograms(): Promise<void> {
  const { attachment } = useLive.getState();
  if (!recording || !attachment?.program || !isAble(attachment, 'any')) return;
  const { program, numbering } = attachment;
  versions.add(program.project);
  const own: OwnProgram[] = [
    { id: program.id, outline: recording.recorder.setup.agents[0]!.outline, numbering },
  ];
  for (const other of [...programs.values()].filter((one) => one.program !== program.id && !one.dialect)) {
    try {
      const { project: theirs } = await readProgram(other);
      if (![...versions].some((version) => isSameTree(version, theirs))) continue;
      const { agents } = liveSetup(withIdsOf(currentProject(), theirs), dialectOf(theirs), '');
      own.push({ id: other.program, outline: agents[0]!.outline });
    } catch {
      // What is wrong with it is said when one of its agents is watched.
    }
  }
  setOwnPrograms(own);
}

async function onWatching(reported: Message<'watching'>): Promise<void> {
  // The user chose this agent while another's hit was on its way.
  if (recording) followTo(reported.agent);
  const { attachment, games } = useLive.getState();
  const sent = attachment?.agent?.id === reported.agent ? programs.get(attachment.agent.program) : undefined;
  if (!attachment || !sent) return;
  const program = { game: attachment.game!, id: sent.program, ...(await readProgram(sent)) };
  const theirs = program.project;
  // Matching needs its outline.
  liveSetup(theirs, dialectOf(theirs), attachment.agentName);
  if (useLive.getState().attachment?.agent !== attachment.agent) return;
  // Once attached, the open project stays: a restarted game may well be back on an older tree.
  if (!recording) {
    const [before, { shownIn }] = [openProject(), attachment];
    if (!(await (shownIn ? tab.switchTo(shownIn) : openForGame(tab, program, games)))) return detach();
    if (useLive.getState().attachment?.agent !== attachment.agent) return;
    if (before !== openProject()) versions.clear();
    const isPassedOver =
      before !== openProject() && stageOf(before) !== 'starter' && stageOf(openProject()) === 'starter';
    updateAttachment({
      ownEntry: currentProject().entry,
      passedOver: isPassedOver && before.document.project.dialect === theirs.dialect ? before : undefined,
    });
  }
  followGame(openProject(), program);
  const overlay = program.isAccount ? overlayOn(currentProject())(theirs) : undefined;
  const project = overlay?.project ?? withIdsOf(currentProject(), theirs);
  const { unwatched } = overlay?.numbering.toShown(reported) ?? reported;
  const can = reported.can ?? games.find(({ id }) => id === program.game)?.can;
  const setup = liveSetup(
    project,
    dialectOf(project),
    attachment.agentName,
    unwatched,
    isAble({ can }, 'skips'),
  );
  updateAttachment({ program, project, numbering: overlay?.numbering, can, tasks: sent.tasks });
  const start = shown(reported);
  const Recorder = isAble({ can }, 'ticks') ? LiveRecorder : ChangeRecorder;
  if (recording && !(recording.recorder instanceof Recorder))
    throw new Refusal('Another kind of source has taken this one’s place. Attach to it again.');
  if (recording) {
    recording.recorder.restart(setup, start);
    const playhead = runStore.getState().source?.playhead;
    playhead?.reload(playhead.cursor);
    publishRun();
  } else {
    recording = { recorder: new Recorder(setup, start), owner: openProject() };
    showWorld(false);
    showAgent(setup);
    publishRun({
      source: { kind: 'live', playhead: new Playhead(recording.recorder.recording), game: GAME },
      playing: !attachment.isHeld,
      stop: undefined,
      stride: 'tick',
    });
  }
  sendStops();
  if (!runStore.getState().playing) holdGame();
  await findOwnPrograms();
}

/** The message with the indexes that the run has here. */
function shown<Sent extends GameMessage>(message: Sent): Sent {
  return useLive.getState().attachment?.numbering?.toShown(message) ?? message;
}

function onEvents(message: Message<'events' | 'changes'>): void {
  const { source, playing } = runStore.getState();
  if (!recording || !source) return;
  const { playhead } = source;
  const wasAtEnd = playhead.isAtEnd;
  const { recorder } = recording;
  if (recorder instanceof ChangeRecorder) recorder.add(message);
  else if (message.type === 'events') recorder.add(message);
  if (playhead.cursor.tick < playhead.recording.start.tick) playhead.reload(playhead.recording.start);
  else if (
    message.type === 'events' &&
    !playhead.recording.isTickless &&
    message.dt === undefined &&
    (wasAtEnd || message.events.some(([, node]) => node === BY_USER))
  )
    playhead.seek(playhead.recording.endOf(playhead.cursor.tick));
  if (!playing) publishRun();
}

function handle(message: ForAttachment): Promise<void> | void {
  switch (message.type) {
    case 'games':
      return onGames(message.games);
    case 'program': {
      const isNew = !programs.has(message.program);
      programs.set(message.program, message);
      return isNew ? findOwnPrograms() : undefined;
    }
    case 'hit':
      updateAttachment({ isHeld: true });
      followTo(message.agent, openProject());
      return expectHit(message);
    case 'watching':
      return onWatching(message);
    case 'events':
    case 'changes':
      return onEvents(shown(message));
    case 'held':
      return onHeld(shown(message).node, takeHit());
    case 'released':
      return updateAttachment({ isHeld: false });
    case 'ping':
      return send({ type: 'pong' });
    case 'refused':
      return notify(
        'error',
        `The game refused the edit, and runs its old tree. ${message.message}`,
        undefined,
        'push',
      );
    case 'displaced':
      notify('refusal', 'Another tab has attached to this game.');
      return detach();
  }
}

let isListening = false;

function listen(): void {
  if (isListening) return;
  isListening = true;
  listed = useLive.getState().games;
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
  // An agent that came back during a hold is watched from the end of it.
  useLive.subscribe(({ attachment }, before) => {
    if (before.attachment?.isHeld && attachment?.game && !attachment.isHeld && !attachment.agent)
      onGames(listed);
  });
  breakpointsStore.subscribe(sendStops);
  breakpointsStore.onChange(sendAnyStops);
  editorStore.onChange(({ document }, before) => document !== before.document && sendAnyStops());
  runStore.subscribe(({ source, playing }, before) => {
    if (recording && (source?.kind !== 'live' || recording.owner !== openProject())) detach();
    else if (source?.kind === 'live' && before.playing && !playing) holdGame();
    else if (source?.kind === 'live' && !before.playing && playing) onPlay(source.playhead.cursor);
  });
}
