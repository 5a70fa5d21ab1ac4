import type { ReactElement, ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { describeError } from '../../model/problem.ts';
import { useEditor } from '../common/hooks.ts';
import { downloadWork } from '../files/export.ts';

/** Keeps a crash to one panel, which is tried again when the document changes. */
export function Guarded({ name, children }: { name: string; children: ReactNode }): ReactElement {
  const document = useEditor((state) => state.document);
  const failure = ({ error, resetErrorBoundary }: FallbackProps): ReactElement => (
    <div
      className="empty"
      role="alert"
      style={{ display: 'grid', gap: 8, placeContent: 'center', justifyItems: 'start' }}
    >
      <strong>{name} failed. Your project is unharmed.</strong>
      <span>{describeError(error)}</span>
      <div className="dialog-actions">
        <button type="button" className="button" onClick={() => resetErrorBoundary()}>
          Try again
        </button>
        <button type="button" className="button" onClick={downloadWork}>
          Export JSON
        </button>
      </div>
    </div>
  );
  return (
    <ErrorBoundary resetKeys={[document]} fallbackRender={failure}>
      {children}
    </ErrorBoundary>
  );
}
