// The rings: a rider at the post, the target with where each lance fell, and the latest rides.
import * as f from "../replay/figures.js";
import { GRIP, REACH, rider } from "../replay/rider.js";
import { el, moving } from "../replay/svg.js";

const RESULTS = { miss: "A miss", touch: "A touch", knocked_down: "Knocked down", skewered: "Skewered!" };
// The target is 8 inches across (R2), so each band is an inch wide.
const INCH = 16;
// The outer radius of each band. Band 0 is off the target.
const BANDS = { 0: 75, 3: 4 * INCH, 4: 3 * INCH, 5: 2 * INCH, 6: INCH };
const TARGET = { x: 317, y: 92 };
const RING = { x: 196, y: 92 };
const GROUND = 172;
const RIDES_SHOWN = 6;
const HOLES_SHOWN = 48;
// A record gives only the band. The golden ratio spreads the holes around it, clear of the numbers at the top.
const bearing = (lance) => -Math.PI / 2 + 0.5 + ((lance * 0.618034 + 0.3) % 1) * (2 * Math.PI - 1);

export function begin(match) {
  const waiting = match.lineups.flatMap((lineup, side) => lineup.knights.map(({ number }) => `${side}.${number}`));
  const cards = Math.min(RIDES_SHOWN, waiting.length + (waiting.length % 2));
  return { waiting, cards, rides: [], holes: [], lances: 0, scores: match.teams.map(() => 0) };
}

export function apply(state, event) {
  if (event.kind === "ride_begun") {
    const ride = { knight: event.knight, needed: event.needed, extra: event.extra, points: [] };
    state.rides = [...state.rides, ride].slice(-state.cards);
    state.waiting = state.waiting.filter((id) => id !== event.knight);
  } else if (event.kind === "ring") {
    const side = f.sideOf(event.knight);
    state.rides.at(-1).points.push(event.points);
    state.holes = [...state.holes, { side, band: event.band, lance: state.lances++ }].slice(-HOLES_SHOWN);
    state.scores[side] += event.points;
  }
  return state;
}

export const scores = (state) => state.scores;

export const isHighlight = (event) => event.result === "skewered";

// A cell is [band], and this is a point well inside it.
export function centre([band]) {
  return [TARGET.x, TARGET.y + (band === 6 ? 0 : BANDS[band] - (band ? INCH / 2 : 5))];
}

// Where a click or a tap fell, in inches from the middle of the target: `x` to the right, and `y` down.
export function inchesFromCentre(svg, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
  const [x, y] = [(point.x - TARGET.x) / INCH, (point.y - TARGET.y) / INCH];
  return { x, y, inches: Math.hypot(x, y) };
}

export function describe(state, match) {
  const ride = state.rides.at(-1);
  if (!ride) return `${match.teams.length} teams ride at the ring`;
  const which = ride.extra ? "To break the tie" : ride.points.length ? `Ring ${ride.points.length}` : "Next to ride";
  return `${which}: ${match.names[ride.knight]}`;
}

export function draw(svg, state, event, match) {
  const ride = state.rides.at(-1);
  const run = event?.kind === "ring" ? event : null;
  const toRide = state.waiting.slice(0, state.cards).map((knight) => ({ knight, points: [] }));
  f.paint(
    svg,
    190 + state.cards * 12,
    f.outdoors(140, 184),
    f.path("wood", `M222 ${GROUND - 8}V56h-34v-6h40V${GROUND - 8}zM222 74l-16-18h5l11 12z`),
    horseman(ride?.knight ?? state.waiting[0], run, match),
    hanging(run?.result),
    target(state, ride, run),
    ride && [
      f.label(match.names[ride.knight], 8, 16, { anchor: "start", kind: "strong", size: 12, within: 250 }),
      f.label(`needs ${ride.needed}+`, 8, 30, { anchor: "start" }),
    ],
    run && f.appearing(450, run.roll !== null && f.d6(run.roll, 17, 46), f.ribbon(RESULTS[run.result] + (run.points ? ` +${run.points}` : ""), 160, 34, isHighlight(run) ? "loud" : "")),
    [...state.rides, ...toRide].slice(0, state.cards).map((each, place) => card(each, place, each === ride, match)),
  );
}

function horseman(knight, run, match) {
  if (!run) return f.at(56, GROUND, f.arriving("translateX(-110px)", 600, rider(match, knight, { bounding: true })));
  const onTheRing = (Math.asin((RING.y - GROUND - GRIP.y) / REACH) * 180) / Math.PI;
  const angle = onTheRing + { miss: 15, touch: 6, knocked_down: -3, skewered: 0 }[run.result];
  const carried = run.result === "skewered" && f.appearing(450, el("ellipse", { class: "ring", cx: REACH - 14, rx: 4, ry: 7 }));
  const figure = rider(match, knight, { galloping: true, bounding: true, angle, carried });
  return f.at(RING.x - GRIP.x - REACH + 6, GROUND, f.arriving("translateX(-150px)", 550, figure));
}

function hanging(result) {
  const drop = RING.y - 56;
  const cord = f.path("cord", `M0 0v${drop - 7}`);
  const ring = el("g", {}, f.disc("ring", 0, drop, 7));
  const swing = (...angles) => angles.map((angle) => ({ transform: `rotate(${angle}deg)` }));
  const hung = {
    touch: () => f.turned(-22, moving(el("g", {}, cord, ring), swing(22, -14, 34, 0), 800, 420)),
    knocked_down: () => [cord, f.at(12, 78, moving(ring, [{ transform: "translate(-12px, -78px)" }, { transform: "none" }], 400, 450, "ease-in"))],
    skewered: () => [cord, moving(el("g", { opacity: 0 }, ring), [{ opacity: 1 }, { opacity: 0 }], 60, 450)],
  };
  return f.at(RING.x, 56, hung[result]?.() ?? [cord, ring]);
}

function target(state, ride, run) {
  const bands = [3, 4, 5, 6];
  const holes = state.holes.map(({ side, band, lance }, index) => {
    const reach = band === 6 ? 11 : band ? BANDS[band] - 8 + ((lance % 3) - 1) * 2.5 : BANDS[0] - 5.5;
    const latest = run && index === state.holes.length - 1;
    const hole = el(
      "g",
      { class: f.tint(side), transform: `translate(${Math.cos(bearing(lance)) * reach} ${Math.sin(bearing(lance)) * reach})` },
      f.disc("hole", 0, 0, latest ? 4.5 : 3),
      latest && f.disc("latest", 0, 0, 8),
    );
    return latest ? f.appearing(450, hole) : hole;
  });
  return f.at(
    TARGET.x,
    TARGET.y,
    f.path("wood", "M-30 56-46 88h7l16-30zM30 56 46 88h-7L23 58z"),
    [0, ...bands].map((band) => {
      const kind = !band ? "straw" : band === 6 ? "eye" : band >= ride?.needed ? "scores" : "";
      return el("circle", { class: `band ${kind}`, r: BANDS[band], "data-cell": band });
    }),
    el(
      "g",
      { "pointer-events": "none" },
      ride && f.disc("needed", 0, 0, BANDS[ride.needed]),
      bands.map((band) => f.label(band, 0, band === 6 ? 4 : 12 - BANDS[band], { kind: "pip strong" })),
      holes,
    ),
  );
}

function card(ride, place, now, match) {
  const side = f.sideOf(ride.knight);
  return el(
    "g",
    { class: f.tint(side), transform: `translate(${4 + (place % 2) * 198} ${188 + Math.floor(place / 2) * 24})` },
    f.box(`cell ${now ? "now" : ""}`, 0, 0, 194, 22, 3),
    f.box("tinted", 1, 1, 3, 20, 1),
    f.arms(match, side, 15, 11, 18),
    f.label(match.names[ride.knight], 27, 15, { anchor: "start", size: 10.5, within: 116, kind: ride.needed ? "" : "faint" }),
    ride.points.map((points, ring) => f.label(points || "–", 153 + ring * 15, 15, { kind: points ? "strong" : "faint" })),
  );
}
