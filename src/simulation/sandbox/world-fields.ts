/** The data in `task.world`, each with its description. */
export const WORLD_FIELDS = {
  self: 'This character: name, x, y, colour, health, radius, speed, team and isUp.',
  characters: 'Every character, with the same fields as self.',
  waypoints: 'Every waypoint: name, x and y.',
  walls: 'Every wall: x, y, width and height.',
  pointer: 'Where the mouse is, as x and y, or null.',
  width: "The arena's width.",
  height: "The arena's height.",
  time: 'Seconds since the world started.',
} as const;
