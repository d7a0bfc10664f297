// The roster editor's comforts: running totals, copying a knight, and suggestions. The server checks everything.
const settings = JSON.parse(document.getElementById("editor-settings").textContent);
const bar = document.querySelector(".running-totals");
const form = bar.closest("form");
const ROWS = ".form-group:not(.empty-form), .revised";
// A team has one leader, and a copy is a new row with no past.
const NOT_COPIED = ["id", "team", "DELETE", "leader", "old_injuries", "old_misses", "told_deeds"];

const rows = () => [...form.querySelectorAll(ROWS)];
const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
const nameOf = (input) => input.name.split("-").pop();
const number = (input) => Number(input?.value) || 0;
const key = (name) => name.toLowerCase().replace(/[\s_-]+/g, "").replace("armor", "armour");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function rating(row) {
  const { model, large, mounts } = settings.rating;
  const rated = field(row, "rating").value !== "";
  if (rated && field(row, "named_character").checked) return number(field(row, "rating"));
  let own = field(row, "large").checked ? large : model;
  if (rated && field(row, "role").value === "hired_sword") own = number(field(row, "rating"));
  const has = `${field(row, "equipment").value},${field(row, "skills").value}`.split(/[,;]/).map(key);
  for (const [mount, points] of Object.entries(mounts)) if (has.includes(mount)) own += points;
  return own + number(field(row, "xp"));
}

function limits() {
  const found = { ...settings.limits[form.elements.season?.value ?? settings.season] };
  for (const name in found) if (form.elements[name]?.value) found[name] = number(form.elements[name]);
  return found;
}

function showTotals() {
  const sum = { models: 0, heroes: 0, rating: 0, ...settings.besides, gold: 0 };
  for (const row of rows()) {
    const blank = !field(row, "name").value.trim() && !number(field(row, "cost"));
    if (blank || field(row, "DELETE")?.checked) continue;
    const count = number(field(row, "count"));
    const role = field(row, "role").value;
    sum.gold += Math.max(0, count - (row.dataset.hired ?? 0)) * number(field(row, "cost"));
    sum.models += role === "hired_sword" ? 0 : count;
    sum.heroes += role === "hero" ? count : 0;
    sum.rating += count * rating(row);
  }
  const { starting_gold, max_models, max_heroes } = limits();
  const figure = (label, value, most) =>
    element("span", { className: value > most ? "over" : "" }, `${label} `,
      element("b", {}, most === undefined ? value : `${value} / ${most}`));
  // An approved team pays for its recruits from its treasury.
  const treasury = form.elements.gold;
  bar.replaceChildren(
    figure("Gold", sum.gold, treasury ? number(treasury) : starting_gold),
    figure("Models", sum.models, max_models),
    figure("Heroes", sum.heroes, max_heroes),
    figure("Rating", sum.rating),
  );
  bar.hidden = false;
}

function addRow() {
  const template = document.getElementById("new-knight");
  if (template) {
    const total = form.elements["knights-TOTAL_FORMS"];
    template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
  } else {
    form.querySelector(".add-row").click();
  }
  offerCopies();
  return rows().at(-1);
}

function untouched(row) {
  const inputs = [...row.querySelectorAll("input[type=text], input[type=number]")];
  return !field(row, "name").value && inputs.every((input) => input.value === input.defaultValue);
}

function copy(row) {
  const twin = rows().find((other) => other !== row && untouched(other)) ?? addRow();
  for (const input of row.querySelectorAll("[name]")) {
    if (NOT_COPIED.includes(nameOf(input))) continue;
    Object.assign(field(twin, nameOf(input)), { value: input.value, checked: input.checked });
  }
  field(twin, "name").focus();
  field(twin, "name").select();
  showTotals();
}

function offerCopies() {
  for (const row of rows()) {
    if (row.querySelector(".copy")) continue;
    const button = element("button", { type: "button", className: "row-action copy" }, settings.copy);
    (row.querySelector(".form-row") ?? row).append(button);
  }
}

function suggest(input) {
  const known = settings.suggestions[input.name && nameOf(input)];
  if (!known) return;
  const list = nameOf(input) !== "race";
  const typed = list ? input.value.split(/[,;]/).map((name) => name.trim()) : [input.value];
  // A last name that no known one goes on from is finished, and a suggestion comes after it.
  const last = key(typed.at(-1));
  const whole = list && (known.map(key).includes(last) || !known.some((name) => key(name).includes(last)));
  const begun = whole ? "" : typed.pop();
  const fits = (name) => key(name).includes(key(begun)) && (input.name === "stash" || !typed.map(key).includes(key(name)));
  const buttons = known.filter(fits).map((name) => {
    const button = element("button", { type: "button" }, name);
    // The field keeps the focus, so a phone's keyboard stays up.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => {
      input.value = [...typed.filter(Boolean), name].join(", ") + (list ? ", " : "");
      input.focus();
      input.dispatchEvent(new Event("input", { bubbles: true }));
    };
    return button;
  });
  // They stay when the field is left: removing them would move whatever is being tapped.
  const holder = input.parentElement;
  if (holder.nextElementSibling?.matches(".suggestions")) holder.nextElementSibling.remove();
  holder.after(element("div", { className: "suggestions" }, ...buttons));
}

form.addEventListener("input", ({ target }) => {
  const role = target.name?.endsWith("-count") && field(target.closest(ROWS), "role");
  // Only henchmen come in groups.
  if (role && number(target) > 1 && !Number(target.closest(ROWS).dataset.hired)) role.value = "henchman";
  suggest(target);
  showTotals();
});
form.addEventListener("change", showTotals);
form.addEventListener("focusin", ({ target }) => suggest(target));
form.addEventListener("click", ({ target }) => {
  if (target.matches(".copy")) copy(target.closest(ROWS));
  if (target.id === "add-knight") field(addRow(), "name").focus();
});
document.addEventListener("formset:added", offerCopies);
document.addEventListener("formset:removed", () => setTimeout(showTotals));
document.getElementById("add-knight")?.removeAttribute("hidden");
offerCopies();
showTotals();
