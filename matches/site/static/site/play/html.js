// Building the page. Strings become text nodes, so a name or a verse is never read as markup.
export function html(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    if (name.includes("-")) node.setAttribute(name, value);
    else node[name] = value;
  }
  node.append(...shown(children));
  return node;
}

export const shown = (...children) => children.flat(Infinity).filter((child) => child || child === 0);

export const button = (words, onclick, className = "") => html("button", { type: "button", className, onclick }, words);

// Commentary writes a die as "[4]".
export const withDice = (text) =>
  text.split(/\[(\d+)\]/).map((part, index) => (index % 2 ? html("span", { className: "die" }, part) : part));

// Only a certainty reads as 0% or 100%.
export function percent(chance) {
  if (chance > 1e-12 && chance < 0.001) return "<0.1%";
  if (chance < 1 - 1e-12 && chance > 0.999) return ">99.9%";
  return `${Math.round(chance * 1000) / 10}%`;
}

export const oddsList = (odds) =>
  odds.length > 0 &&
  html("ul", { className: "chances" }, odds.map(({ outcome, chance }) => html("li", {}, html("b", {}, percent(chance)), " ", outcome)));

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
