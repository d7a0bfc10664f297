// Redraws the page when the season's table changes. An unchanged table costs one 304.
const SECONDS_BETWEEN_CHECKS = 5;

async function check() {
  const main = document.querySelector("main[data-watch]");
  if (!main || document.hidden) return;
  const table = await fetch(main.dataset.watch, { method: "HEAD", headers: { "If-None-Match": main.dataset.etag } });
  if (table.status !== 200) return;
  const page = await fetch(location.href);
  if (page.ok) main.replaceWith(new DOMParser().parseFromString(await page.text(), "text/html").querySelector("main"));
}

// A failed check means that the server is away for now; the next one tries again.
setInterval(() => check().catch(() => {}), SECONDS_BETWEEN_CHECKS * 1000);
