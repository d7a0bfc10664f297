// Puts a territory on the map by a tap, a drag or the arrow keys. The form's two numbers say the same.
const sheet = document.querySelector(".map-sheet");
const [across, down] = ["x", "y"].map((name) => document.getElementById(`id_${name}`));
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const pin = Object.assign(document.createElement("button"), { type: "button", className: "map-pin" });
sheet.classList.add("placing");
sheet.append(pin);

function show() {
  Object.assign(pin.style, { left: `${across.value}%`, top: `${down.value}%` });
  pin.setAttribute("aria-label", `Its place: ${across.value}% across, ${down.value}% down. The arrow keys move it.`);
}

function move(...place) {
  [across.value, down.value] = place.map((each) => Math.round(Math.min(100, Math.max(0, each)) * 10) / 10);
  show();
}

function moveTo(event) {
  const box = sheet.getBoundingClientRect();
  move((100 * (event.clientX - box.left)) / box.width, (100 * (event.clientY - box.top)) / box.height);
}

sheet.addEventListener("click", (event) => event.target !== pin && moveTo(event));
pin.addEventListener("pointerdown", (event) => pin.setPointerCapture(event.pointerId));
pin.addEventListener("pointermove", (event) => pin.hasPointerCapture(event.pointerId) && moveTo(event));
pin.addEventListener("keydown", (event) => {
  if (!STEPS[event.key]) return;
  event.preventDefault();
  const [x, y] = STEPS[event.key].map((step) => step * (event.shiftKey ? 10 : 1));
  move(Number(across.value) + x, Number(down.value) + y);
});
for (const field of [across, down]) field.addEventListener("input", show);
show();
