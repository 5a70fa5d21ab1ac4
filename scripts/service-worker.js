// Keeps the editor working offline. The build puts `BUILD`, its version and its files, before this.
/* global BUILD */
const PREFIX = `tickwood ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

self.addEventListener('install', (event) => {
  // The browser's own cache may still hold an earlier build's page.
  const requests = BUILD.files.map((file) => new Request(file, { cache: 'no-cache' }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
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

/** From the newest build that has the file. */
async function kept(request) {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const copies = await Promise.all(
    names.map((cacheName) => caches.match(request, { cacheName, ignoreSearch: true, ignoreVary: true })),
  );
  return copies.findLast(Boolean);
}

/** The network comes first, so that nobody is ever shown a stale editor. */
async function answer(request) {
  // An asset's name fixes its content, and a host that no longer has it may send its front page instead.
  const asset = request.url.startsWith(`${self.registration.scope}assets/`) && (await kept(request));
  if (asset) return asset;
  const response = await fetch(request).catch(() => undefined);
  if (response?.ok) return response;
  return (await kept(request)) ?? response ?? Response.error();
}

self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  if (method === 'GET' && !url.startsWith(`${self.registration.scope}api/`))
    event.respondWith(answer(event.request));
});
