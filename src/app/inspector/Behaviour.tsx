import { type ReactElement, Suspense, lazy, useState } from 'react';
import { ARGUMENT_KINDS } from '../../model/argument.ts';
import { LIMITS, formatCount, plural } from '../../model/limits.ts';
import type { Id } from '../../model/project.ts';
import type { Subject, TaskBehaviour } from '../../model/task-behaviour.ts';
import { startingArgument, usesOfTask } from '../../model/tasks.ts';
import { behaviourIn, wayOf } from '../../simulation/behaviours.ts';
import { WORLD_ACTIONS } from '../../simulation/world/actions.ts';
import { BackToAutopilot, PilotedTask } from '../autopilot/PilotedTask.tsx';
import { STARTER_CODE } from '../code/starter-code.ts';
import { CommandButton } from '../common/CommandButton.tsx';
import { useDialect, useProject, useRun, useStubsAtCursor } from '../common/hooks.ts';
import { SwitchedStubNote } from '../debugging/SwitchedStubs.tsx';
import { currentProject } from '../session/editor.ts';
import { notify } from '../session/notices.ts';
import { projectStore } from '../session/project-store.ts';
import {
  changeBehaviour,
  dropOwnStub,
  projectAtCursor,
  releaseCode,
  typeCode,
} from '../session/run/stubs.ts';
import { typingGesture } from '../session/typing.ts';
import { IconButton } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Empty, Row, Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { WORLD } from '../world/commands.ts';
import { ArgumentField } from './ArgumentField.tsx';
import { StubSettings } from './StubSettings.tsx';

const TaskCodeEditor = lazy(() => import('../code/TaskCodeEditor.tsx'));

type Of<Kind> = Extract<TaskBehaviour, { kind: Kind }>;

function CodeSettings({ behaviour }: { behaviour: Of<'code'> }): ReactElement {
  const [isLarge, setLarge] = useState(false);
  const setCode = (code: string): void => {
    if (code.length > LIMITS.codeLength)
      notify('refusal', `Code is limited to ${formatCount(LIMITS.codeLength)} characters.`);
    else typeCode(behaviour, code, typingGesture());
  };
  const isPlaying = useRun(({ playing, source }) => playing && source?.kind === 'simulation');
  const editor = (
    <div className={isLarge ? 'task-code large' : 'task-code'}>
      <Suspense>
        <TaskCodeEditor
          task={behaviour.task}
          code={behaviour.code}
          onChange={setCode}
          onFinish={releaseCode}
        />
      </Suspense>
      {!isLarge && (
        <IconButton icon="fit" label="Edit the code in a larger window" onClick={() => setLarge(true)} />
      )}
    </div>
  );
  const note = isPlaying && (
    <Empty>The run takes new code when you leave the editor, pause or press Ctrl+Enter.</Empty>
  );
  if (!isLarge)
    return (
      <>
        {note}
        {editor}
      </>
    );
  return (
    <Dialog title={`Code of ${behaviour.task}`} width={820} onClose={() => setLarge(false)}>
      {note}
      {editor}
    </Dialog>
  );
}

function WorldSettings({ behaviour }: { behaviour: Of<'world'> }): ReactElement {
  const { world } = useProject();
  const action = WORLD_ACTIONS.get(behaviour.action);
  const args =
    action?.parameters.map(
      (parameter, position) => behaviour.args[position] ?? startingArgument(parameter),
    ) ?? [];
  const names = new Set([...WORLD_ACTIONS.keys(), behaviour.action]);
  return (
    <>
      <Select
        label="Ready-made task"
        value={behaviour.action}
        options={[...names].map((name) => [name, name])}
        onChange={(next) => changeBehaviour({ ...behaviour, action: next, args: [] })}
      />
      <Empty>
        {action?.description} {args.length > 0 && 'A node’s own arguments replace these:'}
      </Empty>
      {action?.parameters.map(({ name, kind }, position) => (
        <Row key={`${action.name} ${name}`} caption={name}>
          <ArgumentField
            label={name}
            parameter={{
              kinds: ARGUMENT_KINDS.filter((other) => other === kind || other === 'key'),
              initial: args[position]!,
            }}
            argument={args[position]}
            onChange={(argument, typing) =>
              changeBehaviour(
                { ...behaviour, args: args.with(position, argument!) },
                typing ? name : undefined,
              )
            }
          />
        </Row>
      ))}
      {!world && <CommandButton command={WORLD.add} labelled className="outlined" />}
    </>
  );
}

const WAYS = [
  ['stub', 'Stub'],
  ['code', 'Code'],
  ['world', 'World'],
] as const;

/** Each task's earlier behaviours, by kind, so that switching back to a kind restores it. */
const setAsideStore = projectStore(() => ({ setAside: new Map<string, TaskBehaviour>() }));

function switchWay(from: TaskBehaviour, way: (typeof WAYS)[number][0]): void {
  const { task } = from;
  const [{ setAside }, own] = [setAsideStore.getState(), behaviourIn(currentProject(), task)];
  if (wayOf(from) === way) return;
  if (from.kind !== 'autopilot') setAside.set(`${wayOf(from)} ${task}`, from);
  const fresh = {
    stub: { task, kind: 'pattern', results: 'S' },
    code: { task, kind: 'code', code: STARTER_CODE },
    world: { task, kind: 'world', action: WORLD_ACTIONS.has(task) ? task : 'MoveTo', args: [] },
  } as const;
  changeBehaviour(wayOf(own) === way ? own : (setAside.get(`${way} ${task}`) ?? fresh[way]));
  if (own.kind === 'code' && own.code !== STARTER_CODE && behaviourIn(currentProject(), task).kind !== 'code')
    notify('info', `${task}’s code is no longer in the project. Switch back, or undo, to restore it.`);
}

/** Chooses between the task's general behaviour and a stub of the node's own, which begins as a copy of that. */
function UseChoice({ behaviour, node }: { behaviour: TaskBehaviour; node: Id }): ReactElement {
  const { task } = behaviour;
  const isStub =
    wayOf(behaviour) === 'stub' && behaviour.kind !== 'actsLike' && behaviour.kind !== 'autopilot';
  const own: TaskBehaviour = isStub ? { ...behaviour, node } : { task, node, kind: 'pattern', results: 'S' };
  return (
    <span className="segmented" role="group" aria-label="Applies to">
      <button type="button" aria-pressed={!behaviour.node} onClick={() => dropOwnStub(task, node)}>
        All uses
      </button>
      <button type="button" aria-pressed={!!behaviour.node} onClick={() => changeBehaviour(own)}>
        Only this one
      </button>
    </span>
  );
}

/** What the task does in simulation, at that node or in general, from the present point of the run on. */
export function Behaviour({ task, node }: Subject): ReactElement {
  const project = useProject();
  const own = behaviourIn(project, task, node);
  // Only a stub is shown as it was at the cursor: older code, once typed in, would replace the newer.
  useStubsAtCursor((atCursor) => JSON.stringify(behaviourIn(atCursor, task, node)));
  const then = behaviourIn(projectAtCursor(), task, node);
  const behaviour = wayOf(then) === 'stub' ? then : own;
  const isRecording = useRun(({ source }) => source?.kind === 'recording');
  const uses = usesOfTask(project, useDialect(), task);
  const differing = uses.filter((use) => behaviourIn(project, task, use.node.id).node).length;
  return (
    <Section title={`What ${task} does here`}>
      {node && (uses.length > 1 || behaviour.node) && (
        <fieldset disabled={isRecording}>
          <UseChoice behaviour={behaviour} node={node} />
        </fieldset>
      )}
      {!behaviour.node && differing > 0 && (
        <Empty>Not for the {plural(differing, 'use')} set to “Only this one”.</Empty>
      )}
      {!behaviour.node && (
        <span className="segmented" role="group" aria-label="Behaviour">
          {WAYS.map(([way, title]) => (
            <button
              key={way}
              type="button"
              aria-pressed={wayOf(behaviour) === way}
              disabled={isRecording}
              onClick={() => switchWay(behaviour, way)}
            >
              {title}
            </button>
          ))}
        </span>
      )}
      {behaviour.kind === 'code' ? (
        <CodeSettings behaviour={behaviour} />
      ) : behaviour.kind === 'world' ? (
        <WorldSettings behaviour={behaviour} />
      ) : behaviour.kind === 'autopilot' ? (
        <fieldset disabled={isRecording}>
          <PilotedTask task={task} role={behaviour.role} />
        </fieldset>
      ) : (
        <fieldset disabled={isRecording}>
          <StubSettings
            stub={behaviour.kind === 'actsLike' ? { task, kind: 'pattern', results: 'S' } : behaviour}
          />
          {!behaviour.node && <BackToAutopilot task={task} />}
        </fieldset>
      )}
      <SwitchedStubNote subject={behaviour} />
    </Section>
  );
}
