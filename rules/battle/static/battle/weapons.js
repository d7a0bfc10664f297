// What a warrior holds, by the manner in which it hurts, and what flies from it in the approach.
import * as f from "../../replay/figures.js";

// Each is drawn pointing right, about his hand, as pairs of a class and a path.
const WEAPONS = {
  cut: [["steel", "M4-2H34l5 2-5 2H4z"], ["trim", "M4-6V6"]],
  thrust: [["wood", "M-10-1H30V1H-10z"], ["steel", "M29 0l4-3 9 3-9 3z"]],
  crush: [["wood", "M-2-1.3H26v2.6H-2z"], ["steel", "M23-6h9V6h-9z"]],
  maul: [["steel", "M1-4l10-2-8 4 10 2-10 2 8 4-10-2z"]],
  shot: [["wood", "M-6-20Q8 0-6 20Q2 0-6-20z"], ["rein", "M-6-20-9 0-6 20"]],
  blast: [["wood", "M-7 6-3-2H12v3H1l-3 6z"], ["steel", "M2-4H26v3H2z"]],
  spell: [["spark", "M4 0l5-2 2-6 2 6 5 2-5 2-2 6-2-6z"]],
};

// A record of the first revision names no weapon, and its warriors have swords.
export function weapon(manner = "cut") {
  return [WEAPONS[manner].map(([kind, d]) => f.path(kind, d)), f.disc("skin", 0, 0, 3)];
}

// It comes to rest just short of its target.
export function missile(manner, from, to, y) {
  const way = Math.sign(to - from);
  const shapes = {
    shot: [f.path("rein", "M-18 0H0M-18-2l3 2-3 2"), f.path("steel", "M0-2.5 6 0 0 2.5z")],
    blast: f.disc("steel", 0, 0, 2.5),
    spell: f.burst(0, 0, 9),
  };
  return f.at(to - way * 26, y, f.arriving(`translateX(${from - to + way * 56}px)`, 260, f.scaled(way, 1, shapes[manner])));
}
