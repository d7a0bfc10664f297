// The models and ball of hexball, each drawn about the origin, and the key to them.
import { el } from "../../replay/svg.js";
import { arrow, at, hurtBadge, key, knight, numberOf, sideOf, token } from "../grids/marks.js";

const BENCHED = 9;

const oval = () =>
  el(
    "g",
    { transform: "rotate(-35)" },
    el("path", { class: "leather", d: "M-7.5 0Q0-9.5 7.5 0Q0 9.5-7.5 0z" }),
    el("path", { class: "stitch", d: "M-3 0H3M-1.5-1.3v2.6M1.5-1.3v2.6" }),
  );
export const halo = (radius) => el("circle", { class: "halo", r: radius + 4.5 });
export const ball = () => el("g", { class: "ball" }, oval());

const card = (colour) => el("rect", { class: `booking ${colour}`, x: -3, y: -4.5, width: 6, height: 9, rx: 1 });
const floored = (radius) => el("circle", { class: "floored", r: radius + 2.5 });

function whyOff({ why, until, dead }) {
  if (why === "hurt") return dead ? "dead" : "carried off";
  return why === "red" ? "sent off" : `in the sin bin until minute ${until}`;
}

export function model(state, id, match, radius) {
  const [off, hex, down] = [state.off[id], state.models[id], state.down[id]];
  const facts = [
    `number ${numberOf(id)}`,
    hex ? `at (${hex.join(", ")})` : off ? whyOff(off) : "waiting to be placed",
    state.carrier === id && "has the ball",
    hex && down && "knocked down",
  ];
  const title = `${match.names[id]}: ${facts.filter(Boolean).join(", ")}`;
  if (!hex) {
    const marks = off ? [at([7, -6], off.why === "hurt" ? hurtBadge() : card(off.why))] : [];
    return knight(id, ["off", off && "idle"], title, ...token(sideOf(id), numberOf(id), BENCHED), ...marks);
  }
  return knight(
    id,
    [],
    title,
    ...(down ? [floored(radius)] : []),
    el("g", { transform: `rotate(${down ? 60 : 0})` }, ...token(sideOf(id), numberOf(id), radius)),
  );
}

export function legend(layout) {
  const line = (kind) => arrow([[-9, 0], [8, 0]], kind);
  const runs = el("g", {}, at([0, -3], line("by-0")), at([0, 3], line("by-1")));
  return key(layout.keyTop, [
    [
      [oval(), "Ball"],
      [runs, "Run"],
      [line("thrown"), "Throw or kick"],
      [line("blow"), "Tackle"],
      [line("meant"), "Declared"],
    ],
    [[floored(2.5), "Down"], [card("yellow"), "Sin bin"], [card("red"), "Sent off"], [hurtBadge(), "Carried off"]],
  ]);
}
