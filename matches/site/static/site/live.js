// Redraws the page when its season changes, and keeps the reader's place. No change costs one 304.
import { localiseTimes } from "./times.js";

const SECONDS_BETWEEN_CHECKS = 5;
const FOCUSABLE = "a, button, select, summary, [tabindex]";

// The element of the new page that stands for one of the old.
function counterpart(element, old, fresh) {
  const key = (each) => [each.tagName, each.closest("[id]").id, each.getAttribute("href")].join();
  const like = (root) => [...root.querySelectorAll(FOCUSABLE)].filter((each) => key(each) === key(element));
  return like(fresh)[like(old).indexOf(element)];
}

function redraw(old, fresh) {
  const twin = (element) => fresh.querySelector(`#${CSS.escape(element.id)}`);
  for (const details of old.querySelectorAll("details[id]")) {
    const next = twin(details);
    // One that the reader has not shut may open, as a round does when its turn comes.
    if (next) next.open = details.open || (next.open && !("opens" in details.dataset));
  }
  for (const select of old.querySelectorAll("select[id]")) if (twin(select)) twin(select).value = select.value;
  const focused = old.contains(document.activeElement) && counterpart(document.activeElement, old, fresh);
  const panned = [...old.querySelectorAll("[id]")].filter((each) => each.scrollLeft).map((each) => [twin(each), each.scrollLeft]);
  // The part nearest to the top of the window stays where it is, whatever grows above it.
  const top = (element) => element.getBoundingClientRect().top;
  const [anchor] = [...old.querySelectorAll("[id]")].filter(twin).sort((a, b) => Math.abs(top(a)) - Math.abs(top(b)));
  const [scrolled, was] = [scrollY, anchor && top(anchor)];

  old.replaceWith(fresh);
  localiseTimes(fresh);
  if (focused) focused.focus({ preventScroll: true });
  for (const [element, left] of panned) if (element) element.scrollLeft = left;
  if (scrolled && anchor) scrollBy(0, top(twin(anchor)) - was);
}

// A redraw would shut an open menu, or lose the words being copied.
const busy = () => !getSelection().isCollapsed || (CSS.supports("selector(:open)") && document.querySelector("select:open"));

async function check() {
  const main = document.querySelector("main[data-watch]");
  if (!main || document.hidden || busy()) return;
  const news = await fetch(main.dataset.watch, { method: "HEAD", headers: { "If-None-Match": main.dataset.etag } });
  if (news.status !== 200) return;
  const page = await fetch(location.href);
  if (page.ok) redraw(main, new DOMParser().parseFromString(await page.text(), "text/html").querySelector("main"));
}

// A failed check means that the server is away for now; the next one tries again.
function watch() {
  setTimeout(() => check().catch(() => {}).then(watch), SECONDS_BETWEEN_CHECKS * 1000);
}

watch();
