export { assumptionsOf, withAutopilot, withPilotedTasks } from './assumptions.ts';
export { Pilot } from './pilot.ts';
