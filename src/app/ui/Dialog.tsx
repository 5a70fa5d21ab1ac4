import { Dialog as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { Icon } from './Icon.tsx';
import { focusCanvas, isComposing } from './keys.ts';
import './dialog.css';

interface DialogProps {
  title: string;
  /** In pixels. */
  width?: number;
  /** A bare dialog has no visible title or padding, for a search box with its results. */
  bare?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. On closing it gives the keys back to the canvas. */
export function Dialog({ title, width = 520, bare, onClose, children }: DialogProps): ReactElement {
  return (
    <Primitive.Root open onOpenChange={onClose}>
      <Primitive.Portal>
        <Primitive.Overlay className="dialog-backdrop" />
        <Primitive.Content
          className={bare ? 'dialog bare' : 'dialog'}
          style={{ width }}
          aria-describedby={undefined}
          onEscapeKeyDown={(event) => isComposing(event) && event.preventDefault()}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) focusCanvas();
          }}
        >
          <Primitive.Title className={bare ? 'visually-hidden' : 'dialog-title'}>{title}</Primitive.Title>
          {children}
          {!bare && (
            <Primitive.Close className="button quiet square dialog-close" aria-label="Close">
              <Icon name="close" />
            </Primitive.Close>
          )}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
