// Narrows the shelves to what is typed in the search box.
const box = document.querySelector(".market .search");
const shelves = [...document.querySelectorAll(".market .shelf")].map((shelf) => ({ shelf, open: shelf.open }));

if (box) {
  box.hidden = false;
  box.addEventListener("input", ({ target }) => {
    const words = target.value.toLowerCase().replace("armor", "armour").split(/\s+/).filter(Boolean);
    for (const { shelf, open } of shelves) {
      for (const ware of shelf.querySelectorAll(".ware")) {
        const name = ware.querySelector("b").textContent.toLowerCase();
        ware.hidden = !words.every((word) => name.includes(word));
      }
      shelf.hidden = !shelf.querySelector(".ware:not([hidden])");
      shelf.open = words.length > 0 || open;
    }
    document.querySelector(".market .nothing").hidden = shelves.some(({ shelf }) => !shelf.hidden);
  });
}
