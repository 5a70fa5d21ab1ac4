import { type StoreApi, createStore } from 'zustand/vanilla';
import { dialectOf } from '../../dialects/loader.ts';
import type { Behaviour } from '../../explorer/compare/compare.ts';
import { diffProjects } from '../../files/diff/diff.ts';
import { comparedProjects } from '../../files/diff/documents.ts';
import type { Document } from '../../files/document.ts';
import { locate, treeById } from '../../model/lookup.ts';
import { Refusal, describeError } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { ask } from '../explorer/ask.ts';
import { openRoute } from '../explorer/open-route.ts';
import { tab } from '../files/page-tab.ts';
import { bottomPanelStore } from '../session/bottom-panel.ts';
import { currentScene } from '../session/current-scene.ts';
import { openTree, select } from '../session/editor.ts';
import { goToNode, revealItem } from '../session/navigation.ts';
import { LAST_ACTION, notifyError, withdrawNotice } from '../session/notices.ts';
import { OpenProject } from '../session/open-project.ts';
import type { Preview } from '../session/preview.ts';
import { openProject, openStore } from '../session/project-store.ts';
import { worldPaneStore } from '../session/world-pane.ts';
import { isAllowedInChanges, isAllowedInRun } from './allowed.ts';
import { type ShownChange, combine } from './combine.ts';

/** A version to compare the open project with. */
export interface Base {
  /** It follows "Compared with", as "the last commit" does. */
  readonly title: string;
  readonly document: Document;
  /** The version whose run to open, once one that differs is found. */
  readonly run?: Version;
}

export type Version = 'before' | 'after';

export const VERSION_NAMES = { before: 'old version', after: 'new version' } as const;

interface ComparisonState {
  /** The position of the change that was last gone to. */
  readonly at: number;
  /** Absent while it is being searched for. */
  readonly behaviour: Behaviour | undefined;
  /** How long that search may take, if not the usual time. */
  readonly seconds: number | undefined;
}

const comparisons = new WeakMap<OpenProject, Comparison>();

export function comparisonOf(open: OpenProject): Comparison | undefined {
  return comparisons.get(open);
}

/** The user's project as it was when the comparison began, against another version. It has three views: the changes, and each version's run. */
export class Comparison {
  readonly title: string;
  readonly changes: readonly ShownChange[];
  readonly views: Readonly<Record<Version | 'changes', OpenProject>>;
  readonly store: StoreApi<ComparisonState> = createStore<ComparisonState>(() => ({
    at: -1,
    behaviour: undefined,
    seconds: undefined,
  }));
  readonly #compared: readonly [before: Project, after: Project];

  /** Throws a `Refusal` if the versions are for different engines. */
  constructor(behind: OpenProject, base: Base) {
    const [dialect, other] = [dialectOf(behind.document.project), dialectOf(base.document.project)];
    if (dialect !== other)
      throw new Refusal(
        `This project cannot be compared with ${base.title}: it is ${dialect.title}, and that is ${other.title}.`,
      );
    const [before, after] = [behind.overridden.showOther(base.document), behind.document];
    this.#compared = comparedProjects(before, after, dialect);
    const diff = diffProjects(...this.#compared, dialect);
    const { project, marks, changes } = combine(before.project, after.project, diff, dialect);
    this.title = base.title;
    this.changes = changes;
    this.views = {
      changes: this.#view({ project, sources: [] }, { behind, marks, allows: isAllowedInChanges }),
      before: this.#view(before, { behind, allows: isAllowedInRun }),
      after: this.#view(after, { behind, allows: isAllowedInRun }),
    };
  }

  #view(document: Document, preview: Preview): OpenProject {
    const open = new OpenProject(document);
    open.preview = preview;
    const isTimeline = document.project.blackboard.length === 0;
    bottomPanelStore.of(open).setState({ open: true, ...(isTimeline && { tab: 'timeline' }) });
    worldPaneStore.of(open).setState({ open: false });
    comparisons.set(open, this);
    return open;
  }

  show(view: Version | 'changes'): void {
    withdrawNotice(LAST_ACTION);
    if (openProject() !== this.views[view]) openStore.setState({ open: this.views[view] });
  }

  /** Shows the change at that position, in whichever tree it is. */
  goTo(at: number): void {
    const change = this.changes[at];
    if (!change) return;
    this.show('changes');
    this.store.setState({ at });
    const { project } = this.views.changes.document;
    const tree = treeById(project, change.id);
    if (change.id && locate(project, change.id)) return goToNode(change.id);
    if (!tree) return select([]);
    openTree(tree.id);
    revealItem(currentScene().nodes[0]);
  }

  /** After the last change comes the first. */
  step(by: 1 | -1): void {
    const [{ at }, { length }] = [this.store.getState(), this.changes];
    this.goTo((Math.max(at, by > 0 ? -1 : 0) + by + length) % length);
  }

  /** Looks for a run in which the versions differ, until the comparison is closed. */
  async search(seconds?: number): Promise<void> {
    const [before, after] = this.#compared;
    this.store.setState({ behaviour: undefined, seconds });
    const behaviour = await ask(
      (searches, progress) => searches.compare(after, progress, before, seconds),
      () => comparisonOf(openProject()) === this,
    ).catch((error: unknown): Behaviour => ({ verdict: 'undecided', reason: describeError(error) }));
    this.store.setState({ behaviour });
  }

  /** Opens that version at the tick where the two part. */
  openRun(version: Version): void {
    const { behaviour } = this.store.getState();
    if (behaviour?.verdict !== 'differs') return;
    this.show(version);
    const story = behaviour.reason.replace(/\.$/, '');
    void openRoute({ ...behaviour[version], story }, `Run in the ${VERSION_NAMES[version]}`);
  }

  close(): void {
    withdrawNotice(LAST_ACTION);
    tab.endPreview().catch(notifyError);
  }
}
