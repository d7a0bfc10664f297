// A knight on horseback, for the joust and the rings. He faces right, and the origin is under his horse.
import { arms, arriving, at, box, path, scaled, sideOf, tint, turned } from "./figures.js";
import { el, moving } from "./svg.js";

// Where he holds his lance, and how far a whole one reaches from there.
export const GRIP = { x: 5, y: -66 };
export const REACH = 76;
export const UPRIGHT = -72;
const LEGS = {
  standing: "M-28-24l-3 12 2 11M-18-24l-1 12 3 11M18-24v23M28-24l3 10-2 13",
  galloping: "M-28-24l-12 9-12 3M-20-24l-6 13-10 9M20-24l10 10 6 13M28-26l16 2 4 12",
};

function horse(galloping) {
  return [
    path("limb", galloping ? LEGS.galloping : LEGS.standing),
    path("limb tail", galloping ? "M-34-49q-12-6-22 4" : "M-34-49q-11 2-9 22"),
    path("coat", "M27-74l2-10 5 8q9 2 18 19 1 6-5 6L33-60z"),
    path("cloth", `M-35-44q0-11 13-11 16 4 34 0 5-16 17-21l8 14q-4 9-3 20l2 21${"q-6.2 7-12.4 0".repeat(6)}z`),
    path("trim", "M-37-26H35"),
    path("rein", "M46-56Q28-50 9-64M38-69h.1"),
  ];
}

// About his seat.
function knight(shield, fallen) {
  return [
    path("steel", "M-8 1-7-21q7-5 15 0V1z"),
    path("greave", fallen ? "M-3 0v26l5 1M2-1 13 10 5 20l4 4M4-19l12-5 4-9" : "M0-1 9 10 7 23l6 1"),
    path("cloth", "M1-39q-3-12-19-6 8 1 8 9 5-5 11-3z"),
    box("steel", -6, -40, 14, 16, 4),
    path("rein", "M2-33h6"),
    shield,
  ];
}

function lance(length) {
  const shaft = `M-18 0H${length}`;
  const end = length < REACH ? path("splinter", `M${length}-2l6 1-4 1 3 2h-5z`) : path("steel", `M${length}-2.5l6 2.5-6 2.5z`);
  return [path("shaft", shaft), path("stripes", shaft), end, path("steel", "M7-5.5 17 0 7 5.5z")];
}

// `seat` is "firm", "reeling" or "fallen". `lowering` and `falling` ask for those motions.
export function rider(match, id, pose) {
  const { facing = 1, galloping = false, angle = UPRIGHT, length = REACH, seat = "firm", lowering, falling, carried } = pose;
  // Arms read the same whichever way he rides.
  const charge = (x, y, height) => at(x, y, scaled(facing, 1, arms(match, sideOf(id), 0, 0, height)));
  const body = knight(charge(-1, -12, 22), seat === "fallen");
  const held = at(GRIP.x, GRIP.y, turned(angle, arriving(lowering && `rotate(${UPRIGHT - angle}deg)`, 600, lance(length), carried)));
  const seats = {
    firm: () => [held, at(0, -54, body)],
    reeling: () => [held, at(0, -54, turned(-38, arriving(falling && "rotate(38deg)", 300, body)))],
    fallen: () => at(-80, -2, arriving(falling && "translate(80px, -52px) rotate(90deg)", 550, turned(-90, body))),
  };
  const figure = el("g", {}, horse(galloping), charge(-21, -40, 19), seats[seat]());
  if (pose.bounding) moving(figure, ["0", "-5px", "0", "-5px", "0", "-3px", "0"].map((y) => ({ transform: `translateY(${y})` })), 650, 0, "linear");
  return el("g", { class: tint(sideOf(id)), "data-knight": id }, el("ellipse", { class: "shadow", rx: 42, ry: 4 }), scaled(facing, 1, figure));
}
