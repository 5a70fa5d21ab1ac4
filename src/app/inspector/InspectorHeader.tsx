import type { ReactElement, ReactNode } from 'react';
import type { Id } from '../../model/project.ts';
import { useEditor } from '../common/hooks.ts';
import { useDeadReasons } from '../explorer/findings.ts';
import { HelpButton } from '../help/HelpButton.tsx';
import { type Topic, openManual } from '../help/topic.ts';
import { FixButton } from '../problems/Problems.tsx';
import { problemsById } from '../session/problems.ts';
import { Icon, Sign } from '../ui/Icon.tsx';

interface InspectorHeaderProps {
  /** The node or tree whose problems are listed. */
  id?: Id;
  icon: string;
  title: string;
  description?: string;
  /** Opens an example of what is described. */
  onTour?: () => void;
  /** Where the manual tells more of it. */
  topic?: Topic;
  children?: ReactNode;
}

export function InspectorHeader({
  id,
  icon,
  title,
  description,
  onTour,
  topic,
  children,
}: InspectorHeaderProps): ReactElement {
  const problems = useEditor(({ document }) => problemsById(document));
  const deadReasons = useDeadReasons();
  const deadReason = id && deadReasons?.get(id);
  return (
    <div className="section">
      <header className="inspector-header">
        <Icon name={icon} size={16} />
        <h2>
          {title.split(/(?<=[a-z])(?=[A-Z])/).flatMap((word, position) => [<wbr key={position} />, word])}
        </h2>
        {children}
      </header>
      {description && <p className="muted">{description}</p>}
      {(topic ?? onTour) && (
        <p className="links">
          {topic && (
            <button type="button" className="link" onClick={() => openManual(topic)}>
              Read in the manual
            </button>
          )}
          {onTour && (
            <button type="button" className="link" onClick={onTour}>
              See it run
            </button>
          )}
        </p>
      )}
      {deadReason && (
        <p className="inline-problem dead">
          <Sign name="disable" />
          <span>It never runs. {deadReason}</span>
        </p>
      )}
      {id &&
        problems.get(id)?.map(({ severity, code, message }, position, found) => (
          <p key={message} className="inline-problem">
            <Sign name={severity} />
            <span>
              {message}
              <FixButton problem={found[position]!} />
            </span>
            <HelpButton topic={{ problem: code }} />
          </p>
        ))}
    </div>
  );
}
