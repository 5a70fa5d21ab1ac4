import { describe, expect, it } from 'vitest';
import { Hub } from './hub.ts';
import { LINK_LIMITS } from './link.ts';

function join(hub: Hub, role: 'addGame' | 'addEditor') {
  const peer = { got: [] as { type: string }[], unread: 0, isClosed: false };
  const connection = hub[role]({
    send: (message: { type: string }) => void peer.got.push(message),
    backlog: () => peer.unread,
    close: () => void (peer.isClosed = true),
  });
  return Object.assign(peer, {
    say: (message: object) => connection.receive(JSON.stringify(message)),
    raw: (text: string) => connection.receive(text),
    leave: () => connection.closed(),
  });
}

function attached() {
  const hub = new Hub();
  const [game, editor] = [join(hub, 'addGame'), join(hub, 'addEditor')];
  game.say({ type: 'hello', version: 1, name: 'Game' });
  game.say({ type: 'program', program: 'p', project: '{}' });
  game.say({ type: 'agents', agents: [{ id: 'a', name: 'A', program: 'p' }] });
  editor.say({ type: 'attach', game: '1' });
  editor.say({ type: 'watch', agent: 'a' });
  return { hub, game, editor };
}

const TICK = {
  type: 'events',
  dt: 0.1,
  events: [
    ['start', 0],
    ['S', 0],
  ],
};
const RELEASE = { type: 'watch', agent: null };

describe('the hub', () => {
  it('surveys the games that can be, while any editor looks, and sends an old game nothing new', () => {
    const { hub, game: old, editor } = attached();
    const [game, other] = [join(hub, 'addGame'), join(hub, 'addEditor')];
    editor.say({ type: 'survey', on: true });
    editor.say({ type: 'anyStops', stops: [], rules: [] });
    game.say({ type: 'hello', version: 1, name: 'New', can: ['survey'] });
    const activities = [{ tasks: ['Eat'], running: true, agents: ['a'] }];
    game.say({ type: 'doing', activities });
    expect(other.got.at(-1)!.type).toBe('games');
    other.say({ type: 'survey', on: true });
    for (const { got } of [editor, other])
      expect(got.at(-1)).toEqual({ type: 'doing', game: '2', activities });
    editor.say({ type: 'survey', on: false });
    expect(game.got).toEqual([{ type: 'survey', on: true }]);
    other.leave();
    expect(game.got.at(-1)).toEqual({ type: 'survey', on: false });
    expect(old.got).toEqual([{ type: 'watch', agent: 'a' }]);
  });

  it('gives a slow editor every hit, and asks afresh for that agent once it has caught up', () => {
    const { game, editor } = attached();
    editor.unread = LINK_LIMITS.backlogBytes + 1;
    const hit = [{ type: 'hit', agent: 'b', id: 1 }, TICK, { type: 'held' }];
    hit.forEach(game.say);
    expect(editor.got.slice(-3)).toEqual(hit);
    game.say(TICK);
    editor.unread = 0;
    game.say(TICK);
    expect(game.got.at(-1)).toEqual({ type: 'watch', agent: 'b' });
  });

  it('asks afresh at a hit that follows dropped events, so that a step does not release the game', () => {
    const { game, editor } = attached();
    editor.unread = LINK_LIMITS.backlogBytes + 1;
    [TICK, { type: 'hit', agent: 'a', id: 1 }, { type: 'held' }].forEach(game.say);
    expect(game.got.slice(1)).toEqual([{ type: 'watch', agent: 'a' }]);
  });

  it('lists games, hands over their programs and relays both ways', () => {
    const { game, editor } = attached();
    game.say(TICK);
    expect(editor.got.slice(-3)).toMatchObject([
      { games: [{ name: 'Game', agents: [{ id: 'a' }] }] },
      { type: 'program' },
      TICK,
    ]);
    expect(game.got).toEqual([{ type: 'watch', agent: 'a' }]);
    game.leave();
    expect(editor.got.at(-1)).toEqual({ type: 'games', games: [] });
  });

  it('leaves a game as it is when its editor attaches to it again', () => {
    const { game, editor } = attached();
    editor.say({ type: 'attach', game: '1' });
    expect([game.got.length, editor.got.at(-1)!.type]).toEqual([1, 'program']);
  });

  it('releases a game when its editor leaves or is displaced', () => {
    const { hub, game, editor } = attached();
    const second = join(hub, 'addEditor');
    second.say({ type: 'attach', game: '1' });
    expect([editor.got.at(-1), game.got.at(-1)]).toEqual([{ type: 'displaced' }, RELEASE]);
    editor.say({ type: 'hold' });
    second.leave();
    expect(game.got.slice(1)).toEqual([RELEASE, RELEASE]);
  });

  it('drops events for a slow editor, never leaves the game held for it, and starts afresh', () => {
    const { game, editor } = attached();
    editor.unread = LINK_LIMITS.backlogBytes + 1;
    const seen = editor.got.length;
    game.say(TICK);
    game.say({ type: 'held' });
    expect(game.got.at(-1)).toEqual({ type: 'resume' });
    editor.unread = 0;
    game.say(TICK);
    expect([editor.got.length, game.got.at(-1)]).toEqual([seen, { type: 'watch', agent: 'a' }]);
    game.say({ type: 'watching', agent: 'a', blackboard: [], running: [] });
    game.say(TICK);
    expect(editor.got.at(-1)).toEqual(TICK);
  });

  it.each([
    ['not JSON', '{', /JSON/],
    ['an unknown type', '{"type": "readFile", "path": "x"}', /protocol/],
    ['a bad event', JSON.stringify({ ...TICK, events: [['start', -5]] }), /events/],
    ['a huge value', JSON.stringify({ ...TICK, events: [['write', 0, 'k', 'x'.repeat(5000)]] }), /events/],
    [
      'a deep value',
      `{"type":"events","events":[["write",0,"k",${'['.repeat(100_000)}${']'.repeat(100_000)}]]}`,
      /events/,
    ],
    [
      'a flood of bad events',
      JSON.stringify({ ...TICK, events: Array.from({ length: 300_000 }, () => 0) }),
      /protocol/,
    ],
    [
      'an unknown program',
      JSON.stringify({ type: 'agents', agents: [{ id: 'b', name: 'B', program: 'q' }] }),
      /before its agents/,
    ],
  ])('drops a game that sends %s, and says why', (_, text, reason) => {
    const { game, editor } = attached();
    game.raw(text);
    expect(game).toMatchObject({
      isClosed: true,
      got: [{}, { type: 'rejected', message: expect.stringMatching(reason) }],
    });
    expect(editor.got.at(-1)).toEqual({ type: 'games', games: [] });
  });

  it('tells a game of another version which one it speaks', () => {
    const game = join(new Hub(), 'addGame');
    game.say({ type: 'hello', version: 2, name: 'Later' });
    expect(game.got).toEqual([{ type: 'rejected', message: expect.stringContaining('version 1') }]);
  });
});
