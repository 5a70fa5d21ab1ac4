// Where the user is in a project. It changes on every pan, so it is stored apart from the project.
import * as z from 'zod/mini';
import { type Breakpoint, TRIGGERS } from '../../../debugger/breakpoints.ts';
import type { InstanceKey } from '../../../engine/outline.ts';
import { idSchema } from '../../../files/source-schema.ts';
import { viewportsStore } from '../camera.ts';
import { afterEdit } from '../history.ts';
import { OpenProject } from '../open-project.ts';
import { autopilotStore } from '../run/autopilot.ts';
import { breakpointsStore } from '../run/breakpoints.ts';
import type { BranchPlace } from '../scene/packing.ts';
import type { Ports } from './ports.ts';
import { RECORD_VERSION } from './record.ts';

const TAB_KEY = 'tickwood.tab';
const LATEST_KEY = 'tickwood.latest';
const placeKey = (id: string): string => `tickwood.place.${id}`;

/** A field added to `Breakpoint` must be added here to compile. An optional one needs no new version. */
const breakpointSchema = z.object({
  node: z.optional(idSchema),
  key: z.optional(z.string()),
  on: z.optional(z.enum(TRIGGERS)),
  condition: z.optional(z.string()),
  fromHit: z.optional(z.int()),
  message: z.optional(z.string()),
  agent: z.optional(z.string()),
  anyAgent: z.optional(z.literal(true)),
  disabled: z.optional(z.literal(true)),
} satisfies Record<keyof Breakpoint, unknown>);

const viewportSchema = z.object({ x: z.number(), y: z.number(), zoom: z.number().check(z.positive()) });

const pointSchema = z.object({ x: z.number(), y: z.number() });
const keySchema = z.custom<InstanceKey>((value) => typeof value === 'string');

const packingSchema = z.object({
  size: z.enum(['roomy', 'compact', 'dense', 'whole']),
  places: z.array(
    z.tuple([
      keySchema,
      z.object({
        beside: z.optional(z.literal(true)),
        column: z.optional(z.readonly(z.tuple([keySchema, z.number()]))),
        moved: z.optional(pointSchema),
      } satisfies Record<keyof BranchPlace, unknown>),
    ]),
  ),
  folded: z.array(idSchema),
});

const placeSchema = z.object({
  version: z.literal(RECORD_VERSION),
  view: z.object({ tree: idSchema, via: z.readonly(z.array(idSchema)) }),
  selection: z.readonly(z.array(idSchema)),
  selectedIn: z.optional(keySchema),
  viewports: z.array(z.tuple([idSchema, viewportSchema])),
  folds: z.optional(z.array(z.tuple([idSchema, z.boolean()]))),
  packings: z.optional(z.array(z.tuple([idSchema, packingSchema]))),
  breakpoints: z.readonly(z.array(breakpointSchema)),
  rulesForAny: z.optional(z.readonly(z.array(z.string()))),
  autopilot: z.optional(z.boolean()),
});

const tabSchema = z.object({
  id: z.string(),
  writer: z.string(),
  /** The paths that were being served when the tab was loaded. */
  served: z.optional(z.string()),
  place: z.optional(z.unknown()),
});

export type TabItem = z.infer<typeof tabSchema>;

export function placeOf(project: OpenProject): z.infer<typeof placeSchema> {
  const { view, selection, selectedIn, folds, packings } = project.editor.getState();
  return {
    version: RECORD_VERSION,
    view,
    selection,
    selectedIn,
    viewports: [...viewportsStore.of(project).getState().viewports],
    folds: [...folds],
    packings: [...packings].map(([tree, { size, places, folded }]) => [
      tree,
      { size, places: [...places], folded: [...folded] },
    ]),
    ...breakpointsStore.of(project).getState(),
    autopilot: autopilotStore.of(project).getState().isOn,
  };
}

/** Remembers the project as this tab's own and the latest, and where the user is in it. */
export function savePlace(
  { localItems, tabItems }: Ports,
  project: OpenProject,
  served: string | undefined,
): void {
  const [{ id, writer }, place] = [project.saving.getState(), placeOf(project)];
  tabItems.set(TAB_KEY, { id, writer, served, place } satisfies TabItem);
  localItems.set(placeKey(id), place);
  localItems.set(LATEST_KEY, id);
}

/** What this tab had before it was reloaded. */
export function loadTabItem({ tabItems }: Pick<Ports, 'tabItems'>): TabItem | undefined {
  return tabSchema.safeParse(tabItems.get(TAB_KEY)).data;
}

/** The id of the project that any tab used last. */
export function latestId({ localItems }: Ports): unknown {
  return localItems.get(LATEST_KEY);
}

export function forgetPlace({ localItems }: Ports, id: string): void {
  localItems.remove(placeKey(id));
}

/** Without `stored`, it is the place that any tab last had in the project. */
export function restorePlace(
  { localItems }: Pick<Ports, 'localItems'>,
  project: OpenProject,
  stored?: unknown,
): void {
  const { data: place } = placeSchema.safeParse(
    stored ?? localItems.get(placeKey(project.saving.getState().id)),
  );
  // A project that was stored before there was an autopilot runs as it did.
  autopilotStore.of(project).setState({ isOn: place?.autopilot ?? false });
  if (!place) return;
  const { view, selection, selectedIn, folds, viewports, breakpoints, rulesForAny = [] } = place;
  // Only a reload has the same window. Anywhere else, opening fits each tree afresh.
  const packings = new Map(
    (stored === undefined ? [] : (place.packings ?? [])).map(([tree, { size, places, folded }]) => [
      tree,
      { size, places: new Map(places), folded: new Set(folded) },
    ]),
  );
  viewportsStore.of(project).setState({ viewports: new Map(viewports) });
  breakpointsStore.of(project).setState({ breakpoints, rulesForAny });
  project.editor.setState((state) =>
    afterEdit({ ...state, selectedIn, folds: new Map(folds), packings }, state.document, {
      view,
      select: selection,
    }),
  );
}
