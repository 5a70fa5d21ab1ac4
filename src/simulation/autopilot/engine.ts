export { assumptionsOf, withAutopilot } from './assumptions.ts';
export { Pilot } from './pilot.ts';
