// The slider. The page holds every round, and is redrawn by live.js, so the listeners are the document's.
document.addEventListener("input", ({ target }) => {
  if (target.id !== "map-round") return;
  const round = target.valueAsNumber;
  const now = round === Number(target.max);
  for (const part of document.querySelectorAll("[data-rounds]")) {
    const [first, last] = part.dataset.rounds.split(" ").map(Number);
    part.toggleAttribute("hidden", round < first || round > last);
  }
  const when = now ? "Now" : round ? `After round ${round}` : "At the start";
  target.form.querySelector("output").value = when;
  target.setAttribute("aria-valuetext", when);
  keep("round", now ? null : round);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "large") keep("large", target.checked ? "on" : null);
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "map-print") print();
});

// In the address, so that a redraw, a reload and a shared link show the same.
function keep(name, value) {
  const address = new URL(location);
  if (value === null) address.searchParams.delete(name);
  else address.searchParams.set(name, value);
  history.replaceState(null, "", address);
}
