// Keeps the page and its files on the phone, so that it can be reloaded without a signal.
const PAGES_KEPT = 5;

// Whether it is kept. A browser allows this only over HTTPS, or on localhost.
export async function keepPage(workerAddress) {
  if (!navigator.serviceWorker) return false;
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const named = [...document.querySelectorAll("link[href]")].map(({ href }) => href);
  const files = [...new Set([...loaded, ...named])].filter((address) => address.includes("/static/"));
  const page = location.origin + location.pathname;
  try {
    const cache = await caches.open("companion");
    await navigator.serviceWorker.register(workerAddress);
    await navigator.serviceWorker.ready;
    await cache.addAll([...files, new Request(page, { redirect: "error" })]);
    const pages = (await cache.keys()).filter(({ url }) => !url.includes("/static/"));
    await Promise.all(pages.slice(0, -PAGES_KEPT).map((old) => cache.delete(old)));
    return true;
  } catch {
    return Boolean(await caches.match(page, { ignoreVary: true }).catch(() => null));
  }
}
