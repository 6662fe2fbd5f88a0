// Keeps the site for use without a connection.
//
// Each version has a cache of its own, which is filled with all that it needs, in files of the right checksums, before it
// serves anything. From then on a page that loads is the new version. One that is open goes on with its own: it knows its
// files by names that hold a hash of their content, and their cache stays until no such page is left.

/** vite.site.config.js fills this in. */
declare const site: {
    version: string;
    /** The script that this version's index.html names. */
    entry: string;
    /** Every other file, with its checksum. */
    files: Record<string, string>;
    /** Those of them that are stored only when they are first fetched. */
    onDemand: string[];
};

const worker = self as unknown as ServiceWorkerGlobalScope;
const { scope } = worker.registration;
// Caches belong to the host, which may have several sites.
const cachePrefix = `lasker ${scope} `;
const cacheName = cachePrefix + site.version;

async function fetchWhole(path: string, integrity = ""): Promise<[string, Response]> {
    const response = await fetch(path, { cache: "no-cache", integrity });
    if (!response.ok) throw new Error(`${path}: status ${response.status}`);
    return [path, response];
}

async function store(): Promise<void> {
    // Some hosts add to a page, so that has no checksum.
    const page = await fetchWhole(scope);
    if (!(await page[1].clone().text()).includes(site.entry)) throw new Error("the page is of another version");
    const needed = Object.entries(site.files).filter(([path]) => !site.onDemand.includes(path));
    const files = await Promise.all(needed.map((file) => fetchWhole(...file)));
    const cache = await caches.open(cacheName);
    await Promise.all([page, ...files].map((file) => cache.put(...file)));
    await worker.skipWaiting();
}

async function fetchAndStore(path: string): Promise<Response> {
    const [, response] = await fetchWhole(path, site.files[path]);
    await (await caches.open(cacheName)).put(path, response.clone()).catch(() => undefined);
    return response;
}

async function respond(request: Request): Promise<Response> {
    const [address] = request.url.split(/[?#]/) as [string];
    const wanted = address === `${scope}index.html` ? scope : address;
    const path = wanted.slice(scope.length);
    return (
        (await caches.match(wanted, { cacheName, ignoreVary: true })) ??
        (wanted.startsWith(`${scope}assets/`) ? await caches.match(wanted, { ignoreVary: true }) : undefined) ??
        (site.onDemand.includes(path) ? fetchAndStore(path) : fetch(request))
    );
}

/** A page that has loaded sends the address of its script. */
async function dropOtherVersions(script: unknown): Promise<void> {
    const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
    const names = await caches.keys();
    if (script !== scope + site.entry || pages.filter((page) => page.url.startsWith(scope)).length > 1) return;
    if (worker.registration.installing || worker.registration.waiting) return;
    await Promise.all(
        names.filter((name) => name.startsWith(cachePrefix) && name !== cacheName).map((name) => caches.delete(name)),
    );
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(dropOtherVersions(event.data)));
worker.addEventListener("fetch", (event) => {
    if (event.request.method === "GET" && event.request.url.startsWith(scope))
        event.respondWith(respond(event.request));
});
