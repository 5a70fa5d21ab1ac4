import type { EdgeProps } from '@xyflow/react';
import { type ReactElement, memo } from 'react';
import { useMark } from '../common/hooks.ts';
import { MarkFlag, statusNameOf } from '../session/run/marks.ts';
import type { WireEdge } from './flow-elements.ts';

/** Takes the colour of the child that it leads to. A running child also colours what its wire shares with its siblings'. */
export const Wire = memo(function Wire({ data }: EdgeProps<WireEdge>): ReactElement {
  const { item, path, wholePath = path } = data!;
  const mark = useMark(item.key);
  const classes = [
    'react-flow__edge-path wire',
    statusNameOf(mark),
    mark & MarkFlag.Carried && 'earlier',
    item.dormant && 'dormant',
  ];
  return (
    <path
      d={statusNameOf(mark) === 'running' ? wholePath : path}
      className={classes.filter(Boolean).join(' ')}
    />
  );
});
