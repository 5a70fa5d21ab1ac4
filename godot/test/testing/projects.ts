export const node = (type: string, ...args: unknown[]) => ({ type, args });
export const task = (name: string, ...args: unknown[]) => ({ type: 'task', name, args });
export const parent = (type: string, ...children: unknown[]) => ({ type, children });

export function projectText(root: unknown, rest: object = {}) {
  return JSON.stringify(
    { format: 'tickwood', version: 1, trees: [{ name: 'Root', root }], ...rest },
    null,
    1,
  );
}

/** For castle.gd. */
export const CASTLE = projectText(
  parent(
    'reactiveFallback',
    parent('sequence', node('check', 'alarm'), task('Fight')),
    task('Patrol'),
    task('Sleep'),
  ),
  { blackboard: [{ key: 'alarm', value: false }] },
);
