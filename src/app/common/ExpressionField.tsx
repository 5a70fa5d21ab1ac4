import { type ReactElement, Suspense, lazy } from 'react';
import { TextField, type TextFieldProps } from '../ui/TextField.tsx';
import type { ExpressionPlace } from './expression-scope.ts';

const ExpressionHelp = lazy(async () => ({ default: (await import('./ExpressionHelp.tsx')).ExpressionHelp }));

type ExpressionFieldProps = Pick<TextFieldProps, 'label' | 'value' | 'onCommit' | 'live' | 'placeholder'> &
  ExpressionPlace;

/** While it has the focus, it completes names and values, and underlines the first fault. */
export function ExpressionField({ node, task, parameter, isRule, ...field }: ExpressionFieldProps): ReactElement {
  return (
    <TextField
      code
      {...field}
      whileFocused={(typing) => (
        <Suspense>
          <ExpressionHelp {...typing} place={{ node, task, parameter, isRule }} />
        </Suspense>
      )}
    />
  );
}
