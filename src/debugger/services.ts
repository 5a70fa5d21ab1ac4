// A service runs at intervals beside its parent's main child, and its result is ignored.
import type { Instance } from '../engine/outline.ts';

export function isService(instance: Instance): boolean {
  const { parent } = instance;
  return parent?.type.childRoles?.[parent.children.indexOf(instance)] === 'service';
}

export function isInService(instance: Instance): boolean {
  return isService(instance) || (!!instance.parent && isInService(instance.parent));
}
