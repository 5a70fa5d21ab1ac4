import { type ReactElement, Suspense, lazy } from 'react';
import { declareKey } from '../../model/edits/simulation.ts';
import { treeById } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import type { Project } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { type Character, rolesOf } from '../../model/world.ts';
import { eventsInSetup } from '../../simulation/run-setup.ts';
import { useEditor, useProject, useSampledRevision } from '../common/hooks.ts';
import { splitAssignment } from '../session/argument-text.ts';
import { currentDialect, editOrThrow, editorStore } from '../session/editor.ts';
import { agentsOf, watchedAgent } from '../session/run/marks.ts';
import { latestBoard, latestKey, latestName } from '../session/run/renames.ts';
import { isTickless, runStore, tickOf } from '../session/run/run-store.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { TextField } from '../ui/TextField.tsx';
import { Windowed } from '../ui/Windowed.tsx';
import { type BoardRow, boardRows, treeRows } from './board-rows.ts';
import { KeyRow } from './KeyRow.tsx';
import { mentionedKeys } from './mentioned-keys.ts';

const Events = lazy(() => import('./Events.tsx'));

export function addKey(text: string): void {
  if (text.trim() === '') return;
  const [key, start = ''] = splitAssignment(text);
  if (key === '') throw new Refusal('Name the key first, as in health = 100.');
  editOrThrow((project) => {
    if (project.blackboard.some((entry) => entry.key === key))
      throw new Refusal(`There is already a key named "${key}".`);
    return declareKey(project, key, parseValue(start));
  });
}

/** The character that is watched or, before a run, that will be: the chosen one if it runs the tree in view. */
function shownCharacter(project: Project): Character | undefined {
  const roles = rolesOf(project, currentDialect());
  const watched = watchedAgent()?.member.id;
  if (watched !== undefined)
    return roles.find(({ character }) => character?.name === latestName(watched))?.character;
  const inView = treeById(project, editorStore.getState().view.tree)!;
  const runners = roles.filter(
    ({ tree }) => tree && reachableTrees(project, [tree], currentDialect()).has(inView),
  );
  const among = runners.length > 0 ? runners : roles;
  return (among.find(({ character }) => character?.name === runStore.getState().agent) ?? among[0])
    ?.character;
}

export function Blackboard(): ReactElement {
  useSampledRevision();
  useEditor(({ view }) => view);
  const project = useProject();
  const [dialect, character] = [currentDialect(), shownCharacter(project)];
  const agents = agentsOf(project);
  const run = runStore.getState();
  const [frame, position] = [run.source?.playhead.frame, watchedAgent()?.position ?? 0];
  const board = frame && latestBoard(frame.boards[position]!);
  // A tree that runs alone takes the place of the entry.
  const top =
    treeById(project, watchedAgent()?.member.outline[0]?.tree.id) ??
    rolesOf(project, dialect).find((role) => role.character === character)?.tree;
  const declared = new Map(project.blackboard.map((declaration) => [declaration.key, declaration]));
  // Those that are mentioned come first, so that giving one a starting value does not move its row.
  const names = new Set([
    ...mentionedKeys(project, dialect, top),
    ...[...project.blackboard, ...(character?.blackboard ?? [])].map(({ key }) => key),
    ...(board?.keys() ?? []),
  ]);
  const ofTrees = frame ? treeRows(frame, position, tickOf(run)) : [];
  const rows = boardRows(
    names,
    ofTrees.map((row) => (row.kind === 'key' ? { ...row, key: latestKey(row.key) } : row)),
  );
  // Nothing has been written before a run, so that column holds the descriptions.
  const isDescribed = !frame && project.blackboard.some(({ description }) => description);
  const rowOf = (row: BoardRow): ReactElement =>
    row.kind === 'key' ? (
      <KeyRow
        key={`key ${row.key}`}
        row={row}
        declared={declared.get(row.key)}
        character={character}
        entry={board?.get(row.key)}
        tick={tickOf(run)}
      />
    ) : row.kind === 'alias' ? (
      <tr key={`alias ${row.key}`} data-idle={row.isIdle ? '' : undefined}>
        <th scope="row" className="alias">
          {row.shortName}
        </th>
        <td>
          <code className="fixed-value">{formatValue(row.value)}</code>
        </td>
        <td colSpan={3} className="written">
          It is the key <code>{latestKey(row.target)}</code>
        </td>
      </tr>
    ) : (
      <tr key={`scope ${row.key}`}>
        <th scope="rowgroup" colSpan={5} className="scope">
          In {row.name}
          {row.isIdle && ', which is not running'}
        </th>
      </tr>
    );
  return (
    <>
      {frame && eventsInSetup(frame.setup).length > 0 && (
        <Suspense>
          <Events frame={frame} agent={position} tick={tickOf(run)} />
        </Suspense>
      )}
      <table className="table blackboard">
        <thead>
          <tr>
            <th scope="col">Key</th>
            <th scope="col">
              Value now
              {agents.length > 1 && ` for ${character?.name ?? watchedAgent()?.member.name}`}
            </th>
            <th scope="col">
              {isDescribed ? 'Description' : isTickless(run) ? 'Last change' : 'Last written by'}
            </th>
            <th scope="col">Starts as</th>
            <td className="actions" />
          </tr>
        </thead>
        <tbody>
          <Windowed as="tr" items={rows}>
            {(some) => some.map(rowOf)}
          </Windowed>
          <tr>
            <td>
              <TextField label="New key" value="" placeholder="Add a key: health = 100" onCommit={addKey} />
            </td>
            <td colSpan={4} className="muted">
              {names.size === 0 && 'The blackboard is the memory that a tree’s nodes share.'}
            </td>
          </tr>
        </tbody>
      </table>
    </>
  );
}
