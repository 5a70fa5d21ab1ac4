// Keeps the editor working offline. The build puts `BUILD`, its version and its files, before this.
/* global BUILD */
const PREFIX = `tickwood ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

self.addEventListener('install', (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(BUILD.files)));
});

// This waits until no tab runs an earlier build, whose parts may still be needed.
self.addEventListener('activate', (event) => {
  const dropEarlier = (names) =>
    Promise.all(
      names.filter((name) => name.startsWith(PREFIX) && name !== CACHE).map((name) => caches.delete(name)),
    );
  event.waitUntil(
    caches
      .keys()
      .then(dropEarlier)
      .then(() => self.clients.claim()),
  );
});

/** The network comes first, so that nobody is ever shown a stale editor. */
async function answer(request) {
  const response = await fetch(request).catch(() => undefined);
  if (response?.ok) return response;
  return (
    (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? response ?? Response.error()
  );
}

self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && !url.startsWith(`${self.registration.scope}api/`))
    event.respondWith(answer(event.request));
});
