import type { ReactElement } from 'react';
import { useIsOnAutopilot } from '../common/hooks.ts';
import { Tip } from '../ui/Button.tsx';
import { AUTOPILOT } from './commands.ts';
import './autopilot.css';

export function AutopilotSwitch(): ReactElement {
  return (
    <Tip text="Tasks with no stub of their own act plausibly">
      <button
        type="button"
        role="switch"
        className="button quiet autopilot-switch"
        aria-checked={useIsOnAutopilot()}
        // A click leaves the keys with the canvas, so that Space goes on working.
        onMouseDown={(event) => event.preventDefault()}
        onClick={AUTOPILOT.toggle.run}
      >
        <span className="switch-track" />
        Autopilot
      </button>
    </Tip>
  );
}
