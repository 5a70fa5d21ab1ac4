import { LINK_LIMITS, LINK_PATHS } from '../../live/link.ts';
import type { EditorMessage, MessageToEditor } from '../../live/protocol.ts';
import { Refusal } from '../../model/problem.ts';
import { useLive } from './live-store.ts';

export type ForAttachment = Exclude<MessageToEditor, { type: 'doing' }>;

const RETRY_MS = 1000;
let socket: WebSocket | undefined;
let listener: ((message: ForAttachment) => void) | undefined;

/** Games reach only a page that `tickwood` or `npm start` serves. */
export function hasHub(): boolean {
  return document.querySelector('meta[name=tickwood-server]') !== null;
}

export function send(message: EditorMessage): void {
  const text = JSON.stringify(message);
  if (new Blob([text]).size > LINK_LIMITS.messageBytes)
    throw new Refusal('That is too large to send to the game.');
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

export function listenToHub(onEach: (message: ForAttachment) => void): void {
  listener = onEach;
}

function onMessage(message: MessageToEditor): void {
  if (message.type === 'games') useLive.setState({ games: message.games });
  if (message.type === 'doing')
    useLive.setState(({ doing }) => ({ doing: { ...doing, [message.game]: message.activities } }));
  else listener?.(message);
}

/** Stays connected to the server's hub, which has checked all that it passes on. While it is away there are no games. */
export function connectToHub(): void {
  if (!hasHub()) return;
  socket = new WebSocket(`ws://${location.host}${LINK_PATHS.editor}`);
  socket.addEventListener('message', ({ data }) => onMessage(JSON.parse(data as string) as MessageToEditor));
  socket.addEventListener('close', () => {
    onMessage({ type: 'games', games: [] });
    setTimeout(connectToHub, RETRY_MS);
  });
}
