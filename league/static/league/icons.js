// The theme draws an icon from a word, such as "chevron_right", which a screen reader would read out.
addEventListener("DOMContentLoaded", () => {
  const names = { dock_to_right: "Menu", close: "Hide the menu", search: "Search" };
  for (const icon of document.querySelectorAll(".material-symbols-outlined")) {
    const word = icon.textContent.trim();
    const owner = icon.closest("a, button, h1, h2");
    if (owner) {
      icon.ariaHidden = "true";
      if (owner.textContent.trim() === word && !owner.title) owner.ariaLabel ??= names[word] ?? word.replaceAll("_", " ");
    } else if (icon.hasAttribute("x-on:click") && word in names) {
      // The icon is itself the control, though the theme gives it to the mouse alone.
      Object.assign(icon, { role: "button", ariaLabel: names[word], tabIndex: 0 });
      icon.addEventListener("keydown", (event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        icon.click();
      });
    }
  }
});
