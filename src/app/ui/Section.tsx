import type { ReactElement, ReactNode } from 'react';

export function Section({
  title,
  action,
  className = '',
  children,
}: {
  title: string;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <section className={`section ${className}`}>
      <header className="section-header">
        <h2>{title}</h2>
        {action}
      </header>
      {children}
    </section>
  );
}

/** A caption beside controls that carry their own accessible names. */
export function Row({ caption, children }: { caption: string; children: ReactNode }): ReactElement {
  return (
    <div className="row">
      <span className="row-caption" title={caption}>
        {caption}
      </span>
      <div className="row-controls">{children}</div>
    </div>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactElement {
  return <p className="empty">{children}</p>;
}
