import { type ComponentType, lazy } from 'react';

/** A module's component, fetched when it is first shown. It needs a `Suspense` above it. */
export function lazily<Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
): ComponentType {
  return lazy<ComponentType>(async () => ({ default: (await load())[name] }));
}
