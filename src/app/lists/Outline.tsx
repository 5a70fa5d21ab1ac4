import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useMemo, useRef } from 'react';
import { formatCount } from '../../model/limits.ts';
import { CommandMenu } from '../common/CommandMenu.tsx';
import {
  useEditor,
  useHasBreakpoint,
  useIsSelected,
  useMark,
  usePreferences,
  useSampledRevision,
  useScene,
} from '../common/hooks.ts';
import { ChangeMark } from '../compare/marks.tsx';
import { selectionMenu } from '../editing/menus.ts';
import { focusedItem, goToItem, setBranchesOpen } from '../session/navigation.ts';
import { signOf } from '../session/run/marks.ts';
import { describeTally, tallyOf } from '../session/run/statistics.ts';
import { type SceneNode, depthOf } from '../session/scene/scene.ts';
import { Icon, Sign } from '../ui/Icon.tsx';
import { Empty } from '../ui/Section.tsx';
import { ROW_HEIGHT } from '../ui/Windowed.tsx';

const INDENT = 11;

function RunCount({ item }: { item: SceneNode }): ReactElement | undefined {
  const tally = tallyOf(item.key, useSampledRevision());
  if (tally === undefined) return undefined;
  return (
    <span className="list-note" title={tally ? describeTally(tally) : undefined}>
      {tally ? `${formatCount(tally.runs)}×` : 'never'}
    </span>
  );
}

function OutlineRow({ item, top, id }: { item: SceneNode; top: number; id: string }): ReactElement {
  const mark = useMark(item.key);
  const status = signOf(mark);
  const hasBreakpoint = useHasBreakpoint(item.id);
  const statistics = usePreferences((preferences) => preferences.statistics);
  const isBranch = item.closed || item.children.length > 0;
  const level = depthOf(item);
  return (
    <div
      id={id}
      role="treeitem"
      className={item.dormant ? 'list-row outline-row muted' : 'list-row outline-row'}
      aria-level={level}
      aria-selected={useIsSelected(item.id)}
      aria-expanded={isBranch ? !item.closed : undefined}
      title={[item.card.title, item.card.detail].join('\n')}
      style={{ top, paddingLeft: `min(${(level - 1) * INDENT}px, 50%)` }}
      onPointerDown={({ target }) =>
        (target as Element).closest('.twisty') && isBranch
          ? setBranchesOpen([item], item.closed)
          : goToItem(item)
      }
    >
      <span className="twisty">
        {isBranch && <Icon name={item.closed ? 'chevronRight' : 'chevronDown'} size={13} />}
      </span>
      <Icon name={item.card.icon} size={13} />
      <span className="list-title">
        {item.card.title} <span className="muted">{item.node?.label ? '' : item.card.detail}</span>
      </span>
      <ChangeMark id={item.id} shows={item.closed ? 'either' : 'own'} />
      {statistics && <RunCount item={item} />}
      {hasBreakpoint && <span className="chip-breakpoint" role="img" aria-label="breakpoint" />}
      {status !== 'idle' && <Sign name={status} size={12} />}
    </div>
  );
}

/** The tree in view as an indented list. Only the rows on screen are mounted. */
export default function Outline(): ReactElement {
  const scene = useScene();
  const rows = useMemo(() => scene.nodes.slice(1), [scene]);
  const scroller = useRef<HTMLDivElement>(null);
  const prefix = useId();
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const focused = useEditor(() => rows.indexOf(focusedItem()!));
  useEffect(() => {
    if (focused >= 0) list.scrollToIndex(focused);
  }, [focused, list]);
  if (rows.length === 0) return <Empty>This tree has no nodes yet.</Empty>;

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToItem(rows[focused + step]);
  }

  const shown = list.getVirtualItems();
  return (
    <CommandMenu sections={selectionMenu}>
      <div
        ref={scroller}
        className="outline"
        role="tree"
        aria-label="Outline"
        aria-activedescendant={
          shown.some(({ index }) => index === focused) ? `${prefix}${focused}` : undefined
        }
        tabIndex={0}
        data-canvas-keys
        onKeyDown={onKeyDown}
      >
        <div role="presentation" style={{ height: list.getTotalSize() }}>
          {shown.map(({ index, start }) => (
            <OutlineRow key={rows[index]!.key} id={`${prefix}${index}`} item={rows[index]!} top={start} />
          ))}
        </div>
      </div>
    </CommandMenu>
  );
}
