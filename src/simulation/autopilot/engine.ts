export { assumptionsOf, planHolding, withAutopilot, withPilotedTasks } from './assumptions.ts';
export { Pilot } from './pilot.ts';
