// Vaulting, on the board of the small games.
import * as f from "../replay/figures.js";
import { el } from "../replay/svg.js";
import { board, capitalised, GROUND, outdoors, standing } from "./field.js";

const OBSTACLES = ["hurdle", "barrel", "trestle", "cart", "horse", "hay wain", "wall"];
const placeOf = (at) => ({ x: 58 + at * 52, height: 16 + at * 8 });

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `The ${OBSTACLES[number - 1]}`,
  marks(own) {
    const vaults = own.filter(({ kind }) => kind === "vault");
    return `${capitalised(vaults.findLast(({ attempt }) => attempt.made)?.obstacle ?? "nothing")} ${"×".repeat(vaults.at(-1)?.failures ?? 0)}`;
  },
  cry: ({ kind, attempt, obstacle, failures }) => ({ passed: "A pass", vault: attempt?.made ? `Over the ${obstacle}` : `Failure ${failures} of 3` })[kind],
  loud: ({ obstacle, attempt }) => attempt?.made && OBSTACLES.indexOf(obstacle) >= OBSTACLES.indexOf("horse"),
  picture(state, { kind, attempt }, match) {
    const now = Math.max(0, state.round - 1);
    const { x, height } = placeOf(now);
    const vaulter = f.scaled(0.8, 0.8, standing(match, state.knight));
    const obstacles = OBSTACLES.map((name, at) => {
      const place = placeOf(at);
      const block = f.box(at === now ? "straw" : "wood", place.x - 13, GROUND - 6 - place.height, 26, place.height, 3);
      return [el("g", { class: at !== now && "ahead" }, block), f.label(name, place.x, GROUND + 6, { size: 10.5, kind: at === now ? "strong" : "" })];
    });
    const fallen = kind === "knight_out" || attempt?.made === false;
    return [
      outdoors(),
      obstacles,
      attempt?.made
        ? f.at(x - 14, GROUND - 12 - height, f.arriving(`translate(-30px, ${height}px) rotate(-50deg)`, 400, f.turned(55, vaulter)))
        : f.at(x - (fallen ? 15 : 28), GROUND - (fallen ? 10 : 6), f.turned(fallen ? -65 : 0, vaulter)),
    ];
  },
});
