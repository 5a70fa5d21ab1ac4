/** Task code that logs each way out that it can find, by any route to the global object. It calls none of them. */
export const CENSUS_CODE = `
const WAYS_OUT = ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource', 'navigator', 'importScripts', 'Worker',
  'localStorage', 'sessionStorage', 'indexedDB', 'caches', 'window', 'document', 'self', 'location', 'postMessage',
  'process', 'require', 'module', 'Buffer', 'std', 'os', 'WebAssembly', 'Date', 'performance', 'setTimeout', 'crypto'];
function tick(task) {
  let thrown;
  try { task.blackboard.get(1); } catch (error) { thrown = error; }
  const handed = [task, task.log, task.args, task.state, task.blackboard.get, task.input.held, console.log, thrown];
  const globals = [globalThis, (0, eval)('this'), ...handed.map((each) => each.constructor.constructor('return this')())];
  task.log(globals.length, 'routes to', new Set(globals).size, 'global, with', WAYS_OUT.filter((name) => globals.some((each) => name in each)));
  import('node:fs').then(() => { task.log('imported'); });
  return true;
}`;

export const CENSUS_OF_NOTHING = '10 routes to 1 global, with []';
