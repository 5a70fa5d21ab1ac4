import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changeBeside, secondsAt } from '../src/debugger/changes.ts';
import { logOfBlob, readLogHeader } from '../src/live/log-file.ts';
import { readLog } from '../src/live/testing/logs.ts';
import { REFERENCE, referenceUrl } from './folder.ts';

test.skipIf(!REFERENCE)('a real log has the changes that its robot reported, less the resets', async () => {
  const blob = new Blob([readFileSync(referenceUrl('btcpp/sample.btlog'))]);
  const { transitions } = JSON.parse(readFileSync(referenceUrl('btcpp/sample.btlog.json'), 'utf8'));
  const { numbers } = await readLogHeader(logOfBlob('sample', () => blob));
  const { recording, changes } = await readLog(() => blob);
  const found = [];
  for (let at = changeBeside(recording, recording.start, 1); at; at = changeBeside(recording, at, 1)) {
    const event = recording.chunkAt(at.tick).eventBefore(at);
    found.push([Math.round(secondsAt(recording, at) * 1e6), numbers[event.node], event.status ?? 0]);
  }
  const wasRunning = (uid, at) => transitions.slice(0, at).findLast((one) => one[1] === uid)?.[2] === 1;
  expect(changes).toBe(transitions.length);
  expect(found).toEqual(transitions.filter(([, uid, status], at) => status !== 0 || wasRunning(uid, at)));
});
