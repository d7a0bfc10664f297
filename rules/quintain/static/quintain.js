// The quintain, on the board of the small games.
import * as f from "../replay/figures.js";
import { rider } from "../replay/rider.js";
import { board, GROUND, outdoors } from "./field.js";

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Course ${number}`,
  marks: (own) => own.map(({ kind, points, attempt }) => (kind === "course" ? ` · ${points || "miss"}` : attempt.made ? "" : "−1")).join("").slice(3),
  cry: ({ kind, pace, points, attempt }) =>
    ({ course: points ? `A strike at a ${pace}: +${points}` : `A miss at a ${pace}`, sandbag: attempt?.made ? "Clear of the bag" : "Sandbagged: −1" })[kind],
  loud: ({ pace, points }) => pace === "gallop" && points,
  picture(state, { kind, attempt }, match) {
    const [riding, swung] = [kind === "course", kind === "sandbag"];
    const arm = [
      f.path("pole", "M-34 0H40"),
      f.path("cord", "M38 0v12"),
      f.path("sack", "M33 12h10q9 20-5 20t-5-20z"),
      f.path("straw", "M-45-11h22v13q0 9-11 14-11-5-11-14z"),
    ];
    const pose = { galloping: riding || swung, bounding: riding, angle: riding ? (attempt.made ? 0 : -20) : undefined, seat: swung && !attempt.made ? "reeling" : "firm", falling: true };
    return [
      outdoors(),
      f.at(swung ? 345 : riding ? 150 : 60, GROUND, f.arriving((riding || swung) && "translateX(-110px)", 450, rider(match, state.knight, pose))),
      f.box("wood", 267, 72, 6, GROUND - 68),
      f.at(270, 78, swung ? f.scaled(-1, 1, arm) : arm),
      riding && attempt.made && f.appearing(400, f.burst(232, 80, 13)),
    ];
  },
});
