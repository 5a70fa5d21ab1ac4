import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { Icon } from './Icon.tsx';
import { oncePerDoubleClick } from './keys.ts';
import { describeShortcut } from './shortcuts.ts';

export function Tip({ text, children }: { text: ReactNode; children: ReactElement }): ReactElement {
  return (
    <Tooltip.Root>
      <Tooltip.Trigger asChild>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content className="tooltip" sideOffset={6} collisionPadding={8}>
          {text}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

interface IconButtonProps extends ComponentProps<'button'> {
  icon: string;
  label: string;
  shortcut?: string;
  /** Shown beside the icon. */
  text?: string;
  /** A double click counts twice. */
  repeats?: boolean;
}

export function IconButton({
  icon,
  label,
  shortcut,
  text,
  repeats,
  onClick,
  className = '',
  ...rest
}: IconButtonProps): ReactElement {
  const tip = (
    <>
      {label}
      {shortcut && <kbd>{describeShortcut(shortcut)}</kbd>}
    </>
  );
  return (
    <Tip text={tip}>
      <button
        type="button"
        aria-label={label}
        className={`button quiet ${text ? '' : 'square'} ${className}`}
        onClick={repeats ? onClick : oncePerDoubleClick(onClick)}
        {...rest}
      >
        <Icon name={icon} />
        {text && <span className="button-text">{text}</span>}
      </button>
    </Tip>
  );
}
