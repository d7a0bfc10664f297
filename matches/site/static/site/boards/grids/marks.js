// What the two boards of cells draw alike: tokens, arrows, callouts, the teams' bars and the key.
import { el, moving } from "../../replay/svg.js";

// A board is this many units wide, so that on a phone a unit is about a pixel.
export const WIDTH = 360;
export const BAR = 26;
export const KEY_ROW = 16;
const TRAVEL_MS = 380;

export const sideOf = (id) => Number(id.split(".")[0]);
export const numberOf = (id) => id.split(".")[1];
export const titled = (words) => words[0].toUpperCase() + words.slice(1);
export const classes = (...names) => names.filter(Boolean).join(" ");
export const within = (value, least, most) => Math.min(Math.max(value, least), most);
const tenths = (value) => Math.round(value * 10) / 10;
export const pair = ([x, y]) => `${tenths(x)},${tenths(y)}`;
export const at = (point, ...children) => el("g", { transform: `translate(${pair(point)})` }, ...children);

export function entrants(match) {
  return match.lineups.flatMap((lineup, side) =>
    lineup.knights.map((knight, index) => ({ id: `${side}.${knight.number}`, position: lineup.positions[index] })),
  );
}

export function shortened(name, most) {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("").trimEnd()}…` : name;
}

/** The first side is round and the second square, for those who cannot tell their colours apart. */
export function shape(side, radius) {
  const half = radius * 0.92;
  return side === 0
    ? el("circle", { class: "body side-0", r: radius })
    : el("rect", { class: "body side-1", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: radius / 4 });
}

export function token(side, label, radius) {
  const size = radius * [1.3, 1.02, 0.8, 0.64][Math.min(label.length, 4) - 1];
  return [shape(side, radius), el("text", { class: "label", "font-size": tenths(size) }, label)];
}

export const knight = (id, states, title, ...children) =>
  el("g", { class: classes("piece", ...states), "data-knight": id }, el("title", {}, title), ...children);

export const hurtBadge = () =>
  el("g", { class: "badge hurt" }, el("circle", { r: 4.6 }), el("path", { d: "M-2.8 0H2.8M0-2.8V2.8" }));

export const ring = (point, radius, kind = "") => at(point, el("circle", { class: `ring ${kind}`, r: radius }));

export const cross = (point, kind = "") =>
  at(point, el("path", { class: `cross ${kind}`, d: "M-4-4L4 4M4-4L-4 4" }));

export function burst(point, radius) {
  const corners = Array.from({ length: 20 }, (_, index) => {
    const [reach, angle] = [radius * (index % 2 ? 0.68 : 1), (index * Math.PI) / 10];
    return pair([reach * Math.cos(angle), reach * Math.sin(angle)]);
  });
  return at(point, el("polygon", { class: "burst", points: corners.join(" ") }));
}

/** A line through some points, whose head stops `short` of the last. */
export function arrow(points, kind, short = 0) {
  const end = points.at(-1);
  const apart = (point) => Math.hypot(end[0] - point[0], end[1] - point[1]);
  const shaft = points.slice(0, points.findLastIndex((point) => apart(point) > short + 2) + 1);
  if (!shaft.length) return el("g", {});
  const last = shaft.at(-1);
  const [dx, dy] = [(end[0] - last[0]) / apart(last), (end[1] - last[1]) / apart(last)];
  const back = (along, across = 0) => pair([end[0] - dx * along - dy * across, end[1] - dy * along + dx * across]);
  return el(
    "g",
    { class: `arrow ${kind}` },
    el("polyline", { points: [...shaft.map(pair), back(Math.min(short + 4, apart(last)))].join(" ") }),
    el("polygon", { points: [back(short), back(short + 7, 3.6), back(short + 7, -3.6)].join(" ") }),
  );
}

/** Points along a shallow curve, for something in flight. */
export function flight([x1, y1], [x2, y2], bend = 0.12) {
  return Array.from({ length: 13 }, (_, index) => {
    const part = index / 12;
    const bow = 4 * part * (1 - part) * bend;
    return [x1 + (x2 - x1) * part + (y2 - y1) * bow, y1 + (y2 - y1) * part - (x2 - x1) * bow];
  });
}

/** Puts a node on the last of some points, which it reaches by way of the others. */
export function arriving(points, node) {
  const [x, y] = points.at(-1);
  const frames = points.map((point) => ({ transform: `translate(${point[0] - x}px, ${point[1] - y}px)` }));
  return at([x, y], points.length > 1 ? moving(node, frames, TRAVEL_MS) : node);
}

/** A few words of the board's own, never a name, since their width is only estimated. */
export function callout([x, y], words, tone = "") {
  const width = words.length * 5.9 + 14;
  return at(
    [within(x, width / 2 + 2, WIDTH - width / 2 - 2), y],
    el(
      "g",
      { class: `callout ${tone}` },
      el("rect", { x: -width / 2, y: -8, width, height: 16, rx: 8 }),
      el("text", {}, words),
    ),
  );
}

/** A number rolled, small enough to sit on the corner of a token. */
export const tally = (point, number, tone = "") =>
  at(
    point,
    el(
      "g",
      { class: `callout tally ${tone}` },
      el("rect", { x: -8, y: -5.5, width: 16, height: 11, rx: 4 }),
      el("text", {}, String(number).replace("-", "−")),
    ),
  );

export function banner(y, words, tone = "") {
  const half = words.length * 5.2 + 26;
  return at(
    [WIDTH / 2, y],
    el(
      "g",
      { class: `ribbon ${tone}` },
      el("path", { d: `M${-half}-14H${half}l-9 14l9 14H${-half}l9-14z` }),
      el("text", {}, words),
    ),
  );
}

const BENCH_PITCH = 23;
export const benchSpot = (y, index) => [WIDTH - 15 - index * BENCH_PITCH, y + BAR / 2];

/** A team's name at the end that it defends, and those of its knights who are off the pitch. */
export function teamBar(match, side, y, bench, note = "") {
  const room = WIDTH - 30 - bench.length * BENCH_PITCH;
  const name = shortened(match.teams[side].name, Math.floor((room - note.length * 5.5) / 7));
  return el(
    "g",
    { class: "team" },
    at([11, y + BAR / 2], shape(side, 6.5)),
    // An inner <svg> clips a name of unusually wide letters.
    el(
      "svg",
      { x: 23, y, width: room, height: BAR },
      el("title", {}, match.teams[side].name),
      el("text", { class: "team-name", y: BAR / 2 }, name, el("tspan", { class: "note", dx: 6 }, note)),
    ),
    ...bench.map((node, index) => at(benchSpot(y, index), node)),
  );
}

export const rollOff = (event, barTop) =>
  event.sides.map((side, index) =>
    callout([WIDTH / 2, barTop(side)], `Roll-off: ${event.faces[index]}`, event.winner === side ? "good" : ""),
  );

/** Rows of [sign, words], each row spread over the board's width. */
export function key(y, rows) {
  const entries = rows.flatMap((row, index) => {
    const widths = row.map(([, words]) => 20 + words.length * 5.2);
    const gap = (WIDTH - widths.reduce((sum, width) => sum + width)) / row.length;
    let x = gap / 2;
    return row.map(([sign, words], place) => {
      const entry = at([x + 8, y + (index + 0.5) * KEY_ROW], sign, el("text", { class: "meaning", x: 11 }, words));
      x += widths[place] + gap;
      return entry;
    });
  });
  return el("g", { class: "legend" }, ...entries);
}

const backdrops = new WeakMap();

/** Fills the <svg>. The backdrop may have thousands of cells, so it stays in place while its `name` does. */
export function paint(svg, { game, height, name, backdrop }, layers) {
  svg.setAttribute("viewBox", `0 0 ${WIDTH} ${Math.ceil(height)}`);
  let kept = backdrops.get(svg);
  if (kept?.name !== name) {
    kept = { name, node: el("g", { class: `grid-board ${game}` }, ...backdrop()) };
    backdrops.set(svg, kept);
  }
  if (svg.firstChild !== kept.node) svg.replaceChildren(kept.node);
  while (kept.node.nextSibling) kept.node.nextSibling.remove();
  svg.append(el("g", { class: `grid-board ${game} in-play` }, ...layers));
}
