import { createRoot } from 'react-dom/client';
import { startTheme } from '../common/theme.ts';
import { startCompareRequests } from '../compare/commands.ts';
import { startPlayer } from '../debugging/player.ts';
import { fetchExample } from '../examples/open-example.ts';
import { LeaveDialog } from '../files/LeaveDialog.tsx';
import { startTab } from '../files/page-tab.ts';
import { startSaveStatus } from '../files/save-status.ts';
import { IS_SENT } from '../files/sent-page.ts';
import { showRobot } from '../live/show-robot.ts';
import { connectToHub } from '../live/socket.ts';
import { endGesture } from '../session/editor.ts';
import { notify, notifyError } from '../session/notices.ts';
import { startReactions } from '../session/reactions.ts';
import { startTimeline } from '../timeline/window.ts';
import { FieldContext, type FieldEvents } from '../ui/TextField.tsx';
import { Guarded } from './Guarded.tsx';
import { startKeyboard } from './keyboard.ts';
import { startOffline } from './offline.ts';
import { Workspace } from './Workspace.tsx';
import '../ui/tokens.css';
import '../ui/controls.css';
import './notices.css';
import './layout.css';
import '../common/panels.css';
import '../inspector/inspector.css';
import '../examples/examples.css';
import '../scenarios/scenarios.css';

const FIELD_EVENTS: FieldEvents = {
  onFinish: endGesture,
  onDiscard: (label, text, reason) => notify('refusal', `${label} was not changed to “${text}”. ${reason}`),
};

startTheme();
startReactions();
startPlayer();
startTimeline();
connectToHub();
startKeyboard();
startCompareRequests();
void (
  IS_SENT
    ? import('../sharing/start.ts').then(({ startSentPage }) => startSentPage())
    : startTab(() => fetchExample('guard'))
)
  .then(() => {
    startSaveStatus();
    const log = document.querySelector<HTMLMetaElement>('meta[name=tickwood-log]')?.content;
    if (log)
      import('../files/open-log.ts')
        .then(({ openServedLog }) => openServedLog(decodeURIComponent(log)))
        .catch(notifyError);
    showRobot();
    createRoot(document.getElementById('root')!).render(
      <FieldContext value={FIELD_EVENTS}>
        <Guarded name="The editor">
          <Workspace />
        </Guarded>
        <LeaveDialog />
      </FieldContext>,
    );
  })
  .then(startOffline);
