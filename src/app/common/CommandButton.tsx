import type { ReactElement } from 'react';
import { IconButton } from '../ui/Button.tsx';
import { commitTyping, focusCanvas } from '../ui/keys.ts';
import { type Command, useIsAvailable } from './command.ts';

export function CommandButton({
  command,
  labelled,
  pressed,
  className,
}: {
  command: Command;
  /** Shows its title beside the icon, or these words of it. */
  labelled?: boolean | string;
  pressed?: boolean;
  className?: string;
}): ReactElement {
  const available = useIsAvailable(command);
  return (
    <IconButton
      icon={command.icon ?? ''}
      label={command.title}
      text={labelled === true ? command.title : labelled || undefined}
      shortcut={command.keys?.[0]}
      className={className}
      aria-pressed={pressed}
      disabled={!available}
      repeats={command.repeats}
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
