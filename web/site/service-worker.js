// Keeps a copy of the whole site, so that it opens offline. A new build takes over once the old one's tabs are closed,
// so a page never mixes the files of two builds.

/* global BUILD */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** One host may have the site in several folders. */
const FAMILY = `jiugong ${scope} `;
const CACHE = FAMILY + BUILD.digest;

async function copySite() {
  const cache = await caches.open(CACHE);
  // The module that reads images must not take the line from what the page needs to start.
  for (const files of [BUILD.files, BUILD.laterFiles])
    await cache.addAll(files.map((file) => new Request(file, { cache: "no-cache" })));
}

async function takeOver() {
  for (const name of await caches.keys()) if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = request.url.replace(/[?#].*/, "");
  const copy = await caches.match(address === scope ? "index.html" : address, { cacheName: CACHE, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and a browser opens no page from a redirected copy.
  return copy?.redirected ? new Response(copy.body, copy) : (copy ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(copySite()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
