import { type KeyboardEvent, type ReactElement, useEffect } from 'react';
import { useStore } from 'zustand';
import { useViewport } from '../common/hooks.ts';
import { type CatalogueEntry, searchCatalogue } from '../editing/catalogue.ts';
import { EntryLabel } from '../editing/EntryLabel.tsx';
import { focusFirstParameter } from '../editing/parameter-focus.ts';
import { type Picker, closePicker, pickNext, pickerStore } from '../editing/picker.ts';
import { canvasSizeStore, toScreen } from '../session/camera.ts';
import { currentScene } from '../session/current-scene.ts';
import { currentProject, editorStore } from '../session/editor.ts';
import { sceneItemOf } from '../session/navigation.ts';
import { shifted } from '../session/scene/scene.ts';
import { type Choice, Chooser } from '../ui/Chooser.tsx';
import { focusCanvas, isComposing } from '../ui/keys.ts';

const SIZE = { width: 300, height: 330, gap: 10 } as const;

function choiceOf(entry: CatalogueEntry, picker: Picker): Choice {
  return {
    id: entry.id,
    help: entry.description,
    content: <EntryLabel entry={entry} note={entry.group} />,
    choose(tab) {
      focusCanvas();
      if (!picker.choose(entry)) return;
      if (tab) pickNext(tab.shiftKey);
      // An expression is all that such a node is, so it is typed next.
      else if (entry.type.parameters[0]?.holds && !entry.isFilledIn) focusFirstParameter();
    },
  };
}

let openings = 0;
const openingOf = new WeakMap<Picker, number>();

/** The search that adds, wraps in or changes to a node. It opens beside the place that it is about. */
export function NodePicker(): ReactElement | null {
  const { picker } = useStore(pickerStore);
  useEffect(() => editorStore.subscribe((state, before) => state.view !== before.view && closePicker()), []);
  const viewport = useViewport();
  const { width, height } = canvasSizeStore.getState();
  if (!picker) return null;
  if (!openingOf.has(picker)) openingOf.set(picker, ++openings);

  const { near } = picker;
  const item = typeof near === 'string' ? (sceneItemOf(near) ?? currentScene().nodes[0]) : undefined;
  const beside = toScreen(
    item ?? shifted({ x: 0, y: 0, width: 0, height: 0 }, typeof near === 'string' ? viewport : near),
    viewport,
  );
  const within = (wanted: number, size: number, room: number): number =>
    Math.max(SIZE.gap, Math.min(wanted, room - size - SIZE.gap));
  const [after, before] = [beside.x + beside.width + 2 * SIZE.gap, beside.x - SIZE.width - 2 * SIZE.gap];
  const left = after + SIZE.width > width && before >= 0 ? before : after;

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || isComposing(event.nativeEvent)) return;
    event.preventDefault();
    focusCanvas();
  }

  const search = (query: string): Choice[] =>
    searchCatalogue(currentProject(), query)
      .filter(({ type, needsName }) => type.children.max >= picker.children && !needsName)
      .map((entry) => choiceOf(entry, picker));

  return (
    <div
      key={openingOf.get(picker)}
      className="canvas-overlay picker"
      role="dialog"
      aria-label={picker.title}
      style={{
        left: within(left, SIZE.width, width),
        top: within(beside.y - 2 * SIZE.gap, SIZE.height, height),
        width: SIZE.width,
        maxHeight: Math.min(SIZE.height, height - 2 * SIZE.gap),
      }}
      onKeyDown={onKeyDown}
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      // An input method's window, or another application, takes the focus without ending the search.
      onBlur={({ relatedTarget, currentTarget }) =>
        document.hasFocus() && !currentTarget.contains(relatedTarget) && closePicker()
      }
    >
      <p className="picker-title">{picker.title}</p>
      <Chooser
        label="Nodes"
        placeholder={picker.children > 0 ? 'Search nodes that take children' : 'Search, or name a new task'}
        search={search}
        acceptsTab={picker.chains}
      />
      {picker.chains && (
        <p className="chooser-help">
          <kbd>Enter</kbd> adds · <kbd>Tab</kbd> goes on · <kbd>Shift+Tab</kbd> goes out
        </p>
      )}
    </div>
  );
}
