// Dice stacking, on the board of the small games.
import * as f from "../replay/figures.js";
import { board, GROUND, indoors, standing } from "./field.js";

const TABLE = GROUND - 14;
const signed = (number) => String(number).replace("-", "−");

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Tower ${number}`,
  marks(own, side, state) {
    const horns = own.filter(({ kind }) => kind === "horn");
    const sobriety = horns.at(-1)?.sobriety ?? state.events.find(({ order }) => order)?.scores[side];
    return sobriety === undefined ? "" : `SV ${signed(sobriety)}, ${f.counted(horns.length, "horn")}`;
  },
  cry: ({ kind, attempt, height, sobriety }) =>
    ({ stacked: attempt?.made ? `${height} high` : "Toppled!", horn: attempt?.made ? "A horn, and no harm" : `A horn: SV ${signed(sobriety)}` })[kind],
  loud: ({ kind, attempt }) => kind === "stacked" && !attempt.made,
  picture(state, event, match) {
    const { height = 0, attempt } = state.events.findLast(({ kind }) => kind === "stacked" || kind === "round_begun") ?? {};
    const size = Math.min(0.85, (TABLE - 6) / 18 / height);
    const tower = f.times(height, (n) => {
      const die = f.d6(1 + ((n * 5) % 6), 0, 0);
      const [x, y] = attempt.made ? [((n * 7) % 5) - 2, -9 - n * 18] : [((n % 6) - 2.5) * 23 + Math.floor(n / 6) * 9, -10 - Math.floor(n / 6) * 19];
      const from = event.kind === "stacked" && (attempt.made ? n === height - 1 && "translateY(-20px)" : `translate(${-x}px, ${-9 - n * 18 - y}px)`);
      return f.at(x, y, f.arriving(from, 400, f.turned(attempt.made ? 0 : n * 37, die)));
    });
    const stacker = f.scaled(1.4, 1.4, standing(match, state.knight));
    return [
      indoors(),
      f.path("wood", `M240 ${TABLE}h150v5h-10v9h-6v-9H256v9h-6v-9h-10z`),
      f.at(315, TABLE, f.scaled(size, size, tower)),
      event.kind === "knight_out" ? f.at(170, GROUND - 10, f.turned(-90, stacker)) : f.at(110, GROUND, stacker),
      event.kind === "horn" && f.at(122, 70, f.arriving("rotate(50deg)", 400, f.path("straw", "M0-6 2 6Q34 4 38-26 24-6 0-6z"))),
    ];
  },
});
