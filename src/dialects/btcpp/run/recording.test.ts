import { expect, test } from 'vitest';
import { RECORDING_LIMITS } from '../../../debugger/file/format.ts';
import { readRecording } from '../../../debugger/file/read.ts';
import { writeRecording } from '../../../debugger/file/write.ts';
import type { Recording } from '../../../debugger/recording.ts';
import { eventsOfTick } from '../../../debugger/scan.ts';
import { picture, recorded, stateOf } from '../../../debugger/testing/debug-run.ts';
import { explanations } from '../../../debugger/testing/histories.ts';
import type { Project } from '../../../model/project.ts';
import { example } from '../../../simulation/testing/play.ts';
import { readTraces } from '../../core/testing/traces.ts';
import { btcpp } from '../dialect.ts';
import { mainOf, projectFromXml, ticksOf } from '../testing/xml-project.ts';

function shownAt(recording: Recording, tick: number) {
  const cursor = recording.endOf(tick);
  const shown = [
    stateOf(recording.frameAt(cursor)),
    eventsOfTick(recording, cursor),
    explanations(recording, cursor),
  ];
  return JSON.parse(JSON.stringify(shown));
}

/** Expects the reopened run to show the same after every tick. */
async function reopened(project: Project, ticks: number): Promise<Recording> {
  const { recording } = recorded(project, ticks);
  const file = new File([await writeRecording(recording)], 'run');
  const opened = await readRecording(file, [btcpp], RECORDING_LIMITS);
  for (let tick = 1; tick <= ticks; tick++) expect(shownAt(opened, tick)).toEqual(shownAt(recording, tick));
  return opened;
}

test('a saved recording keeps skips, reasons, several passes and stand-ins', async () => {
  const body =
    '<ReactiveSequence><Guard/><Mine><A _skipIf="level > 20"/><B/><Timeout msec="10"><C/></Timeout></Mine></ReactiveSequence>';
  const plain = mainOf(body, { stubs: { C: 'R' }, keys: { level: 80 } });
  const project: Project = {
    ...plain,
    behaviours: [...plain.behaviours, { task: 'Mine', kind: 'actsLike', type: 'AsyncSequence' }],
  };
  expect(ticksOf(project, 1)).toEqual(['Guard B Guard C R']);
  const opened = await reopened(project, 2);
  expect(picture(opened.frameAt(opened.endOf(1)))).toContain('Mine:R A:skipped B:S');
  const reasons = explanations(opened, opened.endOf(2)).map(({ text }) => text);
  expect(reasons).toContain(
    'Skipped at tick 1, as its _skipIf “level > 20” was true (level was 80). Not asked since tick 1, because Mine resumed at Timeout.',
  );
  expect(reasons).toContain('Halted at tick 2: Timeout stopped it, as its time was up.');
});

test('a saved recording keeps each subtree’s scope', async () => {
  const opened = await reopened(example('robot'), 20);
  expect(opened.frameAt(opened.endOf(20)).boards[0]!.get('To the shelf › goal')?.value).toBe('Shelf');
});

test('every directed trace reopens as it ran', { timeout: 60_000 }, async () => {
  for (const { source, leaves } of readTraces(new URL('../testing/traces-directed.jsonl', import.meta.url)))
    await reopened(projectFromXml(source, { stubs: leaves }), 5);
});
