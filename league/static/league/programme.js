// In each step of a season's programme, show only the options of the chosen game.
function showOptions() {
  for (const select of document.querySelectorAll("select[name$='-game']")) {
    for (const input of select.closest("fieldset").querySelectorAll("[data-game]")) {
      input.closest(".field-row").hidden = input.dataset.game !== select.value;
    }
  }
}

for (const event of ["DOMContentLoaded", "change", "formset:added"]) {
  document.addEventListener(event, showOptions);
}
