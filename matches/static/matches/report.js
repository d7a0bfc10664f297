// The report of a battle asks more as soon as it is needed. Without this, the server asks once it is sent.
document.addEventListener("change", ({ target }) => {
  const row = target.closest(".knight-ticks > div");
  const blank = row?.parentNode.querySelector("template").content.firstElementChild;
  if (!blank || row.querySelector(".asks-more")) return;
  const more = row.appendChild(blank.cloneNode(true));
  more.name = `${target.name}_${target.value}`;
  more.ariaLabel = `${more.dataset.asks}: ${target.labels[0].textContent.trim()}`;
});

const scenario = document.querySelector("[list=scenarios]");

async function showDeeds() {
  const [name, address] = [scenario.value, new URL(location.href)];
  address.searchParams.set("scenario", name);
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  const [shown, wanted] = [document, page].map((each) => each.querySelector("#deeds"));
  const asked = (deeds) => deeds.querySelector("[name=asked]").value;
  if (name === scenario.value && asked(shown) !== asked(wanted)) shown.replaceWith(wanted);
}

const tryShowing = () => showDeeds().catch(() => {});
scenario?.addEventListener("change", tryShowing);
scenario?.addEventListener("input", () => [...scenario.list.options].some(({ value }) => value === scenario.value) && tryShowing());

const unsent = document.querySelector("[data-unsent]");
if (unsent) unsent.hidden = !Object.keys(localStorage).some((key) => key.startsWith(`tiltyard-tap:${unsent.dataset.unsent}:`));
