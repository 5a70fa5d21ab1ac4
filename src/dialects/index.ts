import type { RunnableDialect } from '../engine/driver.ts';
import type { Manifest } from '../model/manifest.ts';
import { beehaveManifest } from './beehave/manifest.ts';
import { btcppManifest } from './btcpp/manifest.ts';
import { coreManifest } from './core/manifest.ts';

/** Every dialect, the default first. */
export const MANIFESTS: readonly Manifest<RunnableDialect>[] = [coreManifest, btcppManifest, beehaveManifest];
