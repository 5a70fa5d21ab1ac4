import { openPage } from '../files/open-page.ts';
import { startTab, tab } from '../files/page-tab.ts';
import { sentContent } from '../files/sent-page.ts';
import { itemsIn } from '../files/web-storage.ts';
import { notify, notifyError } from '../session/notices.ts';
import { blankDocument } from '../session/open-project.ts';
import { loadTabItem } from '../session/saving/place.ts';
import { stageOf } from '../session/saving/save-status.ts';

function openAsSent(): Promise<void> {
  return openPage({ name: 'This page', text: sentContent() }).catch(notifyError);
}

async function offerEarlierWork(): Promise<void> {
  const [latest] = await tab.listProjects().catch(() => []);
  if (!latest) return;
  const run = (): void => void tab.openStored(latest.id).catch(notifyError);
  const text = 'This is the page as it was sent. Your own changes are kept in Recent projects.';
  notify('info', text, { label: 'Open my changes', run, waits: true }, 'left');
}

/** An exported page opens on what it holds. Only a reload goes on with the reader's own work. */
export async function startSentPage(): Promise<void> {
  const isReload = loadTabItem({ tabItems: itemsIn('sessionStorage') }) !== undefined;
  await startTab(async () => blankDocument());
  if (!isReload || stageOf(tab.project) === 'starter') return openAsSent().then(offerEarlierWork);
  const action = { label: 'Open as it was sent', run: (): void => void openAsSent() };
  notify('info', 'This has your own changes, which are in this browser and not in the file.', action);
}
