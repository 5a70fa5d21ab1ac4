import { type ReactElement, Suspense, lazy } from 'react';
import { TextField, type TextFieldProps } from '../ui/TextField.tsx';
import type { ExpressionPlace } from './expression-scope.ts';

// If it cannot be fetched, as when the command has stopped, the field must still take text.
const ExpressionHelp = lazy(() => import('./ExpressionHelp.tsx').catch(() => ({ default: () => <></> })));

type ExpressionFieldProps = Pick<TextFieldProps, 'label' | 'value' | 'onCommit' | 'live' | 'placeholder'> &
  ExpressionPlace;

/** While it has the focus, it completes names and values, and underlines the first fault. */
export function ExpressionField({
  node,
  task,
  parameter,
  isRule,
  ...field
}: ExpressionFieldProps): ReactElement {
  return (
    <TextField
      code
      {...field}
      whileFocused={
        <Suspense>
          <ExpressionHelp place={{ node, task, parameter, isRule }} />
        </Suspense>
      }
    />
  );
}
