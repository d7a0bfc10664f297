// "While you wait": a number ticks the likeliest rivals, and a game that cannot take so many is put out of reach.
const form = document.querySelector(".pastime");
const boxes = [...form.querySelectorAll("[name=rivals]")];
const counts = [...form.querySelectorAll(".counts button")];

function draw() {
  const sides = 1 + boxes.filter((box) => box.checked).length;
  for (const count of counts) count.ariaPressed = Number(count.value) === sides;
  for (const game of form.querySelectorAll("[name=game]")) game.disabled = sides > Number(game.dataset.most);
}

function pick(sides) {
  const ticked = boxes.filter((box) => box.checked);
  [...ticked, ...boxes.filter((box) => !box.checked)].forEach((box, index) => (box.checked = index < sides - 1));
  draw();
}

for (const count of counts) {
  count.parentElement.hidden = false;
  count.addEventListener("click", () => pick(Number(count.value)));
}
form.addEventListener("change", draw);
// Going back restores the ticks, and the form as it was. Sent again, that would be taken for a double tap.
addEventListener("pageshow", ({ persisted }) => (persisted ? location.reload() : draw()));
draw();
