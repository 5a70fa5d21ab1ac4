// Where the user is in a project. It changes on every pan, so it is stored apart from the project.
import * as z from 'zod/mini';
import { type Breakpoint, TRIGGERS } from '../../../debugger/breakpoints.ts';
import { idSchema } from '../../../files/source-schema.ts';
import { readItem, removeItem, writeItem } from '../../files/web-storage.ts';
import { useCamera } from '../camera.ts';
import { type EditorState, editDocument, select, useEditor } from '../editor.ts';
import { useBreakpoints } from '../run/breakpoints.ts';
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
  disabled: z.optional(z.literal(true)),
} satisfies Record<keyof Breakpoint, unknown>);

const viewportSchema = z.object({ x: z.number(), y: z.number(), zoom: z.number().check(z.positive()) });

const placeSchema = z.object({
  version: z.literal(RECORD_VERSION),
  view: z.object({ tree: idSchema, via: z.readonly(z.array(idSchema)) }),
  selection: z.readonly(z.array(idSchema)),
  selectedIn: z.optional(z.custom<EditorState['selectedIn']>((value) => typeof value === 'string')),
  viewports: z.array(z.tuple([idSchema, viewportSchema])),
  breakpoints: z.readonly(z.array(breakpointSchema)),
});

const tabSchema = z.object({
  id: z.string(),
  writer: z.string(),
  /** The paths that were being served when the tab was loaded. */
  served: z.optional(z.string()),
  place: z.optional(z.unknown()),
});

export type Tab = z.infer<typeof tabSchema>;

export function savePlace(tab: Tab): void {
  const { view, selection, selectedIn } = useEditor.getState();
  const place: z.infer<typeof placeSchema> = {
    version: RECORD_VERSION,
    view,
    selection,
    selectedIn,
    viewports: [...useCamera.getState().viewports],
    breakpoints: useBreakpoints.getState().breakpoints,
  };
  writeItem('sessionStorage', TAB_KEY, { ...tab, place });
  writeItem('localStorage', placeKey(tab.id), place);
  writeItem('localStorage', LATEST_KEY, tab.id);
}

/** What this tab had before it was reloaded. */
export function loadTab(): Tab | undefined {
  return tabSchema.safeParse(readItem('sessionStorage', TAB_KEY)).data;
}

/** The id of the project that any tab used last. */
export function latestId(): unknown {
  return readItem('localStorage', LATEST_KEY);
}

export function loadPlace(id: string): unknown {
  return readItem('localStorage', placeKey(id));
}

export function forgetPlace(id: string): void {
  removeItem('localStorage', placeKey(id));
}

export function restorePlace(stored: unknown): void {
  const { data: place } = placeSchema.safeParse(stored);
  if (!place) return;
  useCamera.setState({ viewports: new Map(place.viewports) });
  useBreakpoints.setState({ breakpoints: place.breakpoints });
  editDocument((document) => document, { view: place.view, select: place.selection });
  select(useEditor.getState().selection, place.selectedIn);
}

export function onPlaceChange(listener: () => void): void {
  useEditor.subscribe(listener);
  useCamera.subscribe(listener);
  useBreakpoints.subscribe(listener);
}
