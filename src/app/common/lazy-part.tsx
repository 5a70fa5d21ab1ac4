import { type ComponentType, Suspense, lazy } from 'react';
import { create } from 'zustand';

/** Like `lazy` inside a `Suspense`, but shown as soon as it arrives. By itself React leaves the gap for 300 ms. */
export function lazyPart<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const useHasArrived = create(() => false);
  // The timer lets `lazy` hear of the module first.
  const Part = lazy(() => load().finally(() => setTimeout(() => useHasArrived.setState(true))));
  return function LazyPart(props) {
    useHasArrived();
    return (
      <Suspense>
        <Part {...props} />
      </Suspense>
    );
  };
}
