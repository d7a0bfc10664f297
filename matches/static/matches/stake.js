// A tap on the map picks the stake. A territory that cannot be at stake is not a link.
const field = document.getElementById("id_stake");
const labels = [...document.querySelectorAll(".map-label")];

function show() {
  for (const label of labels) label.classList.toggle("chosen", label.dataset.territory === field.value);
}

for (const label of labels) {
  const { territory } = label.dataset;
  if (!field.querySelector(`[value="${territory}"]`)) {
    label.removeAttribute("href");
    label.classList.add("barred");
    continue;
  }
  label.addEventListener("click", (event) => {
    event.preventDefault();
    field.value = territory;
    show();
  });
}
field.addEventListener("change", show);
show();
