import { Handle, type NodeProps } from '@xyflow/react';
import { type ReactElement, memo } from 'react';
import type { Id } from '../../model/project.ts';
import { behaviourIn, wayOf } from '../../simulation/behaviours.ts';
import {
  useBreakpoints,
  useEditor,
  useHasBreakpoint,
  useIsSelected,
  useMark,
  usePreferences,
  useStubsAtCursor,
} from '../common/hooks.ts';
import { StubSwitch } from '../debugging/StubSwitch.tsx';
import { useLive } from '../live/live-store.ts';
import { problemsById } from '../session/problems.ts';
import { toggleBreakpoints } from '../session/run/breakpoints.ts';
import { type Mark, MarkFlag, signOf, statusNameOf } from '../session/run/marks.ts';
import type { SceneNode } from '../session/scene/scene.ts';
import { Icon } from '../ui/Icon.tsx';
import { BranchChip } from './BranchChip.tsx';
import { type CardNode, SIDES } from './flow-elements.ts';
import { Statistics, TimeLeft } from './RunBadges.tsx';

function BreakpointMargin({ id }: { id: Id }): ReactElement {
  const isSet = useHasBreakpoint(id);
  const pauses = useBreakpoints(
    ({ breakpoints }) =>
      !breakpoints.some(({ node, disabled, message }) => node === id && (disabled || message)),
  );
  return (
    <button
      type="button"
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
      <Icon name={name} size={14} />
    </span>
  );
}

function CardText({ item: { card, node } }: { item: SceneNode }): ReactElement {
  return (
    <span className="card-text" title={[card.title, node?.comment].filter(Boolean).join('\n\n')}>
      <span className="card-title">{card.lines.join('\n')}</span>
      {card.detail && <span className="card-detail">{card.detail}</span>}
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
      data-selected={selected ? '' : undefined}
    >
      {children}
      <StatusSign mark={mark} />
      {signOf(mark) !== statusNameOf(mark) && <span className="card-tag halted">{signOf(mark)}</span>}
      {!!(mark & MarkFlag.Fault) && <span className="card-tag fault">error: see the log</span>}
    </div>
  );
}

/** Marks a task that has code, or whose code or world action this run has replaced by a stub. */
function WayTag({ task }: { task: string }): ReactElement | null {
  const way = useStubsAtCursor((project) => wayOf(behaviourIn(project, task)));
  return way === 'world' ? null : <span className="card-tag way">{way}</span>;
}

function dormantTag({ node, parent }: SceneNode): string | undefined {
  if (node?.disabled) return 'disabled';
  return node && !parent ? 'loose · not run' : undefined;
}

export const NodeCard = memo(function NodeCard({
  data: { item, direction },
}: NodeProps<CardNode>): ReactElement {
  const { node, card } = item;
  const tag = dormantTag(item);
  // A game's tasks are its own code, whatever they do in simulation.
  const isLive = useLive(({ attachment }) => !!attachment);
  const statistics = usePreferences((preferences) => preferences.statistics);
  const face = (
    <>
      <Icon name={card.icon} size={16} />
      <CardText item={item} />
    </>
  );
  return (
    <div className={`card-holder nopan ${direction} ${item.dormant ? 'dormant' : ''}`} data-key={item.key}>
      {node ? (
        <StatusFrame item={item}>
          <>
            <BreakpointMargin id={item.id} />
            {face}
            {card.way === 'stub' && !isLive && <StubSwitch task={card.task!} />}
            {card.way && card.way !== 'stub' && !isLive && <WayTag task={card.task!} />}
          </>
        </StatusFrame>
      ) : (
        <div className="card tree">{face}</div>
      )}
      {tag && <span className="card-tag">{tag}</span>}
      {node?.comment && (
        <span className="card-comment" title={node.comment}>
          <Icon name="comment" size={11} />
        </span>
      )}
      <ProblemBadge id={item.id} />
      <BranchChip item={item} />
      <TimeLeft nodeKey={item.key} />
      {statistics && <Statistics nodeKey={item.key} />}
      {node && (
        <Handle
          type="target"
          position={SIDES[direction].inlet}
          isConnectableStart={false}
          className={item.order ? 'numbered' : ''}
        >
          {item.order || null}
        </Handle>
      )}
      {(card.takesChildren || item.children.length > 0) && (
        <Handle type="source" position={SIDES[direction].outlet} isConnectableStart={false} />
      )}
    </div>
  );
});
