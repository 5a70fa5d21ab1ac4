import { Tabs } from 'radix-ui';
import { type ComponentType, type ReactElement, type ReactNode } from 'react';
import { Icon } from '../ui/Icon.tsx';
import { showRow } from '../ui/show-row.ts';
import { Guarded } from './Guarded.tsx';

export interface PanelTab {
  readonly id: string;
  readonly title: string;
  /** Stands for the title in a narrow panel. */
  readonly icon?: string;
  readonly Content: ComponentType;
  readonly Badge?: ComponentType;
  /** It shows or selects nodes, so keys such as Delete act on the selected ones there too. */
  readonly showsNodes?: true;
}

interface TabbedPanelProps {
  label: string;
  tabs: readonly PanelTab[];
  /** Shown after the tabs. */
  children?: ReactNode;
  /** Without one, only the tab bar shows. */
  active: string | undefined;
  onChange: (id: string) => void;
}

export function TabbedPanel({ label, tabs, children, active, onChange }: TabbedPanelProps): ReactElement {
  return (
    <Tabs.Root
      className="tabs"
      value={active === undefined ? '' : (tabs.find(({ id }) => id === active) ?? tabs[0])?.id}
      // Passing through a closed panel with the Tab key must not open it.
      activationMode={active === undefined ? 'manual' : 'automatic'}
      onValueChange={onChange}
    >
      <div className="tab-bar">
        <Tabs.List className="tab-list" aria-label={label}>
          {tabs.map(({ id, title, icon, Badge }) => (
            <Tabs.Trigger
              ref={id === active ? showRow : undefined}
              key={id}
              value={id}
              className="tab"
              title={icon && title}
            >
              {icon && <Icon name={icon} size={14} />}
              <span>{title}</span>
              {Badge && <Badge />}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {children}
      </div>
      {tabs.map(({ id, title, Content, showsNodes }) => (
        <Tabs.Content key={id} value={id} className="tab-content" data-own-keys={showsNodes ? undefined : ''}>
          <Guarded name={title}>
            <Content />
          </Guarded>
        </Tabs.Content>
      ))}
    </Tabs.Root>
  );
}
