import { Tabs } from 'radix-ui';
import { type ComponentType, type ReactElement, Suspense } from 'react';
import { Guarded } from './Guarded.tsx';

export interface PanelTab {
  readonly id: string;
  readonly title: string;
  readonly Content: ComponentType;
  readonly Badge?: ComponentType;
  /** It shows or selects nodes, so keys such as Delete act on the selected ones there too. */
  readonly showsNodes?: true;
}

interface TabbedPanelProps {
  label: string;
  tabs: readonly PanelTab[];
  /** Shown after the tabs. */
  aside?: ReactElement;
  active: string;
  onChange: (id: string) => void;
}

export function TabbedPanel({ label, tabs, aside, active, onChange }: TabbedPanelProps): ReactElement {
  return (
    <Tabs.Root
      className="tabs"
      value={tabs.some(({ id }) => id === active) ? active : tabs[0]?.id}
      onValueChange={onChange}
    >
      <div className="tab-bar">
        <Tabs.List className="tab-list" aria-label={label}>
          {tabs.map(({ id, title, Badge }) => (
            <Tabs.Trigger key={id} value={id} className="tab">
              {title}
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {aside}
      </div>
      {tabs.map(({ id, title, Content, showsNodes }) => (
        <Tabs.Content key={id} value={id} className="tab-content" data-own-keys={showsNodes ? undefined : ''}>
          <Guarded name={title}>
            <Suspense>
              <Content />
            </Suspense>
          </Guarded>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
