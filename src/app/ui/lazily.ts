import { type ComponentType, type ReactElement, createElement, lazy, useState } from 'react';

const fetchers: (() => Promise<unknown>)[] = [];

/** A module's component, which is no part of the first load. It needs a `Suspense` above it. */
export function lazily<Name extends string, Module extends Record<Name, ComponentType<never>>>(
  name: Name,
  load: () => Promise<Module>,
): Module[Name] {
  let loaded: ComponentType | undefined;
  const fetchIt = async (): Promise<ComponentType> => (loaded = (await load())[name] as ComponentType);
  const Awaited = lazy(async () => ({ default: await fetchIt() }));
  fetchers.push(fetchIt);
  function Lazily(props: object): ReactElement {
    // React's own lazy component suspends even when its module is there already.
    const [Shown] = useState((): ComponentType => loaded ?? Awaited);
    return createElement(Shown, props);
  }
  return Lazily as unknown as Module[Name];
}

/** Fetches those components once somebody uses the page, so that they open without a wait. */
export function fetchAheadOnFirstUse(): void {
  for (const type of ['pointermove', 'keydown'])
    addEventListener(type, () => void Promise.allSettled(fetchers.splice(0).map((fetchIt) => fetchIt())), {
      once: true,
    });
}
