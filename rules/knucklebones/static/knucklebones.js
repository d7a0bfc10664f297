// Knucklebones, on the board of the small games.
import * as f from "../replay/figures.js";
import { board, GROUND, indoors, standing } from "./field.js";

const bone = (x, y) => f.at(x, y, f.path("bone", "M-7-4a3 3 0 1 1 4 0h6a3 3 0 1 1 4 0v4a3 3 0 1 1-4 0h-6a3 3 0 1 1-4 0z"));

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Turn ${number}`,
  marks: (own) => own.flatMap(({ points, caught }) => points ?? (caught === 0 ? 0 : [])).join(" · "),
  cry: ({ kind, caught, points }) => ({ toss: `${caught || "None"} caught`, kept: `Kept: +${points}`, second_toss: points ? `Doubled: +${points}` : "Dropped" })[kind],
  loud: ({ kind, points }) => kind === "second_toss" && points >= 6,
  picture(state, event, match) {
    const { bones = 0, caught = 0 } = state.events.findLast(({ kind }) => kind === "toss") ?? {};
    const held = state.events.findLast(({ attempt }) => attempt)?.attempt.made ? caught : 0;
    const tossed = f.times(bones, (n) => (n < held ? bone(168 + (n % 4) * 19, 94 - Math.floor(n / 4) * 12) : bone(150 + (n - held) * 20, GROUND - 4)));
    return [
      indoors(),
      f.at(70, GROUND, f.scaled(1.4, 1.4, standing(match, state.knight))),
      f.path("skin", "M130 102q20-3 34-2h72q8 4 0 8h-50q12 4 8 9-20 0-30-3h-34z"),
      f.box("steel", 112, 98, 24, 20, 3),
      f.arriving(event.attempt && "translateY(-45px)", 400, tossed),
      state.events[0]?.stake > 0 && f.at(350, GROUND, [-10, 0, 10].map((x) => f.disc("spark", x, x ? -27 : -31, 6)), f.path("coat", "M-18-26h36q9 16-6 26h-24q-15-10-6-26z")),
    ];
  },
});
