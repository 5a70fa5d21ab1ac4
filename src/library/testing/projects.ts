export const project = (root: object, rest: object = {}, ...trees: object[]) => ({
  format: 'tickwood',
  version: 1,
  trees: [{ name: 'Root', root }, ...trees],
  ...rest,
});
export const node = (type: string, ...children: object[]) => ({ type, children });
export const leaf = (type: string, ...args: unknown[]) => ({ type, args });
export const task = (name: string, ...args: unknown[]) => ({ type: 'task', name, args });
export const withId = (id: string, json: object) => ({ id, ...json });
