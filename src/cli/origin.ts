// A request from another site is known by its Origin or, after DNS rebinding, by its Host.
import type { IncomingMessage } from 'node:http';

const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** From the editor's own page, or from a program that is no page. */
export function isOwnRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** From any page that this machine serves, or from a program that is no page. */
export function isLoopbackRequest({ headers: { host = '', origin } }: IncomingMessage): boolean {
  return (
    LOOPBACK_HOST.test(host) &&
    (origin === undefined ||
      (/^https?:\/\//.test(origin) && LOOPBACK_HOST.test(origin.replace(/^https?:\/\//, ''))))
  );
}
