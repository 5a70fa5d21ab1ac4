import { Tooltip } from 'radix-ui';
import type { ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { Canvas } from '../canvas/Canvas.tsx';
import { useInspected, useOpenProject, usePreferences, useWorldPane } from '../common/hooks.ts';
import { lazyPart } from '../common/lazy-part.tsx';
import { FileDrop } from '../files/FileDrop.tsx';
import { FolderButton } from '../files/FolderButton.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { TreeList } from '../lists/TreeList.tsx';
import { GameCount } from '../live/GameCount.tsx';
import { Palette } from '../palette/Palette.tsx';
import { setPreferences } from '../session/preferences.ts';
import { WorldPane } from '../world/WorldPane.tsx';
import { WithBottomPanel } from './BottomPanel.tsx';
import { Dialogs } from './Dialogs.tsx';
import { Guarded } from './Guarded.tsx';
import { Notices } from './Notices.tsx';
import { type PanelTab, TabbedPanel } from './TabbedPanel.tsx';
import { Toolbar } from './Toolbar.tsx';

const Outline = lazyPart(() => import('../lists/Outline.tsx'));
const TaskList = lazyPart(() => import('../lists/TaskList.tsx'));
const Games = lazyPart(() => import('../live/Games.tsx'));

const CompareBar = lazyPart(() => import('../compare/CompareBar.tsx'));

const LEFT_TABS: readonly PanelTab[] = [
  { id: 'nodes', title: 'Palette', showsNodes: true, Content: Palette },
  { id: 'outline', title: 'Outline', showsNodes: true, Content: Outline },
  { id: 'tasks', title: 'Tasks', Content: TaskList },
  { id: 'games', title: 'Live', Content: Games, Badge: GameCount },
];

const IS_NARROW = innerWidth < 1200;
const KEEP_SIZE = { groupResizeBehavior: 'preserve-pixel-size' } as const;

const ScriptPane = lazyPart(() => import('../script/ScriptPane.tsx'));

/** The canvas, and the panes that open beside it. */
function Stage(): ReactElement {
  const [{ script }, { preview }] = [usePreferences(), useOpenProject()];
  return (
    <Group>
      <Panel id="canvas" className="stage" minSize={240}>
        <Guarded name="The canvas">
          <Canvas />
        </Guarded>
      </Panel>
      {script && !preview && (
        <>
          <Separator className="separator" aria-label="Resize the pane beside the canvas" />
          <Panel id="beside" defaultSize="38%" minSize={220}>
            <Guarded name="The script">
              <ScriptPane />
            </Guarded>
          </Panel>
        </>
      )}
    </Group>
  );
}

export function Workspace(): ReactElement {
  const { left, right, leftTab } = usePreferences();
  const { preview } = useOpenProject();
  const world = useWorldPane((pane) => pane.open);
  const inspected = useInspected((state) => !!state.inspected);
  return (
    <Tooltip.Provider delayDuration={400} disableHoverableContent>
      <Toolbar />
      {preview && (
        <div className="compare-row">
          <CompareBar />
        </div>
      )}
      <main className={preview?.marks ? 'workspace combined' : 'workspace'}>
        <Group>
          {left && (
            <>
              <Panel
                id="left"
                className="side"
                defaultSize={IS_NARROW ? 224 : 240}
                minSize={180}
                maxSize={480}
                {...KEEP_SIZE}
              >
                <FolderButton />
                <Guarded name="The list of trees">
                  <TreeList />
                </Guarded>
                <TabbedPanel
                  label="Project panels"
                  tabs={preview ? LEFT_TABS.filter(({ id }) => id === 'outline') : LEFT_TABS}
                  active={leftTab}
                  onChange={(id) => setPreferences({ leftTab: id })}
                />
              </Panel>
              <Separator className="separator" aria-label="Resize the left panel" />
            </>
          )}
          <Panel id="middle" minSize={320}>
            <WithBottomPanel>
              <Stage />
            </WithBottomPanel>
          </Panel>
          {(right || world) && (
            <>
              <Separator className="separator" aria-label="Resize the inspector" />
              <Panel
                key={String(world)}
                id={world ? 'right-wide' : 'right'}
                defaultSize={world ? '27%' : IS_NARROW ? 256 : 272}
                minSize={240}
                maxSize="60%"
                {...KEEP_SIZE}
              >
                <Group orientation="vertical">
                  {world && (
                    <Panel id="world" defaultSize="42%" minSize={140}>
                      <Guarded name="The world">
                        <WorldPane />
                      </Guarded>
                    </Panel>
                  )}
                  {world && right && <Separator className="separator" aria-label="Resize the world" />}
                  {right && (
                    <Panel id="inspector" className="side" minSize={80}>
                      <section
                        className="scroller inspector"
                        aria-label="Inspector"
                        data-own-keys={inspected ? '' : undefined}
                      >
                        <Guarded name="The inspector">
                          {preview?.marks ? (
                            <fieldset disabled>
                              <Inspector />
                            </fieldset>
                          ) : (
                            <Inspector />
                          )}
                        </Guarded>
                      </section>
                    </Panel>
                  )}
                </Group>
              </Panel>
            </>
          )}
        </Group>
        <Notices />
      </main>
      <Guarded name="The dialog">
        <Dialogs />
      </Guarded>
      <FileDrop />
    </Tooltip.Provider>
  );
}
