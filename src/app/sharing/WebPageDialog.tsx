import { type ReactElement, useEffect, useState } from 'react';
import { formatSeconds } from '../../debugger/changes.ts';
import { listNames } from '../../files/file-list.ts';
import { LICENCES_ID } from '../../files/web-page-parts.ts';
import {
  type PageContent,
  WEB_PAGE_BYTES,
  asSent,
  describeBytes,
  pageHtml,
  sizeFault,
} from '../../files/web-page.ts';
import { formatCount, plural } from '../../model/limits.ts';
import { describeError } from '../../model/problem.ts';
import type { TextFile } from '../../model/text-file.ts';
import { tab } from '../files/page-tab.ts';
import { IS_SENT } from '../files/sent-page.ts';
import { notify } from '../session/notices.ts';
import { closeDialog } from '../session/overlays.ts';
import { breakpointsStore } from '../session/run/breakpoints.ts';
import { publishRun, tickOf } from '../session/run/run-store.ts';
import { scratchDraftOf } from '../session/saving/save-status.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { download } from '../ui/download.ts';
import { Icon } from '../ui/Icon.tsx';
import { nextTask } from '../ui/next-task.ts';
import { type Page, contentOf, packedEditor, pageWithRun, runOf } from './export-page.ts';
import './sharing.css';

const MOST_NAMED = 12;
const LIMIT = `${WEB_PAGE_BYTES / 1e6} MB`;

interface Prepared {
  readonly content: PageContent;
  readonly plain: Page;
  /** The cursor's tick, if there is a run. */
  readonly tick: number | undefined;
  /** Or why there is none. It is absent while it is being made. */
  readonly withRun?: Page | string;
}

/** Reports first without the run, which may take longer. */
async function prepare(report: (prepared: Prepared) => void): Promise<void> {
  const { project } = tab;
  const run = runOf(project);
  if (run?.playing && run.source?.kind !== 'live') publishRun({ playing: false }, project);
  const [editor] = await Promise.all([packedEditor(), nextTask()]);
  const content = asSent(contentOf(project));
  const plain = { html: await pageHtml(editor, content) };
  const prepared = { content, plain, tick: run && tickOf(run) };
  report(prepared);
  if (!run) return;
  const page = await pageWithRun(editor, content, project, plain).catch(describeError);
  report({ ...prepared, withRun: page ?? `Not even the part around the cursor fits within ${LIMIT}.` });
}

function describeFiles(files: readonly TextFile[]): string {
  const more = files.length - MOST_NAMED;
  return listNames(more > 1 ? [...files.slice(0, MOST_NAMED), { name: `${formatCount(more)} more` }] : files);
}

function describeRun({ withRun, tick }: Prepared): string {
  if (typeof withRun !== 'object') return withRun ?? 'Measuring…';
  const { first, last, isAll } = withRun.ticks!;
  if (withRun.seconds) {
    const stretch = withRun.seconds.map((seconds) => formatSeconds(seconds, 2)).join(' to ');
    return `${isAll ? 'All of' : `The whole run would pass ${LIMIT}, so only`} ${stretch}, with every change and value.`;
  }
  const ticks =
    first === last ? `tick ${formatCount(first)}` : `ticks ${formatCount(first)} to ${formatCount(last)}`;
  const range = isAll ? `All of ${ticks}` : `The whole run would pass ${LIMIT}, so only ${ticks}`;
  return `${range}, with every value, log line and version of the trees. The cursor is at tick ${formatCount(tick!)}.`;
}

function licencesAddress(): string {
  if (!IS_SENT) return 'licenses.md';
  return `data:text/markdown;charset=utf-8,${encodeURIComponent(document.getElementById(LICENCES_ID)!.textContent)}`;
}

/** Says what the page will include, and downloads it. */
export function WebPageDialog(): ReactElement {
  const [prepared, setPrepared] = useState<Prepared>();
  const [failure, setFailure] = useState<string>();
  const [wantsRun, setWantsRun] = useState(true);
  useEffect(() => void prepare(setPrepared).catch((error: unknown) => setFailure(describeError(error))), []);

  const { project } = tab;
  const { files = [], base } = prepared?.content ?? {};
  const withRun = prepared?.withRun;
  const hasRun = prepared?.tick !== undefined && wantsRun && typeof withRun !== 'string';
  const page = hasRun ? withRun : prepared?.plain;
  const tooLarge = prepared && sizeFault(prepared.plain.html);
  const fault = failure ?? (tooLarge && `${tooLarge} Send the project’s own files instead.`);
  const { length: breakpoints } = breakpointsStore.of(project).getState().breakpoints;

  function save(): void {
    const name = `${project.document.project.name}.html`;
    download(name, page!.html, 'text/html');
    closeDialog();
    notify('info', `Downloaded ${name}.`);
  }

  return (
    <Dialog onClose={closeDialog} title="Export as a web page" width={560}>
      <p>
        One file that opens by double click, offline, with nothing installed. Whoever gets it can read all of
        this:
      </p>
      <dl className="page-parts">
        <dt>The project</dt>
        <dd>
          {prepared
            ? `All of ${describeFiles(files)}, with any unsaved changes, comments and task code.`
            : '…'}
          {scratchDraftOf(project.document) &&
            ' The script has an error, so the last good trees are sent, and not that text.'}
        </dd>
        {base && (
          <>
            <dt>The comparison</dt>
            <dd>
              All of {describeFiles(base.files)}, from {base.title}. The page opens on{' '}
              {base.run ? 'the run that differs' : 'the changes'}.
            </dd>
          </>
        )}
        <dt>Your view</dt>
        <dd>
          The open tree, its zoom, folds and selection
          {breakpoints > 0 && `, and ${plural(breakpoints, 'breakpoint')}`}.
        </dd>
        {prepared?.tick !== undefined && (
          <>
            <dt>
              <label>
                <input
                  type="checkbox"
                  checked={hasRun}
                  disabled={typeof withRun === 'string'}
                  onChange={({ target }) => setWantsRun(target.checked)}
                />
                The recording
              </label>
            </dt>
            <dd>{wantsRun ? describeRun(prepared) : 'Left out.'}</dd>
          </>
        )}
        <dt>The editor</dt>
        <dd>
          All of Tickwood, with its manual, examples and{' '}
          <a className="link" href={licencesAddress()} download="tickwood-licences.md">
            licences
          </a>
          .
        </dd>
      </dl>
      <p className="page-note">
        Your other projects, your undo history and the paths to your files are left out.
      </p>
      {fault && (
        <p className="field-error" role="alert">
          {fault}
        </p>
      )}
      <div className="dialog-actions">
        <p className="page-note" role="status">
          {!fault && (page ? `${describeBytes(page.html.length)} of at most ${LIMIT}` : 'Preparing…')}
        </p>
        <button type="button" className="button primary" disabled={!page || !!fault} onClick={save}>
          <Icon name="download" />
          Download web page
        </button>
      </div>
    </Dialog>
  );
}
