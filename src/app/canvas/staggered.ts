import { useEffect, useState } from 'react';
import { type FlowElements, NO_ELEMENTS } from './flow-elements.ts';

/** Mounting a card takes most of a millisecond. */
const MOST_NEW_CARDS = 50;

function nextBatch(shown: FlowElements, wanted: FlowElements): FlowElements {
  const ids = new Set(shown.nodes.map(({ id }) => id));
  const missing = wanted.nodes.filter(({ id }) => !ids.has(id));
  if (missing.length <= MOST_NEW_CARDS) return wanted;
  for (const { id } of missing.slice(0, MOST_NEW_CARDS)) ids.add(id);
  return {
    nodes: wanted.nodes.filter(({ id }) => ids.has(id)),
    edges: wanted.edges.filter(({ source, target }) => ids.has(source) && ids.has(target)),
  };
}

/** Unless `isUrgent`, the elements follow a moment after the change that made them, and new ones come in batches. */
export function useStaggered(wanted: FlowElements, isUrgent: boolean): FlowElements {
  const [shown, setShown] = useState(NO_ELEMENTS);
  if (isUrgent && shown !== wanted) setShown(wanted);
  useEffect(() => {
    const timer = shown === wanted ? undefined : setTimeout(() => setShown(nextBatch(shown, wanted)));
    return () => clearTimeout(timer);
  }, [shown, wanted]);
  return shown;
}
