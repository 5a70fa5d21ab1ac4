// The searches that the user asks for.
import { type InstanceKey, instanceKey } from '../../engine/outline.ts';
import type { Report } from '../../explorer/exploration.ts';
import { withCover } from '../../model/edits/scenarios.ts';
import { plural } from '../../model/limits.ts';
import { locate } from '../../model/lookup.ts';
import { mentionOf } from '../../model/mention.ts';
import { Refusal } from '../../model/problem.ts';
import type { Id, Project } from '../../model/project.ts';
import { runScenarios } from '../scenarios/actions.ts';
import { showBottomTab } from '../session/bottom-panel.ts';
import { currentDialect, currentProject, edit, editorStore } from '../session/editor.ts';
import { focusedItem } from '../session/navigation.ts';
import { LAST_ACTION, notify, notifyError, withdrawNotice } from '../session/notices.ts';
import { openProject } from '../session/project-store.ts';
import { type Question, ask } from './ask.ts';
import { type Findings, explorerStore, ifFresh } from './findings.ts';
import { openRoute } from './open-route.ts';
import { keepRuleResult } from './rule-checks.ts';

/** How long to search after a search of that length has left something undecided. */
export function longerThan(seconds: number | undefined): number {
  return seconds === undefined ? 30 : Math.min(seconds * 4, 600);
}

/**
 * Takes the place of any other search. It gives nothing if its project was left. Nor does it if it was cancelled
 * or the project was edited, unless its result is only to be shown.
 */
async function search<Value>(
  title: string,
  question: Question<Value>,
  purpose: 'show' | 'act',
): Promise<Value | undefined> {
  const [open, project, own] = [openProject(), currentProject(), { title }];
  const store = explorerStore.of(open);
  const isAwaited = (): boolean => open === openProject() && store.getState().search === own;
  const isOutdated = (): boolean => purpose === 'act' && project !== currentProject();
  withdrawNotice(LAST_ACTION);
  store.setState({ search: own, progress: undefined });
  try {
    const value = await ask(question, (progress: Report | undefined) => {
      if (isAwaited()) store.setState({ progress });
      return isAwaited() && !isOutdated();
    });
    if (isAwaited() && isOutdated()) notify('info', 'The search was stopped, because the project changed.');
    else if (purpose === 'show' ? open === openProject() : isAwaited()) return value;
  } catch (error) {
    if (!(error instanceof Refusal)) notifyError(error);
    else if (isAwaited())
      notify('refusal', error.message, { label: 'Show', run: () => showBottomTab('problems') });
  } finally {
    if (store.getState().search === own) store.setState({ search: undefined, progress: undefined });
  }
  return undefined;
}

function freshFindings(project: Project): Findings | undefined {
  return ifFresh(explorerStore.getState().findings, project);
}

export async function explore(seconds?: number): Promise<void> {
  const project = currentProject();
  showBottomTab('explore');
  const found = await search(
    'Exploring…',
    (searches, progress) => searches.explore(project, progress, seconds),
    'show',
  );
  if (!found) return;
  project.rules.forEach((rule, at) => keepRuleResult(rule, { ...found.rules[at]!, project }));
  // A search that was cut short must not replace one that settled more.
  const undecided = freshFindings(project)?.report.undecided.length ?? Infinity;
  if (found.report.undecided.length <= undecided)
    explorerStore.setState({ findings: { ...found, project, seconds } });
}

export async function cover(): Promise<void> {
  const project = currentProject();
  const seconds = freshFindings(project)?.seconds;
  const scenarios = await search(
    'Covering…',
    (searches, progress) => searches.cover(project, progress, seconds),
    'act',
  );
  if (!scenarios) return;
  if (scenarios.length === 0)
    return notify('refusal', 'No run was found that is free of errors and keeps the rules.');
  if (!edit((latest) => withCover(latest, scenarios))) return;
  const added = currentProject().scenarios.length - project.scenarios.length;
  notify(
    'info',
    added > 0 ? `Added ${plural(added, 'scenario')}.` : 'The covering scenarios are already here.',
  );
  runScenarios(currentProject().scenarios);
}

async function reach(id: Id, use: InstanceKey, seconds?: number): Promise<void> {
  const project = currentProject();
  const node = locate(project, id)?.node;
  if (!node) return;
  const name = mentionOf(node, currentDialect());
  const way = await search(
    `Looking for a way to ${name}…`,
    (searches, progress) => searches.findWay(project, progress, id, use, seconds),
    'act',
  );
  if (way?.verdict === 'reached') await openRoute(way.route, `To reach ${name}`);
  else if (way?.verdict === 'never') notify('refusal', `${name} never runs. ${way.reason}`);
  else if (way)
    notify('refusal', `${name} is undecided: no way to it was found, and none was ruled out.`, {
      label: 'Search longer',
      run: () => void reach(id, use, longerThan(seconds)),
    });
}

/** For the use of the selected node that the canvas shows. */
export async function getMeHere(): Promise<void> {
  const item = focusedItem();
  if (!item) return;
  const trail = editorStore.getState().view.via.map((id) => instanceKey(undefined, id));
  await reach(item.id, [...trail, item.key].join('/') as InstanceKey);
}
