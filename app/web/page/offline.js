// The service worker of an exported page. It keeps every file, so that the page works offline.
// The export puts `SITE` before this text: `hashes` has each file's, and `version` changes with them.
// A new version takes over once no tab shows the old one, so a page never mixes the two.

/** The caches of other pages on the same host are not ours to remove. */
const OURS = `stackwell ${registration.scope} `;
const CACHE = OURS + SITE.version;

addEventListener("install", (event) => event.waitUntil(keepFiles()));
addEventListener("activate", (event) => event.waitUntil(takeOver()));
addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(registration.scope.length) || "index.html";
  if (address.startsWith(registration.scope) && Object.hasOwn(SITE.hashes, name)) {
    event.respondWith(answer(name, event.request));
  }
});

/** Keeps all the files or none. If this fails the old version stays, and the next visit tries again. */
async function keepFiles() {
  const names = Object.keys(SITE.hashes);
  const responses = await Promise.all(names.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, index) => cache.put(name, responses[index])));
}

/** While an export is being uploaded, a file may be missing, cut short or still the old one. */
async function download(name) {
  const response = await fetch(name, { cache: "no-cache" });
  const text = await response.clone().text();
  const isRight = name === "index.html"
    ? text.includes(SITE.version)
    : await hashOf(text) === SITE.hashes[name];
  if (!response.ok || !isRight) throw new Error(`${name} is not the file of this export`);
  return response;
}

async function hashOf(text) {
  const bytes = new TextEncoder().encode(text.replaceAll("\r\n", "\n"));
  const hash = await crypto.subtle.digest("SHA-256", bytes);
  return new DataView(hash).getBigUint64(0).toString(16).padStart(16, "0");
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(OURS) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function answer(name, request) {
  const kept = await caches.match(name, { cacheName: CACHE, ignoreVary: true });
  // A copy, since some hosts redirect index.html, and a page cannot be opened from a redirect.
  return kept ? new Response(kept.body, kept) : fetch(request);
}
