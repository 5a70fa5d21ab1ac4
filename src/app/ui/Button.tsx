import { Tooltip } from 'radix-ui';
import type { ComponentProps, ReactElement, ReactNode } from 'react';
import { type Command, useIsAvailable } from '../common/command.ts';
import { Icon } from './Icon.tsx';
import { commitTyping, focusCanvas } from './keys.ts';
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
}

export function IconButton({
  icon,
  label,
  shortcut,
  text,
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
        {...rest}
      >
        <Icon name={icon} />
        {text && <span className="button-text">{text}</span>}
      </button>
    </Tip>
  );
}

export function CommandButton({
  command,
  labelled,
  pressed,
  className,
}: {
  command: Command;
  labelled?: boolean;
  pressed?: boolean;
  className?: string;
}): ReactElement {
  const available = useIsAvailable(command);
  return (
    <IconButton
      icon={command.icon ?? ''}
      label={command.title}
      text={labelled ? command.title : undefined}
      shortcut={command.keys?.[0]}
      className={className}
      aria-pressed={pressed}
      disabled={!available}
      // A click leaves the keys with the canvas, so that Space and the arrows go on working.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => {
        commitTyping();
        if (document.activeElement?.closest('.cm-editor')) focusCanvas();
        command.run();
      }}
    />
  );
}
