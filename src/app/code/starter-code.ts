/** What a task's code is before the user has written any. */
export const STARTER_CODE = `// Return true, false or RUNNING.
function tick(task) {
  if (task.isStarting) task.state.time = 0;
  task.state.time += task.dt;
  return task.state.time < 1 ? RUNNING : true;
}
`;
