// Where things are on the hexball board, and its markings. Row 0 is at the top, which the first side defends.
// Little happens in the margin, so it is drawn squeezed, to leave the pitch's hexes as big as they can be.
import { el } from "../../replay/svg.js";
import { BAR, KEY_ROW, WIDTH, pair, within } from "../grids/marks.js";

const [MARGIN, TRY_AREA, HALF_MOUTH] = [5, 5, 3];
const [SIDE_SQUEEZE, END_SQUEEZE] = [0.3, 0.22];
const ROW = Math.sqrt(3) / 2;
const TALLEST = 760;

/** The markings to show until the match's first event gives them. */
export function usualGround({ options: { width, length } }) {
  const [column, bottom] = [(width - 1) / 2, length - 1 - MARGIN];
  return {
    width,
    length,
    left: MARGIN,
    right: width - 1 - MARGIN,
    top: MARGIN,
    bottom,
    centre: [column, (length - 1) / 2],
    try_lines: [MARGIN + TRY_AREA, bottom - TRY_AREA],
    mouth: Array.from({ length: 2 * HALF_MOUTH + 1 }, (_, index) => column - HALF_MOUTH + index),
  };
}

function squeezed(value, first, last, squeeze) {
  const inside = within(value, first, last);
  return inside + (value - inside) * squeeze;
}

/** `point` takes a distance across in hexes and one down in rows, and `size` is a hex's width. */
export function layoutOf({ options: { width, length } }) {
  const across = (value) => squeezed(value, MARGIN - 0.5, width - MARGIN, SIDE_SQUEEZE);
  const down = (value) => squeezed(value, MARGIN - 2 / 3, length - MARGIN - 1 / 3, END_SQUEEZE) * ROW;
  const [wide, tall] = [across(width) - across(-0.5), down(length - 1 / 3) - down(-2 / 3)];
  const size = Math.min(WIDTH / wide, TALLEST / tall);
  const left = (WIDTH - wide * size) / 2;
  const bottom = BAR + tall * size;
  return {
    size,
    // Never so small that a number cannot be read, though neighbours then overlap a little.
    radius: Math.max(7, size * 0.54),
    point: (x, y) => [left + (across(x) - across(-0.5)) * size, BAR + (down(y) - down(-2 / 3)) * size],
    barTop: (side) => (side === 0 ? 0 : bottom),
    halfWay: (BAR + bottom) / 2,
    keyTop: bottom + BAR,
    height: bottom + BAR + 2 * KEY_ROW + 2,
  };
}

const shifted = ([column, row]) => column + (row & 1) / 2;
export const pointOf = (layout, hex) => layout.point(shifted(hex), hex[1]);
export const centre = (hex, match) => pointOf(layoutOf(match), hex);

const CORNERS = [[0, -2], [1, -1], [1, 1], [0, 2], [-1, 1], [-1, -1]];

function zoneOf(ground, [column, row]) {
  if (column < ground.left || column > ground.right || row < ground.top || row > ground.bottom) return "verge";
  if (row < ground.try_lines[0]) return "try-area end-0";
  if (row > ground.try_lines[1]) return "try-area end-1";
  return Math.floor((Math.abs(row - ground.centre[1]) + 4) / 5) % 2 ? "turf mown" : "turf";
}

function hexes(ground, layout) {
  return Array.from({ length: ground.width * ground.length }, (_, index) => {
    const hex = [index % ground.width, Math.floor(index / ground.width)];
    const corners = CORNERS.map(([x, y]) => pair(layout.point(shifted(hex) + x / 2, hex[1] + y / 3)));
    return el("polygon", { class: `hex ${zoneOf(ground, hex)}`, "data-cell": hex.join(","), points: corners.join(" ") });
  });
}

function posts(ground, layout, side) {
  const row = ground.try_lines[side];
  const [left, y] = layout.point(shifted([ground.mouth[0], row]) - 0.5, row);
  const [right] = layout.point(shifted([ground.mouth.at(-1), row]) + 0.5, row);
  const rise = layout.size * (side === 0 ? -1 : 1);
  const upright = (x) => `M${x} ${y}v${2.6 * rise}`;
  return el("path", { class: "posts", d: `${upright(left)}${upright(right)}M${left} ${y + rise}H${right}` });
}

/** Every fifth row and column is numbered, since the commentary names hexes so. */
function bearings(ground, layout) {
  const fifths = (first, last) => Array.from({ length: last + 1 }, (_, n) => n).filter((n) => n >= first && n % 5 === 0);
  const number = ([x, y], value) => el("text", { class: "bearing", x, y }, String(value));
  return [
    ...fifths(ground.top, ground.bottom).map((row) => number(layout.point(2, row), row)),
    ...fifths(ground.left, ground.right).map((column) => number(layout.point(column + 0.25, 1.8), column)),
  ];
}

export function markings(ground, layout) {
  const [left, right] = [ground.left - 0.5, ground.right + 1];
  const corner = (x, y) => pair(layout.point(x, y));
  const line = (row) => `M${corner(left, row)}L${corner(right, row)}`;
  const [top, bottom] = [ground.top - 2 / 3, ground.bottom + 2 / 3];
  const [x, y] = pointOf(layout, ground.centre);
  return [
    ...hexes(ground, layout),
    el("path", {
      class: "chalk",
      d: `${line(top)}L${corner(right, bottom)}L${corner(left, bottom)}z${[...ground.try_lines, ground.centre[1]].map(line).join("")}`,
    }),
    el("circle", { class: "chalk", cx: x, cy: y, r: layout.size * 1.5 }),
    posts(ground, layout, 0),
    posts(ground, layout, 1),
    ...bearings(ground, layout),
  ];
}
