import type { ReactElement } from 'react';
import type { BoardEntry } from '../../debugger/frame.ts';
import { SCOPE_SEPARATOR } from '../../engine/tree-scope.ts';
import { declareKey, removeKey } from '../../model/edits/simulation.ts';
import { updateThing } from '../../model/edits/world.ts';
import { groupBy } from '../../model/lists.ts';
import { treeById } from '../../model/lookup.ts';
import { Refusal } from '../../model/problem.ts';
import type { KeyDeclaration, Project } from '../../model/project.ts';
import { reachableTrees } from '../../model/references.ts';
import { type Character, rolesOf } from '../../model/world.ts';
import { useBreakpoints, useEditor, useProject, useSampledRevision } from '../common/hooks.ts';
import { TickLink } from '../common/RunLinks.tsx';
import { splitAssignment } from '../session/argument-text.ts';
import { currentDialect, edit, editOrThrow, editorStore } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { toggleKeyBreakpoint } from '../session/run/breakpoints.ts';
import { changeRun } from '../session/run/controls.ts';
import { agentsOf, watchedAgent } from '../session/run/marks.ts';
import { latestBoard, latestName } from '../session/run/renames.ts';
import { runStore, tickOf } from '../session/run/run-store.ts';
import { formatValue, parseValue } from '../session/value-text.ts';
import { IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Windowed } from '../ui/Windowed.tsx';
import { Writer } from './KeyHistory.tsx';
import { mentionedKeys } from './mentioned-keys.ts';

interface KeyRowProps {
  name: string;
  declared: KeyDeclaration | undefined;
  /** The character whose blackboard is shown. */
  character: Character | undefined;
  entry: BoardEntry | undefined;
  tick: number;
}

/** Empty for the top blackboard. */
function scopeOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf(SCOPE_SEPARATOR)));
}

function KeyRow({ name, declared, character, entry, tick }: KeyRowProps): ReactElement {
  const own = character?.blackboard.find(({ key }) => key === name);
  const setStart = (text: string): void =>
    editOrThrow((project) => {
      const value = parseValue(text);
      if (!character || !own) return declareKey(project, name, value);
      const blackboard = character.blackboard.map((one) => (one === own ? { ...own, value } : one));
      return updateThing(project, 'characters', project.world!.characters.indexOf(character), { blackboard });
    });
  const setNow = (text: string): void =>
    changeRun({ kind: 'write', agent: watchedAgent()?.position ?? 0, key: name, value: parseValue(text) });
  const hasBreakpoint = useBreakpoints(({ breakpoints }) => breakpoints.some(({ key }) => key === name));
  const { source } = runStore.getState();
  const start = (own ?? declared) ? formatValue((own ?? declared)!.value) : '';
  const now = entry?.value === undefined ? '' : formatValue(entry.value);
  return (
    <tr data-changed={tick > 0 && entry?.tick === tick ? '' : undefined}>
      <th scope="row">
        <span className="key-name">
          <button
            type="button"
            className="key-breakpoint"
            aria-label={`Break when ${name} changes`}
            title={`Break when ${name} changes`}
            aria-pressed={hasBreakpoint}
            onClick={() => toggleKeyBreakpoint(name)}
          />
          <button
            type="button"
            className="link list-title"
            title={`Show the history and uses of ${name}`}
            onClick={() => inspect({ kind: 'key', name })}
          >
            {scopeOf(name) ? name.slice(scopeOf(name).length + SCOPE_SEPARATOR.length) : name}
          </button>
        </span>
      </th>
      <td>
        <TextField
          code
          label={`Value of ${name}`}
          value={source && (entry || tick > 0) ? now : start}
          placeholder="not set"
          onCommit={source ? setNow : setStart}
        />
      </td>
      <td className="written">
        {source && !!entry?.tick && (
          <>
            <Writer setup={source.playhead.frame.setup} node={entry.writer} />,{' '}
            {entry.tick === tick ? (
              <strong>this tick</strong>
            ) : (
              <TickLink cursor={source.playhead.recording.endOf(entry.tick)} />
            )}
          </>
        )}
      </td>
      <td>
        <TextField
          code
          label={`Start of ${name}`}
          value={start}
          placeholder="not declared"
          onCommit={setStart}
        />
      </td>
      <td className="actions">
        {declared && (
          <IconButton
            icon="trash"
            label={`Remove ${name}`}
            onClick={() => edit((project) => removeKey(project, name))}
          />
        )}
      </td>
    </tr>
  );
}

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
  const recorded = run.source?.playhead.frame.boards[watchedAgent()?.position ?? 0];
  const board = recorded && latestBoard(recorded);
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
  const rows = [...new Map([['', []], ...groupBy(names, scopeOf)])].flatMap(([scope, keys]) => [
    ...(scope ? [{ scope }] : []),
    ...keys,
  ]);
  const rowOf = (row: (typeof rows)[number]): ReactElement =>
    typeof row === 'string' ? (
      <KeyRow
        key={`key ${row}`}
        name={row}
        declared={declared.get(row)}
        character={character}
        entry={board?.get(row)}
        tick={tickOf(run)}
      />
    ) : (
      <tr key={`scope ${row.scope}`}>
        <th scope="rowgroup" colSpan={5} className="scope">
          In {row.scope}
        </th>
      </tr>
    );
  return (
    <table className="table blackboard">
      <thead>
        <tr>
          <th scope="col">Key</th>
          <th scope="col">
            Value now
            {agents.length > 1 && ` for ${character?.name ?? watchedAgent()?.member.name}`}
          </th>
          <th scope="col">Last written by</th>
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
  );
}
