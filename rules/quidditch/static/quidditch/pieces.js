// The players and balls of Quidditch, each drawn about the origin, and the key to them.
import { el } from "../../replay/svg.js";
import { at, hurtBadge, key, knight, numberOf, sideOf, titled, token } from "../grids/marks.js";
import { KEY_TOP, flying } from "./pitch.js";

export const RADIUS = 12;
const WORDS = {
  flying: { quarry: "Snidget", bludger: "Bludger", hanging: "hanging on" },
  low: { quarry: "field-mouse", bludger: "billy-goat", hanging: "dragged" },
};
export const wordsOf = (match) => WORDS[match.options.variant];

const path = (name, d) => el("path", { class: name, d });
export const scaled = (scale, ...children) => el("g", { transform: `scale(${scale})` }, ...children);
const named = (name, title, ...children) => el("g", { class: `piece ${name}` }, el("title", {}, title), ...children);
const badge = (d) => el("g", { class: "badge" }, el("circle", { r: 4.6 }), el("path", { d }));
const stalledBadge = () => badge("M-1.4-2.4V2.4M1.4-2.4V2.4");
const hangingBadge = () => badge("M0-2.8V2.2M-2.2 0L0 2.4L2.2 0");
const retiredBadge = () => badge("M-2.6 0H2.6");
const deadBadge = () => badge("M0-3.2V3.2M-2.2-1H2.2");

export const quaffle = () =>
  named("quaffle", "Quaffle", el("circle", { class: "leather", r: 6.5 }), path("stitch", "M-3-5Q0 0-3 5M3-5Q0 0 3 5"));

export function snidget(match) {
  const parts = flying(match)
    ? [
        path("wing", "M-2-1Q-6-9-12-6Q-10 1-2 1zM2-1Q6-9 12-6Q10 1 2 1z"),
        path("gilt", "M-1 3L0 8L1 3z"),
        el("circle", { class: "gilt", r: 4.2 }),
      ]
    : [
        path("tail", "M-5 2Q-11 3-10-4"),
        path("gilt", "M-6 4Q-7-4 0-4Q4-3 9 3Q4 5-6 4z"),
        el("circle", { class: "gilt", cx: 2.5, cy: -3.5, r: 2.3 }),
      ];
  return named("snidget", titled(wordsOf(match).quarry), ...parts);
}

function menace(match) {
  return flying(match)
    ? [el("circle", { class: "iron", r: 8 }), path("glint", "M-5-1A5 5 0 0 1-1-5")]
    : [
        path("horns", "M-2-4Q-4-13-10-8M2-4Q4-13 10-8"),
        path("iron", "M-4-6H4L10-2L5-1L3 7L0 12L-3 7L-5-1L-10-2z"),
        path("glint", "M-2.6-1v.6M2.6-1v.6"),
      ];
}

export function bludger(state, id, match) {
  const name = `${titled(wordsOf(match).bludger)} ${id.split("_")[1]}`;
  const back = state.stalled[id];
  const marks = back ? [at([-7, -7], stalledBadge())] : [];
  return named("bludger", back ? `${name}, beaten back` : name, ...menace(match), ...marks);
}

function titleOf(state, id, match) {
  const { position, hitPoints, full, hanging, pursuing, gone, dead } = state.players[id];
  const facts = [
    `${titled(position)}, number ${numberOf(id)}`,
    full && !gone && `${hitPoints} of ${full} hit points`,
    state.carrier === id && "has the Quaffle",
    state.stalled[id] && "loses a turn",
    hanging && wordsOf(match).hanging,
    pursuing && !state.ended && `chasing the ${wordsOf(match).quarry}`,
    gone && (dead ? "dead" : gone.fallen ? "out of action" : "retired"),
  ];
  return `${match.names[id]}: ${facts.filter(Boolean).join(", ")}`;
}

function health(part) {
  const line = (name, length) => path(name, `M-9 ${RADIUS + 1.5}h${length}`);
  return [line("health-lost", 18), line(part > 1 / 3 ? "health" : "health low", 18 * part)];
}

export function player(state, id, match) {
  const { position, hitPoints, full, hanging, gone, dead } = state.players[id];
  const label = position[0].toUpperCase() + numberOf(id);
  const title = titleOf(state, id, match);
  if (!state.places[id]) {
    const marks = gone ? [at([7, -7], dead ? deadBadge() : gone.fallen ? hurtBadge() : retiredBadge())] : [];
    return knight(id, ["off", gone && "idle"], title, ...token(sideOf(id), label, 9.5), ...marks);
  }
  return knight(
    id,
    [state.stalled[id] && "idle"],
    title,
    ...(state.carrier === id ? [el("circle", { class: "halo", r: RADIUS + 4 })] : []),
    el("g", { transform: `rotate(${hanging ? 24 : 0})` }, ...token(sideOf(id), label, RADIUS)),
    ...(hitPoints < full ? health(hitPoints / full) : []),
    ...(state.stalled[id] ? [at([-9, -9], stalledBadge())] : []),
    ...(hanging ? [at([-10, 7], hangingBadge())] : []),
  );
}

export function legend(match) {
  const words = wordsOf(match);
  const positions = ["Keeper", "Chaser", "Beater", "Seeker"];
  return key(KEY_TOP, [
    positions.map((name) => [el("text", { class: "letter", x: 3 }, name[0]), name]),
    [
      [el("circle", { class: "leather", r: 5 }), "Quaffle"],
      [scaled(0.7, ...menace(match)), titled(words.bludger)],
      [scaled(0.75, ...[...snidget(match).children].slice(1)), titled(words.quarry)],
      [at([0, -(RADIUS + 1.5) * 0.8], scaled(0.8, ...health(0.6))), "Hit points"],
    ],
    [
      [stalledBadge(), "Loses a turn"],
      [hangingBadge(), titled(words.hanging)],
      [retiredBadge(), "Retired"],
      [hurtBadge(), "Out of action"],
    ],
  ]);
}
