import { CONTENT_ID } from '../../files/web-page-parts.ts';

/** Whether this is an exported web page. Each build drops the code that is only for the other. */
export const IS_SENT = import.meta.env.MODE === 'sent';

/** What an exported page holds, still packed. */
export function sentContent(): string {
  return document.getElementById(CONTENT_ID)!.textContent;
}

/**
 * Goes before every name in the browser's storage. A browser may give all pages from the disk one storage, so an
 * exported page uses the end of its content, which is that content's checksum and length.
 */
export const STORAGE_PREFIX = IS_SENT ? `sent ${sentContent().slice(-16)} ` : '';
