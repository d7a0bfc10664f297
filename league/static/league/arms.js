// Offers only what the rule of tincture allows, and shows the arms as they are chosen.
const preview = document.querySelector("[data-preview]");
const form = preview.closest("form");
const chosen = (name) => form.querySelector(`[name=${name}]:checked`);
const isMetal = (input) => input?.hasAttribute("data-metal");

function offer(name, wanted, allowed = () => true) {
  const question = document.getElementById(`choose-${name}`);
  question.hidden = !wanted;
  const inputs = [...question.querySelectorAll("input")];
  for (const input of inputs) input.disabled = !allowed(input);
  if (!chosen(name) || chosen(name).disabled) inputs.findLast((input) => !input.disabled).checked = true;
}

function narrow() {
  const [divided, ordinary, charge] = ["division", "ordinary", "charge"].map((name) => chosen(name)?.value);
  const field = chosen("field");
  offer("second", divided, (input) => input.value !== field?.value);
  const counterchanged = divided && isMetal(field) !== isMetal(chosen("second"));
  const contrasts = (input) => isMetal(input) !== isMetal(field);
  offer("ordinary_tincture", ordinary && !counterchanged, contrasts);
  offer("charge_tincture", charge && !counterchanged, contrasts);
  offer("three", charge && !ordinary);
}

let latest = 0;

async function show() {
  const mine = ++latest;
  const choices = new URLSearchParams([...form.querySelectorAll(":checked")].map((each) => [each.name, each.value]));
  const answer = await fetch(`${preview.dataset.preview}?${choices}`)
    .then((response) => response.json())
    .catch(() => ({ problem: "The preview could not be fetched. You can still save." }));
  // A slow answer must not replace that to a later choice.
  if (mine !== latest) return;
  if (answer.url) preview.querySelector("img").src = answer.url;
  preview.querySelector("[role=status]").textContent = answer.blazon ?? answer.problem;
}

narrow();
form.addEventListener("change", () => {
  narrow();
  show();
});
