// Serves the companion from the phone when the server does not answer. `keeping.js` fills the cache.
const PATIENCE = 4000;
// Once the page itself has had to come from the cache, its files do not each wait for the server again.
let cutOff = false;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

async function answer(request) {
  const isPage = request.mode === "navigate";
  const kept = await caches.match(request, { ignoreVary: true });
  if (isPage) cutOff = false;
  if (!kept) return fetch(request);
  if (cutOff) return kept;
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => null), late]);
  if (fresh && fresh.status < 500) return fresh;
  cutOff ||= isPage;
  return kept;
}

addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const ours = pathname.startsWith("/static/") || pathname.endsWith("/table/");
  if (event.request.method === "GET" && ours) event.respondWith(answer(event.request));
});
