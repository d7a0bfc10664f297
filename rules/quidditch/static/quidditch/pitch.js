// Where things are on the Quidditch pitch, and its markings. The first side plays up the board, so that
// Left and Right are as the viewer sees them.
import { el } from "../../replay/svg.js";
import { BAR, KEY_ROW, WIDTH, at, titled } from "../grids/marks.js";
import { seatsTaken } from "./state.js";

const ZONES_DOWN = ["east_goal", "east_field", "west_field", "west_goal"];
const HOOPS = ["left", "middle", "right"];
const [LEFT, END, ZONE, BAND, SKY_GAP] = [16, 28, 100, 14, 4];
const RIGHT = 5;
const TOP = BAR + END;
export const HALF_WAY = TOP + 2 * ZONE + BAND / 2;
const BOTTOM = TOP + 4 * ZONE + BAND;
export const KEY_TOP = BOTTOM + END + BAR + 2;
export const HEIGHT = KEY_TOP + 3 * KEY_ROW + 2;

export const flying = (match) => match.options.variant === "flying";
export const barTop = (side) => (side === 0 ? BOTTOM + END : 0);
const lanesOf = (match) => ["left", "mid", "right", ...(flying(match) ? ["high"] : [])];
const laneWidth = (match) => (WIDTH - LEFT - RIGHT - (flying(match) ? SKY_GAP : 0)) / lanesOf(match).length;

export function centre([zone, lane], match) {
  const row = ZONES_DOWN.indexOf(zone);
  return [
    LEFT + (lanesOf(match).indexOf(lane) + 0.5) * laneWidth(match) + (lane === "high" ? SKY_GAP : 0),
    TOP + (row + 0.5) * ZONE + (row > 1 ? BAND : 0),
  ];
}

/** The edge of a cell that is towards half-way, where a callout hides no piece. */
export function edge(cell, match) {
  const [x, y] = centre(cell, match);
  return [x, y + (y < HALF_WAY ? 1 : -1) * (ZONE / 2 + 3)];
}

// Seats from the middle outwards, each as [across, down] in seats.
const ROOMY = [[0, 0], [-1, -1], [1, 1], [1, -1], [-1, 1], [0, -1], [0, 1], [-1, 0], [1, 0]];
const PACKED = [-0.5, 0.5, -1.5, 1.5].flatMap((down) => [-0.5, 0.5, -1.5, 1.5].map((across) => [across, down]));

/** A place's point, and the scale of a piece there: a cell can come to hold all sixteen. */
export function seated(state, { cell, seat }, match) {
  const packed = Math.max(seat, ...seatsTaken(state, cell)) >= ROOMY.length;
  const [across, down] = (packed ? PACKED : ROOMY)[seat];
  const [x, y] = centre(cell, match);
  const each = packed ? 4 : 3;
  return {
    point: [x + (across * (laneWidth(match) - 2)) / each, y + (down * (ZONE - 10)) / each],
    scale: packed ? 0.76 : 1,
  };
}

/** One of the hoops that a side defends. A shot at unguarded hoops names none, and goes to the middle. */
export function hoop(side, named, match) {
  const name = named ?? "middle";
  const x = centre([ZONES_DOWN[0], "mid"], match)[0] + (HOOPS.indexOf(name) - 1) * 44;
  const out = flying(match) ? (name === "middle" ? 18 : 15) : 10;
  return [x, side === 0 ? BOTTOM + out : TOP - out];
}

function hoops(side, match) {
  return HOOPS.map((name) => {
    const [x, y] = hoop(side, name, match);
    const pole = side === 0 ? `M${x} ${BOTTOM}V${y - 8}` : `M${x} ${TOP}V${y + 8}`;
    return el("g", { class: "hoop" }, el("path", { d: pole }), el("circle", { cx: x, cy: y, r: 8 }));
  });
}

function square(cell, match) {
  const [x, y] = centre(cell, match);
  const mown = (ZONES_DOWN.indexOf(cell[0]) + lanesOf(match).indexOf(cell[1])) % 2;
  return el("rect", {
    class: `${cell[1] === "high" ? "air" : "turf"}${mown ? " mown" : ""}`,
    "data-cell": cell.join(","),
    x: x - laneWidth(match) / 2,
    y: y - ZONE / 2,
    width: laneWidth(match),
    height: ZONE,
  });
}

function cloud(zone, index, match) {
  const [x, y] = centre([zone, "high"], match);
  const d = "M-17 6a6 6 0 0 1 1-12a9 9 0 0 1 17-3a7 7 0 0 1 11 4a5.5 5.5 0 0 1 3 11z";
  return at([x + (index % 2 ? 14 : -14), y + (index % 2 ? 22 : -20)], el("path", { class: "cloud", d }));
}

export function markings(match) {
  const lanes = lanesOf(match);
  const width = 3 * laneWidth(match);
  const middle = LEFT + width / 2;
  const zoneName = (zone) =>
    at(
      [LEFT / 2, centre([zone, "mid"], match)[1]],
      el("text", { class: `bearing zone by-${zone.startsWith("west") ? 0 : 1}`, transform: "rotate(-90)" }, zone.endsWith("goal") ? "Goal" : "Rear"),
    );
  const laneName = (lane) =>
    el("text", { class: "bearing", x: centre([ZONES_DOWN[0], lane], match)[0], y: HALF_WAY }, titled(lane));
  const lines = [
    ...[TOP, HALF_WAY + BAND / 2].map((y) => `M${LEFT} ${y}h${width}v${2 * ZONE}h${-width}zm0 ${ZONE}h${width}`),
    `M${middle - 64} ${TOP}a64 46 0 0 0 128 0M${middle - 64} ${BOTTOM}a64 46 0 0 1 128 0`,
  ];
  return [
    ...ZONES_DOWN.flatMap((zone) => lanes.map((lane) => square([zone, lane], match))),
    ...(flying(match) ? ZONES_DOWN.map((zone, index) => cloud(zone, index, match)) : []),
    el("path", { class: "chalk", d: lines.join("") }),
    ...ZONES_DOWN.map(zoneName),
    ...lanes.map(laneName),
    ...hoops(0, match),
    ...hoops(1, match),
  ];
}
