import { Handle, type NodeProps } from '@xyflow/react';
import { type ReactElement, memo } from 'react';
import type { Id } from '../../model/project.ts';
import type { Subject, TaskBehaviour } from '../../model/task-behaviour.ts';
import { behaviourIn } from '../../simulation/behaviours.ts';
import {
  useBreakpoints,
  useEditor,
  useHasBreakpoint,
  useIsSelected,
  useMark,
  useRun,
  useStubsAtCursor,
} from '../common/hooks.ts';
import { ChangeMark, useChangeMarks } from '../compare/marks.tsx';
import { StubSwitch } from '../debugging/StubSwitch.tsx';
import { useDeadReasons } from '../explorer/findings.ts';
import { useLive } from '../live/live-store.ts';
import { problemsById } from '../session/problems.ts';
import { toggleBreakpoints } from '../session/run/breakpoints.ts';
import { type Mark, MarkFlag, signOf, statusNameOf } from '../session/run/marks.ts';
import { isTickless } from '../session/run/run-store.ts';
import { STUB_RESULTS } from '../session/run/stubs.ts';
import type { SceneNode } from '../session/scene/scene.ts';
import { Icon } from '../ui/Icon.tsx';
import { BranchChip } from './BranchChip.tsx';
import { type CardNode, SIDES } from './flow-elements.ts';
import { useHovered } from './FullText.tsx';
import { Score, Statistics, TimeLeft } from './RunBadges.tsx';

function BreakpointMargin({ id }: { id: Id }): ReactElement {
  const isSet = useHasBreakpoint(id);
  const pauses = useBreakpoints(
    ({ breakpoints }) =>
      !breakpoints.some(({ node, disabled, message }) => node === id && (disabled || message)),
  );
  const isForAny = useBreakpoints(({ breakpoints }) =>
    breakpoints.some(({ node, anyAgent }) => node === id && anyAgent),
  );
  return (
    <button
      type="button"
      data-any={isForAny || undefined}
      className={pauses ? 'card-margin' : 'card-margin hollow'}
      tabIndex={-1}
      aria-label="Breakpoint"
      aria-pressed={isSet}
      title={isSet ? 'Remove breakpoint (F9)' : 'Set breakpoint (F9)'}
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => toggleBreakpoints([id])}
    />
  );
}

function ProblemBadge({ id }: { id: Id }): ReactElement | null {
  const problems = useEditor(({ document }) => problemsById(document).get(id));
  if (!problems?.[0]) return null;
  const text = problems.map(({ message }) => message).join('\n');
  return (
    <span className={`card-problem ${problems[0].severity}`} role="img" aria-label={text} title={text}>
      <Icon name={problems[0].severity} size={12} />
    </span>
  );
}

function StatusSign({ mark }: { mark: Mark }): ReactElement {
  const name = signOf(mark);
  const text = mark & MarkFlag.Carried ? `${name} in an earlier tick` : name;
  return (
    <span className="card-status" role="img" aria-label={text} title={text}>
      {name !== 'idle' && <Icon name={name} size={14} />}
    </span>
  );
}

function CardFace({ item: { card, key } }: { item: SceneNode }): ReactElement {
  return (
    <span className="card-text">
      {card.caption && (
        <span className="card-caption">
          <span>{card.captionLines[0]}</span>
          {card.caption.isScore && <Score nodeKey={key} />}
        </span>
      )}
      <span className="card-title">{card.lines.join('\n')}</span>
      {card.detailLines[0] && <span className="card-detail">{card.detailLines[0]}</span>}
      {card.commentLines[0] && <span className="card-detail comment">{card.commentLines[0]}</span>}
    </span>
  );
}

/** The part of a card that changes with the run. Its children do not, so they are not drawn again. */
function StatusFrame({ item, children }: { item: SceneNode; children: ReactElement }): ReactElement {
  const mark = useMark(item.key);
  const selected = useIsSelected(item.id);
  return (
    <div
      className={`card ${item.card.shape}`}
      data-status={statusNameOf(mark)}
      data-current={mark & MarkFlag.Current ? '' : undefined}
      data-earlier={mark & MarkFlag.Carried ? '' : undefined}
      data-halted={mark & MarkFlag.Halted ? '' : undefined}
      data-unwatched={mark & MarkFlag.Unwatched ? '' : undefined}
      data-selected={selected ? '' : undefined}
    >
      {children}
      <StatusSign mark={mark} />
      {signOf(mark) !== statusNameOf(mark) && <span className="card-tag halted">{signOf(mark)}</span>}
      {!!(mark & MarkFlag.Fault) && <span className="card-tag fault">error: see the log</span>}
    </div>
  );
}

/** A hidden switch on every stub would be most of the cards' elements. */
function SwitchOnDemand({ item }: { item: SceneNode }): ReactElement | false {
  const [isHovered, isSelected] = [useHovered(({ key }) => key === item.key), useIsSelected(item.id)];
  return (isHovered || isSelected) && <StubSwitch task={item.card.task!} node={item.id} />;
}

/** What stands in for the task's own code: in words on a roomy card, and in a sign on a row. */
function TaskSetting({ task, node }: Subject): ReactElement | null {
  const setting = useStubsAtCursor((project) => {
    const behaviour = behaviourIn(project, task, node);
    return describeSetting(behaviour).replace('stub', behaviour.node ? 'own' : 'stub');
  });
  const [sign = '', words] = setting.split('\n');
  return setting ? (
    <span
      className="card-setting"
      role="img"
      aria-label={words}
      title={words}
      data-sign={sign}
      data-words={words}
    />
  ) : null;
}

/** A sign and, on a second line, the words for it. */
function describeSetting(behaviour: TaskBehaviour): string {
  switch (behaviour.kind) {
    case 'pattern': {
      const fixed = STUB_RESULTS.find(({ letter }) => letter === behaviour.results);
      return fixed
        ? `${fixed.letter}\nstub: ${fixed.label.toLowerCase()}`
        : `…\nstub: ${behaviour.results.slice(0, 8)}`;
    }
    case 'autopilot':
      return `A\nauto: ${behaviour.role}`;
    case 'timed':
      return `t\nstub: ${behaviour.seconds} s`;
    case 'chance':
      return `%\nstub: ${Math.round(behaviour.chance * 100)}%`;
    case 'expression':
      return 'if\nstub: if';
    default:
      return behaviour.kind === 'code' ? 'js\ncode' : '';
  }
}

function dormantTag({ node, parent }: SceneNode): string | undefined {
  if (node?.disabled) return 'disabled';
  return node && !parent ? 'loose · not run' : undefined;
}

export const NodeCard = memo(function NodeCard({
  data: { item, direction, isPacked },
}: NodeProps<CardNode>): ReactElement {
  const { node, card } = item;
  const dead = useDeadReasons();
  const [isDead, isParentDead] = [!!dead?.has(item.id), !!item.parent && dead?.has(item.parent.id)];
  const marks = useChangeMarks();
  const tag =
    marks?.kinds.get(item.id)?.[0] === 'removed'
      ? undefined
      : (dormantTag(item) ?? (isDead && !isParentDead && !isPacked && 'never runs'));
  const isOfRobot = useRun(isTickless);
  // A game's or a robot's tasks are its own code, whatever they do in simulation.
  const hasStubs = !useLive(({ attachment }) => !!attachment) && !isOfRobot && !marks;
  const classes = [
    'card-holder nopan',
    direction,
    (item.dormant || isDead) && 'dormant',
    isDead && 'dead',
    item.joined && 'joined',
    item.children[0]?.joined && 'joining',
  ];
  const order = isPacked ? 0 : item.order;
  const face = (
    <>
      <Icon name={card.icon} size={isPacked ? 13 : 16} />
      <CardFace item={item} />
    </>
  );
  return (
    <div className={classes.filter(Boolean).join(' ')} data-key={item.key}>
      {node ? (
        <StatusFrame item={item}>
          <>
            <BreakpointMargin id={item.id} />
            {face}
            {isPacked && card.comment && (
              <span className="card-comment" role="img" aria-label="has a comment">
                <Icon name="comment" size={11} />
              </span>
            )}
            {card.way === 'stub' && hasStubs && <SwitchOnDemand item={item} />}
            {card.task && hasStubs && <TaskSetting task={card.task} node={item.id} />}
          </>
        </StatusFrame>
      ) : (
        <div className="card tree">{face}</div>
      )}
      {tag && <span className="card-tag">{tag}</span>}
      {marks ? <ChangeMark id={item.id} shows="own" /> : <ProblemBadge id={item.id} />}
      <BranchChip item={item} />
      <TimeLeft nodeKey={item.key} />
      <Statistics nodeKey={item.key} isPacked={isPacked} />
      {node && (
        <Handle
          type="target"
          position={SIDES[direction].inlet}
          isConnectableStart={false}
          className={order ? 'numbered' : ''}
        >
          {order || null}
        </Handle>
      )}
      {(card.takesChildren || item.children.length > 0) && (
        <Handle type="source" position={SIDES[direction].outlet} isConnectableStart={false} />
      )}
    </div>
  );
});
