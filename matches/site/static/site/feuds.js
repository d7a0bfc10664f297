// Picks out the feuds of the team or the line that is pointed at, or reached by keyboard.
const map = document.querySelector(".feud-map");

function pick(target) {
  const { team, teams } = target?.closest("[data-team], [data-teams]")?.dataset ?? {};
  const involved = new Set();
  for (const line of map.querySelectorAll("[data-teams]")) {
    const sides = line.dataset.teams.split(" ");
    const picked = sides.includes(team) || line.dataset.teams === teams;
    line.classList.toggle("picked", picked);
    if (picked) for (const side of sides) involved.add(side);
  }
  for (const node of map.querySelectorAll("[data-team]")) {
    node.classList.toggle("picked", involved.has(node.dataset.team));
  }
}

for (const name of ["pointerover", "focusin"]) map?.addEventListener(name, (event) => pick(event.target));
for (const name of ["pointerleave", "focusout"]) map?.addEventListener(name, () => pick(null));
