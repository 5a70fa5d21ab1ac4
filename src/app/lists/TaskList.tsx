import { type KeyboardEvent, type ReactElement, useState } from 'react';
import { declareTask, removeTask } from '../../model/edits/tasks.ts';
import { plural } from '../../model/limits.ts';
import { projectTasks } from '../../model/tasks.ts';
import { useDialect, useInspected, useProject } from '../common/hooks.ts';
import { renameInspected } from '../editing/parameter-focus.ts';
import { edit } from '../session/editor.ts';
import { inspect } from '../session/inspected.ts';
import { notify } from '../session/notices.ts';
import { matchesWords } from '../session/search.ts';
import { Filtered } from '../ui/Filtered.tsx';
import { Icon } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { Windowed } from '../ui/Windowed.tsx';

function onTaskKey({ key, repeat }: KeyboardEvent, name: string, uses: number): void {
  if (repeat) return;
  if (key === 'F2') renameInspected({ kind: 'task', name });
  else if (key !== 'Delete') return;
  else if (uses > 0) notify('refusal', `${name} cannot be deleted while it has ${plural(uses, 'use')}.`);
  else edit((project, dialect) => removeTask(project, dialect, name));
}

export default function TaskList(): ReactElement {
  const [query, setQuery] = useState('');
  const current = useInspected(({ inspected }) => inspected?.kind === 'task' && inspected.name);
  const all = projectTasks(useProject(), useDialect());
  const tasks = all.filter(({ name }) => matchesWords(name, query));
  const typed = query.trim();
  const isNew = typed !== '' && !all.some(({ name }) => name === typed);

  function openTyped(): void {
    if (isNew) edit((project, dialect) => declareTask(project, dialect, typed));
    if (typed !== '') inspect({ kind: 'task', name: typed });
    setQuery('');
  }

  return (
    <Filtered label="Find or declare a task" onEnter={openTyped} query={query} onQuery={setQuery}>
      <ul className="list">
        {isNew && (
          <li>
            <button type="button" className="list-row" onClick={openTyped}>
              <Icon name="plus" size={14} />
              <span className="list-title">Declare “{typed}”</span>
            </button>
          </li>
        )}
        <Windowed as="li" items={tasks}>
          {(run) =>
            run.map(({ name, declaration, uses }) => (
              <li key={name}>
                <button
                  type="button"
                  className="list-row"
                  aria-current={name === current}
                  title={name}
                  onClick={() => inspect({ kind: 'task', name })}
                  onKeyDown={(event) => onTaskKey(event, name, uses.length)}
                >
                  <Icon name={declaration?.kind ?? 'task'} size={14} />
                  <span className="list-title">{name}</span>
                  <span className="list-note">{plural(uses.length, 'use')}</span>
                </button>
              </li>
            ))
          }
        </Windowed>
      </ul>
      {all.length === 0 && !isNew && (
        <Empty>
          Tasks are the actions and conditions that your game provides. Type a name above to declare one.
        </Empty>
      )}
    </Filtered>
  );
}
