// The service worker: keeps one whole version of the site on the device.
//
// A new version is fetched beside the old one, and takes over only when the old one has no page
// open. The build moves this file to the site's root, and fills in BUILD.

/** @type {{ version: string, files: Record<string, string> }} each file with its hash */
const BUILD = { version: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const root = worker.registration.scope;
// Other sites may share the origin, and so its caches.
const family = `crew ${root} `;
const cacheName = family + BUILD.version;
const ownCopy = { cacheName, ignoreVary: true };

async function install() {
  const fetched = Object.entries(BUILD.files).map(async ([path, integrity]) => {
    const url = new URL(path, root);
    // A part is named after its contents, so any copy of it will do.
    const kept = path.startsWith("parts/") && (await caches.match(url));
    // The hash refuses a file of another version, as while the site is being uploaded.
    const response = kept || (await fetch(url, { integrity, cache: "no-cache" }));
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    return { url, response };
  });
  const files = await Promise.all(fetched);
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
}

/** Mends a copy that the browser, or another site of this origin, has deleted. */
async function ensureWhole() {
  const found = await Promise.all(Object.keys(BUILD.files).map((path) => caches.match(new URL(path, root), ownCopy)));
  if (!found.every(Boolean)) await install();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  // The page of the first visit may have to start Python again when the network has gone.
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  const path = url.origin + url.pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(path, ownCopy)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => {
  /** @param {boolean} whole */
  const reply = (whole) => () => event.source?.postMessage({ whole });
  event.waitUntil(ensureWhole().then(reply(true), reply(false)));
});
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(respond(event.request));
});
