import { createRoot } from 'react-dom/client';
import { startKeyboard } from './commands/keyboard.ts';
import { openFirstProject } from './files/startup.ts';
import { connectToHub } from './live/socket.ts';
import { startHistory } from './run/history.ts';
import { startPlayer } from './run/player.ts';
import { notifyError } from './state/notices.ts';
import { LeaveDialog } from './storage/LeaveDialog.tsx';
import { startOffline } from './storage/offline.ts';
import './styles/tokens.css';
import './styles/controls.css';
import './styles/notices.css';
import './styles/layout.css';
import './styles/panels.css';
import './styles/inspector.css';
import { Guarded } from './ui/Guarded.tsx';
import { fetchAheadOnFirstUse } from './ui/lazily.ts';
import { startTheme } from './ui/theme.ts';
import { Workspace } from './Workspace.tsx';

startTheme();
startPlayer();
connectToHub();
startHistory();
startKeyboard();
fetchAheadOnFirstUse();
void openFirstProject()
  .catch(notifyError)
  .then(() =>
    createRoot(document.getElementById('root')!).render(
      <>
        <Guarded name="The editor">
          <Workspace />
        </Guarded>
        <LeaveDialog />
      </>,
    ),
  )
  .then(startOffline);
