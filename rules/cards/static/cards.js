// The joust of cards, on the board of the small games.
import * as f from "../replay/figures.js";
import { rider } from "../replay/rider.js";
import { el } from "../replay/svg.js";
import { board, capitalised, GROUND, outdoors } from "./field.js";

const shown = (state) => state.events.filter(({ kind }) => kind === "cards_shown");

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Pass ${number}`,
  marks: (own, side, state) => shown(state).map(({ cards }) => capitalised(cards[side].slice(0, 2))).join(" "),
  cry: ({ kind, card, honour, attempt }) =>
    ({
      lance: honour ? `On the ${card}: +${honour}` : attempt?.made ? "The aim is true" : `Wide of the ${card}`,
      swipe: honour ? `Past the swipe: +${honour}` : "Swiped aside",
      ducked: "Ducked",
    })[kind],
  loud: ({ honour }) => honour >= 4,
  picture(state, { kind, knight }, match) {
    const { cards } = shown(state)[state.round - 1] ?? {};
    const sides = state.order.map((id) => {
      const side = f.sideOf(id);
      const aiming = kind === "lance" && knight === id;
      const pose = { facing: side ? -1 : 1, angle: aiming ? -4 : undefined, lowering: aiming, seat: kind === "ducked" && knight === id ? "reeling" : "firm" };
      const face = cards ? [f.box("bone", -26, 0, 52, 72, 5), f.label(capitalised(cards[side]), 0, 40, { size: 12, kind: "pip strong" })] : f.box("cloth", -26, 0, 52, 72, 5);
      return [f.at(side ? 342 : 58, GROUND, rider(match, id, pose)), f.at(side ? 230 : 170, 66, el("g", { class: f.tint(side) }, face))];
    });
    return [outdoors(), sides];
  },
});
