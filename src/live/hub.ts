import { LINK_LIMITS, PROTOCOL_VERSION, isAble } from './link.ts';
import {
  type GameListing,
  type GameMessage,
  type MessageToEditor,
  type MessageToGame,
  fromEditorSchema,
  fromGameSchema,
  parseMessage,
} from './protocol.ts';

/** One end of a connection, as the hub needs it. */
export interface Peer<Message> {
  send(message: Message): void;
  /** Bytes sent to it that it has not taken yet. */
  backlog(): number;
  close(): void;
}

/** What the server calls for a connection. */
export interface Connection {
  receive(text: string): void;
  closed(): void;
}

interface Game {
  readonly id: string;
  readonly peer: Peer<MessageToGame>;
  name: string | undefined;
  agents: GameListing['agents'];
  can?: GameListing['can'];
  note?: string;
  readonly kind: 'game' | 'robot';
  readonly programs: Map<string, Extract<GameMessage, { type: 'program' }>>;
  editor: Editor | undefined;
  /** Whether it has been asked what its agents are doing, and its latest answer. */
  isSurveyed?: boolean;
  doing?: MessageToEditor;
}

interface Editor {
  readonly peer: Peer<MessageToEditor>;
  game: Game | undefined;
  /** What it last asked of its game, to ask again after events were dropped. */
  wishes: Map<'watch' | 'stops', MessageToGame>;
  /** It shows what every game's agents are doing. */
  surveys?: boolean;
  isBehind: boolean;
  /** Between a `hit` and its `held`. */
  isAtHit?: boolean;
}

/** A peer with this much unread is not reading at all. It can connect again when it is. */
const HOPELESS_BACKLOG = 8 * LINK_LIMITS.messageBytes;

function deliver<Message>(peer: Peer<Message>, message: Message): void {
  if (peer.backlog() > HOPELESS_BACKLOG) peer.close();
  else peer.send(message);
}

function askAfresh(game: Game, editor: Editor): void {
  for (const wish of editor.wishes.values()) deliver(game.peer, wish);
}

/** Relays between games and editors. It stores only what an editor needs to list a game and attach to it. */
export class Hub {
  readonly #games = new Map<string, Game>();
  readonly #editors = new Set<Editor>();
  #gamesSeen = 0;

  addGame(peer: Peer<MessageToGame>, kind: Game['kind'] = 'game'): Connection {
    const game: Game = {
      id: String(++this.#gamesSeen),
      peer,
      kind,
      name: undefined,
      agents: [],
      programs: new Map(),
      editor: undefined,
    };
    let isOpen = true;
    const closed = (): void => {
      isOpen = false;
      if (game.editor) game.editor.game = undefined;
      if (this.#games.delete(game.id)) this.#announce();
    };
    const receive = (text: string): void => {
      if (!isOpen) return;
      const message = parseMessage(fromGameSchema, text);
      const fault = message instanceof Error ? message.message : this.#fromGame(game, message);
      if (fault === undefined) return;
      peer.send({ type: 'rejected', message: fault });
      peer.close();
      closed();
    };
    return { receive, closed };
  }

  addEditor(peer: Peer<MessageToEditor>): Connection {
    const editor: Editor = { peer, game: undefined, wishes: new Map(), isBehind: false };
    this.#editors.add(editor);
    this.#announce([editor]);
    return {
      receive: (text) => {
        const message = parseMessage(fromEditorSchema, text);
        if (message instanceof Error) return peer.close();
        if (message.type === 'attach') return this.#attach(editor, this.#games.get(message.game ?? ''));
        if (message.type === 'survey') return this.#survey(editor, message.on);
        if (message.type === 'anyStops' && !isAble(editor.game ?? {}, 'any')) return;
        if (message.type === 'watch') editor.wishes.clear();
        if (message.type === 'watch' || message.type === 'stops') editor.wishes.set(message.type, message);
        if (editor.game) deliver(editor.game.peer, message);
      },
      closed: () => {
        this.#attach(editor, undefined);
        this.#editors.delete(editor);
        this.#askWhatAgentsDo();
      },
    };
  }

  /** Gives the reason if the game has broken the protocol. */
  #fromGame(game: Game, message: GameMessage): string | undefined {
    if ((message.type === 'hello') !== (game.name === undefined))
      return 'A game must say hello first, and once.';
    if (message.type === 'hello') {
      if (message.version !== PROTOCOL_VERSION)
        return `This Tickwood speaks version ${PROTOCOL_VERSION} of the live link, not ${message.version}.`;
      if (this.#games.size >= LINK_LIMITS.games) return `${LINK_LIMITS.games} games are connected already.`;
      [game.name, game.can] = [message.name, message.can];
      this.#games.set(game.id, game);
      this.#askWhatAgentsDo();
      this.#announce();
    } else if (message.type === 'agents') {
      if (message.agents.some(({ program }) => !game.programs.has(program)))
        return 'A program must be sent before its agents.';
      [game.agents, game.note] = [message.agents, message.note];
      this.#announce();
    } else if (message.type === 'doing') {
      if (!game.isSurveyed) return undefined;
      game.doing = { ...message, game: game.id };
      for (const { surveys, peer } of this.#editors)
        if (surveys && peer.backlog() <= LINK_LIMITS.backlogBytes) peer.send(game.doing);
    } else {
      if (message.type === 'hit' && game.editor)
        game.editor.wishes = new Map([['watch', { type: 'watch', agent: message.agent }]]);
      if (
        message.type === 'program' &&
        game.programs.set(message.program, message).size > LINK_LIMITS.programs
      ) {
        return `A game may have at most ${LINK_LIMITS.programs} programs.`;
      }
      if (game.editor) this.#relay(game, game.editor, message);
    }
    return undefined;
  }

  /** Events that a slow editor cannot take are dropped. Once it has caught up, the game is asked to start afresh. */
  #relay(game: Game, editor: Editor, message: MessageToEditor): void {
    const isStream = message.type === 'events' || message.type === 'changes' || message.type === 'held';
    // A hit is never dropped. The game holds after it, so little more can come.
    const { isAtHit } = editor;
    if (message.type === 'hit' || message.type === 'held') editor.isAtHit = message.type === 'hit';
    if (message.type === 'watching') editor.isBehind = false;
    if (!isStream || isAtHit || (!editor.isBehind && editor.peer.backlog() <= LINK_LIMITS.backlogBytes)) {
      // The game is held, so no later event would ask for it.
      if (isAtHit && message.type === 'held' && editor.isBehind) askAfresh(game, editor);
      return deliver(editor.peer, message);
    }
    editor.isBehind = true;
    if (message.type === 'held') deliver(game.peer, { type: 'resume' });
    if (editor.peer.backlog() === 0) askAfresh(game, editor);
  }

  /** Attaching to the same game again leaves its hold and its stops for any agent as they are. */
  #attach(editor: Editor, game: Game | undefined): void {
    if (editor.game && editor.game !== game) {
      deliver(editor.game.peer, { type: 'watch', agent: null });
      editor.game.editor = undefined;
    }
    [editor.game, editor.isAtHit] = [undefined, false];
    if (!game) return;
    if (game.editor && game.editor !== editor) {
      deliver(game.editor.peer, { type: 'displaced' });
      this.#attach(game.editor, undefined);
    }
    [editor.game, game.editor] = [game, editor];
    for (const program of game.programs.values()) deliver(editor.peer, program);
  }

  #survey(editor: Editor, on: boolean): void {
    editor.surveys = on;
    if (on) for (const { doing } of this.#games.values()) if (doing) deliver(editor.peer, doing);
    this.#askWhatAgentsDo();
  }

  /** Games say what their agents are doing only while some editor shows it. */
  #askWhatAgentsDo(): void {
    const on = [...this.#editors].some(({ surveys }) => surveys);
    for (const game of this.#games.values()) {
      if (on === !!game.isSurveyed || !isAble(game, 'survey')) continue;
      [game.isSurveyed, game.doing] = [on, undefined];
      deliver(game.peer, { type: 'survey', on });
    }
  }

  #announce(editors: Iterable<Editor> = this.#editors): void {
    const games = [...this.#games.values()].map(
      ({ id, name = '', agents, can, note, kind, editor }): GameListing => ({
        id,
        name,
        agents,
        can,
        note,
        robot: kind === 'game' ? undefined : editor ? 'attached' : 'free',
      }),
    );
    for (const { peer } of editors) deliver(peer, { type: 'games', games });
  }
}
