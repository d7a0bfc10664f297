// Lettering, dice, arms and scenery, for boards that are 400 units wide. Their colours are in figures.css.
import { el, moving } from "./svg.js";

export const WIDTH = 400;
const TINTS = 8;
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const ruler = document.createElement("canvas").getContext("2d");

export const sideOf = (knight) => Number.parseInt(knight);
export const tint = (side) => `tint-${side % TINTS}`;
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const path = (kind, d) => el("path", { class: kind, d });
export const box = (kind, x, y, width, height, rx) => el("rect", { class: kind, x, y, width, height, rx });
export const disc = (kind, cx, cy, r) => el("circle", { class: kind, cx, cy, r });
export const at = (x, y, ...children) => el("g", { transform: `translate(${x} ${y})` }, children);
export const turned = (degrees, ...children) => el("g", { transform: `rotate(${degrees})` }, children);
export const scaled = (x, y, ...children) => el("g", { transform: `scale(${x} ${y})` }, children);
export const times = (count, make) => Array.from({ length: Math.max(0, count) }, (_, index) => make(index));

// The children come to rest where they are drawn, from the CSS transform `from`.
export function arriving(from, duration, ...children) {
  if (!from) return children;
  return moving(el("g", {}, children), [{ transform: from }, { transform: "none" }], duration);
}

export function appearing(delay, ...children) {
  return moving(el("g", {}, children), [{ opacity: 0 }, { opacity: 1 }], 160, delay);
}

export function paint(svg, height, ...children) {
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${height}`);
  // The inner <svg> keeps a rider who comes in from the wings out of the margins.
  svg.replaceChildren(el("svg", { class: "scene", width: WIDTH, height }, children));
}

export function widthOf(text, font) {
  ruler.font = font;
  return ruler.measureText(text).width;
}

// One line of text, cut short if it is wider than `within`.
export function label(text, x, y, { size = 11, anchor = "middle", kind = "", within = WIDTH, font } = {}) {
  const letters = [...String(text)];
  let shown = letters.join("");
  font ??= `${kind.includes("strong") ? "bold " : ""}${size}px system-ui, sans-serif`;
  while (letters.length && widthOf(shown, font) > within) {
    letters.pop();
    shown = `${letters.join("").trimEnd()}…`;
  }
  return el("text", { class: kind, x, y, "font-size": size, "text-anchor": anchor }, shown);
}

// A team's arms, about their centre.
export function arms(match, side, x, y, height) {
  return el("image", { href: match.teams[side].arms, x: x - height / 2, y: y - height / 2, width: height, height });
}

export function d6(face, x, y, kind = "") {
  const pips = PIPS[face].map((pip) => disc("pip", ((pip % 3) - 1) * 4.6, (Math.floor(pip / 3) - 1) * 4.6, 1.7));
  return at(x, y, box(`bone ${kind}`, -9, -9, 18, 18, 3.5), pips);
}

export function d20(face, x, y, kind = "") {
  const number = label(face, 0, 4, { kind: "pip strong" });
  return at(x, y, path(`bone ${kind}`, "M0-14 12-7V7L0 14-12 7V-7z"), number);
}

// A herald's ribbon, for what has just happened.
export function ribbon(text, x, y, kind = "") {
  const words = label(text, 0, 4, { kind: "strong", within: 230 });
  const half = widthOf(words.textContent, "bold 11px system-ui, sans-serif") / 2 + 14;
  return at(x, y, el("g", { class: `ribbon ${kind}` }, path("", `M${-half}-10H${half}l-5 10 5 10H${-half}l5-10z`), words));
}

export function burst(x, y, size) {
  const points = times(16, (n) => {
    const [reach, angle] = [n % 2 ? size * 0.4 : size, (n * Math.PI) / 8];
    return `${(Math.cos(angle) * reach).toFixed(1)} ${(Math.sin(angle) * reach).toFixed(1)}`;
  });
  return at(x, y, path("spark", `M${points.join(" ")}z`));
}

// The sky, the ruined city along `horizon`, and the ground down to `bottom`.
export function outdoors(horizon, bottom) {
  const ruins =
    "M0 0v-22h12v-9l9-9 9 9v14h9v-29h4v4h4v-4h4v9l5 4v21h14v-15l11-10 5 6-3 5 9 3v17h15v-13h9l4 6h10v-24l6-22 6 22v16h12l7-8 4 7h9v11h16v-19" +
    "l8-3 3 8 7 3v9h13v-17l10-9 10 9v13h8v-34h4v4h4v-4h4v12l6 5v20h15v-12l7 3 5-8 8 6v13h12v-21l9-11 4 7-2 5 7 3v12h13v-27l5-14 5 14v21h17v-9h9V0z";
  return [box("heavens", 0, 0, WIDTH, horizon), at(0, horizon, path("ruins", ruins)), box("earth", 0, horizon, WIDTH, bottom - horizon)];
}

// The dice of a roll-off between two, on either side of `x`.
export function rollOff({ faces, sides, winner }, x, y) {
  return faces.length === 2 && faces.map((face, n) => d6(face, x + (n ? 54 : -54), y, sides[n] === winner ? "passed" : ""));
}

export function injury({ harm }) {
  return harm.result[0].toUpperCase() + harm.result.slice(1).replaceAll("_", " ");
}
