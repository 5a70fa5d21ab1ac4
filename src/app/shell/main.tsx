import { createRoot } from 'react-dom/client';
import { startTheme } from '../common/theme.ts';
import { startPlayer } from '../debugging/player.ts';
import { LeaveDialog } from '../files/LeaveDialog.tsx';
import { openFirstProject } from '../files/startup.ts';
import { connectToHub } from '../live/socket.ts';
import { notifyError } from '../session/notices.ts';
import { startHistory } from '../session/run/past-trees.ts';
import { fetchAheadOnFirstUse } from '../ui/lazily.ts';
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
