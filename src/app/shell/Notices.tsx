import { type ReactElement, useEffect } from 'react';
import { useNotices } from '../common/hooks.ts';
import { type Notice, withdrawNotice } from '../session/notices.ts';
import { IconButton } from '../ui/Button.tsx';
import { Icon } from '../ui/Icon.tsx';
import { oncePerDoubleClick } from '../ui/keys.ts';

const LIFETIME_MS: Partial<Record<Notice['tone'], number>> = { info: 4000, refusal: 7000 };

function NoticeCard({ notice: { id, tone, text, action, topic } }: { notice: Notice }): ReactElement {
  useEffect(() => {
    const lifetime = action?.waits ? 0 : (LIFETIME_MS[tone] ?? 0) * (action ? 2 : 1);
    const timer = lifetime && setTimeout(() => withdrawNotice(topic), lifetime);
    return () => clearTimeout(timer);
  }, [id, tone, action, topic]);
  return (
    <div className="notice" data-tone={tone} role={tone === 'info' ? 'status' : 'alert'}>
      {tone !== 'info' && <Icon name={tone === 'error' ? 'error' : 'warning'} />}
      <span className="notice-text">{text}</span>
      {action && (
        <button
          type="button"
          className="button"
          onClick={oncePerDoubleClick(() => {
            withdrawNotice(topic);
            action.run();
          })}
        >
          {action.label}
        </button>
      )}
      <IconButton icon="close" label="Dismiss" onClick={() => withdrawNotice(topic)} />
    </div>
  );
}

export function Notices(): ReactElement {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices">
      {notices.map((notice) => (
        <NoticeCard key={notice.topic} notice={notice} />
      ))}
    </div>
  );
}
