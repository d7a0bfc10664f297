// A game's terms are explained on a tap, in its rules and in the prompts of a match.
const meanings = new Map([...document.querySelectorAll(".terms dt")].map((term) => [term.textContent, term.nextElementSibling.textContent]));
const escaped = [...meanings.keys()].sort((a, b) => b.length - a.length).map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
// An abbreviation is matched as it is written, and a word with or without a capital.
const anyCase = (term) => (/^[A-Z0-9]+$|^.$/.test(term) ? term : term.replace(/^\p{L}/u, (first) => `[${first.toLowerCase()}${first.toUpperCase()}]`) + "s?");
const TERM = new RegExp(`(?<![\\p{L}\\d'’])(${escaped.map(anyCase).join("|")})(?![\\p{L}\\d'’])`, "u");
const termOf = (found) => [...meanings.keys()].find((term) => [term, `${term}s`].some((form) => form.toLowerCase() === found.toLowerCase()));

const note = Object.assign(document.createElement("p"), { className: "meaning", role: "status" });
document.body.append(note);

function link(found) {
  const term = termOf(found);
  const node = Object.assign(document.createElement("a"), { className: "term", href: "#", textContent: found });
  node.dataset.meaning = `${term}: ${meanings.get(term)}`;
  return node;
}

function explainIn(root) {
  for (const line of root.querySelectorAll("li:not(.chances *, .seats *), .question")) {
    for (const text of [...line.childNodes].filter((node) => node instanceof Text && TERM.test(node.data))) {
      text.replaceWith(...text.data.split(TERM).map((part, index) => (index % 2 ? link(part) : part)));
    }
  }
}

// Any other tap puts the meaning away.
addEventListener("click", (event) => {
  const term = event.target.closest(".term");
  if (term) event.preventDefault();
  note.textContent = term?.dataset.meaning ?? "";
});
addEventListener("keydown", ({ key }) => key === "Escape" && note.replaceChildren());

explainIn(document.querySelector(".how-to-play"));
const panel = document.querySelector("#live .panel");
if (panel) {
  explainIn(panel);
  new MutationObserver(() => explainIn(panel)).observe(panel, { childList: true });
}
