// Which of the user's projects a running game's tree belongs to.
import { sameLogic } from '../../debugger/same-logic.ts';
import { dialectOf } from '../../dialects/loader.ts';
import { idsByPlace, matchIds, meaningOf } from '../../files/match-ids.ts';
import { withIds } from '../../files/stored-ids.ts';
import { overlayOn } from '../../live/numbering.ts';
import type { GameListing } from '../../live/protocol.ts';
import { withoutWorld } from '../../live/without-world.ts';
import { pruneLayout } from '../../model/edits/layout.ts';
import { isSameData } from '../../model/header.ts';
import { isPositional } from '../../model/ids.ts';
import { type Located, allNodes, locate, treeById } from '../../model/lookup.ts';
import type { Project } from '../../model/project.ts';
import { afterOutsideChange } from './history.ts';
import { OpenProject } from './open-project.ts';
import { projectStore } from './project-store.ts';
import { stageOf } from './saving/save-status.ts';
import { Tab } from './tab.ts';

/** The entry does not count, since an agent may have chosen any of the trees. */
export function isSameTree(first: Project, second: Project): boolean {
  // A game supplies its own tasks, however they are declared here.
  const { tasks, entry } = first;
  return sameLogic(withoutWorld(first), withoutWorld({ ...second, tasks, entry }), dialectOf(first));
}

/** A tree that a game runs. */
export interface GameProgram {
  /** The game's connection, and the program's id in it. */
  readonly game: string;
  readonly id: string;
  readonly project: Project;
  /** Whether the project's name is its file's, and not just the game's. */
  readonly isNamed: boolean;
  /** It was read from an engine's account of its running tree, which lacks some of what the files say. */
  readonly isAccount?: boolean;
}

/** The program that the project was last attached to. */
const attachedProgramStore = projectStore<{ program?: GameProgram }>(() => ({}));

/** The share of their leaves' names that two projects have in common, from 0 to 1. */
function likenessOf(first: Project, second: Project): number {
  const [one, other] = [first, second].map(
    (project) =>
      new Set(
        allNodes(project).flatMap(({ node }) => (node.children.length > 0 ? [] : (node.name ?? node.type))),
      ),
  );
  return (2 * [...one!].filter((name) => other!.has(name)).length) / (one!.size + other!.size || 1);
}

function isListed({ game, id }: GameProgram, games: readonly GameListing[]): boolean {
  return games.some((listed) => listed.id === game && listed.agents.some(({ program }) => program === id));
}

/** How well the program fits the project: 0 if it is no version of it. An edited project ranks above an untouched copy. */
function fitOf(open: OpenProject, program: GameProgram, games: readonly GameListing[]): number {
  const [{ project }, theirs] = [open.document, program.project];
  const isWork = stageOf(open) !== 'starter';
  if (program.isAccount ? overlayOn(project)(theirs) : isSameTree(project, theirs)) return isWork ? 3 : 0.5;
  const earlier = attachedProgramStore.of(open).getState().program;
  if (earlier && isSameTree(earlier.project, theirs)) return isWork ? 2.5 : 0.25;
  // While the project's own program still runs, one that only looks like it is another tree.
  const isOfAnother =
    earlier && (earlier.game !== program.game || earlier.id !== program.id) && isListed(earlier, games);
  if (!isWork || isOfAnother || project.dialect !== theirs.dialect) return 0;
  const likeness = likenessOf(project, theirs);
  const isAlike = project.name === theirs.name ? likeness > 0 : likeness >= 0.5 && !program.isNamed;
  return isAlike ? 1 + likeness : 0;
}

/**
 * Opens the user's own version of what the game runs, with its files and its edits. Only where there is none
 * does it open a copy of the game's. Says whether it could.
 */
export async function openForGame(
  tab: Tab,
  program: GameProgram,
  games: readonly GameListing[] = [],
): Promise<boolean> {
  const formats = program.isAccount ? dialectOf(program.project).formats.map(({ title }) => title) : [];
  const fits = (await tab.projectsAtHand(program.project.name, formats)).map((open) => ({
    open,
    fit: fitOf(open, program, games),
  }));
  const best = fits.reduce((leader, other) => (other.fit > leader.fit ? other : leader));
  const open = best.fit > 0 ? best.open : new OpenProject({ project: program.project, sources: [] });
  attachedProgramStore.of(open).setState({ program });
  return tab.switchTo(open);
}

/**
 * The project with the ids that its nodes have in `other`, another version of it. Ids that were derived from
 * positions name other nodes once a tree has been edited, so then the nodes are matched by what they say.
 */
export function withIdsOf(other: Project, project: Project): Project {
  const gistOf = ({ node, parent }: Located): unknown => [meaningOf(node), parent?.node.id];
  const isSound =
    project.trees.some(({ id }) => treeById(other, id)) &&
    allNodes(project).every((located) => {
      const twin = isPositional(located.node.id) && locate(other, located.node.id);
      return !twin || isSameData(gistOf(twin), gistOf(located));
    });
  if (isSound) return project;
  // Loose branches are not matched, so their ids could clash. No game runs them.
  const trees = project.trees.map((tree) => ({ ...tree, loose: [] }));
  return withIds(pruneLayout({ ...project, trees }), idsByPlace(trees, matchIds(other.trees, trees)));
}

/** Notes what the game now runs. A copy of its tree that the user has not edited follows it, with its breakpoints. */
export function followGame(open: OpenProject, program: GameProgram): void {
  attachedProgramStore.of(open).setState({ program });
  const { project } = open.document;
  if (stageOf(open) !== 'starter' || isSameTree(project, program.project)) return;
  const document = { project: withIdsOf(project, program.project), sources: [] };
  open.saving.setState({ opened: document });
  open.editor.setState((state) => afterOutsideChange(state, document));
}
