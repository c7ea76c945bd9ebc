// Keeps each build of the site in a cache of its own.
//
// The page comes from the network if it can, so that a new build shows at once. Every other file has
// a hash in its name, and comes from any cache. An open page holds a lock that is named after its
// script, and its build stays until the lock is free.

declare const self: ServiceWorkerGlobalScope;
/** From `plugins/service-worker.ts`. */
declare const BUILD: { name: string; assets: string[] };

/** The milliseconds that the network gets for the page. */
const PATIENCE = 4000;

const { scope } = self.registration;
const PAGE = `${scope}index.html`;
const PREFIX = `puz ${scope} `;
const CACHE = PREFIX + BUILD.name;

/** A host's `Vary` would tell the page's requests from this worker's. */
const LOOSELY = { ignoreVary: true };

async function asset(request: Request | string): Promise<Response> {
  return (await caches.match(request, LOOSELY)) ?? fetch(request);
}

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const store = async (url: string, response: Response): Promise<void> => {
    // Some hosts answer with the page for a file that is not there yet.
    const isPage = response.headers.get("Content-Type")?.startsWith("text/html") ?? false;
    if (!response.ok || (isPage && url !== PAGE)) throw new Error(`cannot fetch ${url}`);
    // A response that was redirected could not answer a navigation.
    await cache.put(url, new Response(response.body, response));
  };

  const urls = BUILD.assets.map((path) => scope + path);
  await Promise.all(urls.map(async (url) => store(url, await asset(url))));
  await store(PAGE, await fetch(PAGE, { cache: "no-cache" }));
  await self.skipWaiting();
}

async function dropOldBuilds(): Promise<void> {
  // They are in the order of their making, so a build that is being installed comes later.
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const { held = [] } = await navigator.locks.query();
  const scripts = new Set(held.map((lock) => lock.name));

  for (const name of names.slice(0, Math.max(0, names.indexOf(CACHE)))) {
    const files = await (await caches.open(name)).keys();
    if (!files.some(({ url }) => scripts.has(url))) await caches.delete(name);
  }
}

async function page(request: Request): Promise<Response> {
  const cached = await caches.match(PAGE, { cacheName: CACHE, ...LOOSELY });
  if (!cached) return fetch(request);
  try {
    const fresh = await fetch(request, {
      cache: "no-cache",
      signal: AbortSignal.timeout(PATIENCE),
    });
    return fresh.status < 500 ? fresh : cached;
  } catch {
    return cached;
  }
}

self.addEventListener("install", (event) => event.waitUntil(install()));

self.addEventListener("activate", (event) => {
  event.waitUntil(self.clients.claim().then(dropOldBuilds));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const [address = ""] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [scope, PAGE].includes(address)) {
    event.respondWith(page(request));
    event.waitUntil(dropOldBuilds());
  } else if (address.startsWith(`${scope}assets/`)) {
    event.respondWith(asset(request));
  }
});
