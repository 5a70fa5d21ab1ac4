/** Everything that stops a project from running, at once. */
export class CompileError extends Error {
  override readonly name = 'CompileError';
  /** What is wrong with the project itself. */
  readonly problems: readonly string[];
  /** The tasks that the trees call and the game did not give. */
  readonly missingTasks: readonly string[];

  constructor(problems: readonly string[], missingTasks: readonly string[] = []) {
    const missing = missingTasks.length > 0 ? [`These tasks are missing: ${missingTasks.join(', ')}.`] : [];
    super(['The project cannot run.', ...problems, ...missing].join('\n  '));
    this.problems = problems;
    this.missingTasks = missingTasks;
  }
}
