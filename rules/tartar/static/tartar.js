// Heart of the Tartar, on the board of the small games.
import * as f from "../replay/figures.js";
import { board, GROUND, outdoors, standing } from "./field.js";

const markAt = (range) => 250 - range * 70;

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Lead ${number}`,
  marks: (own) => [...(own.findLast(({ kind }) => kind === "javelin")?.letters ?? "").padEnd(5, "_")].join(" "),
  cry: ({ kind, attempt, leads, letters }) => kind === "javelin" && (attempt.made ? "In the heart" : leads ? "The lead passes on" : `A miss: ${letters}`),
  loud: ({ range, attempt }) => range >= 2 && attempt.made,
  picture(state, { kind, attempt }, match) {
    const x = markAt(state.events.findLast((each) => each.kind === "javelin")?.range ?? 0);
    const javelin = [f.path("pole", "M-48 0H-6"), f.path("steel", "M-8-3 1 0-8 3z")];
    const [toX, toY, angle] = attempt?.made ? [358, 98, 6] : [338, GROUND, 35];
    return [
      outdoors(),
      f.times(4, (range) => f.label(range, markAt(range) + 20, GROUND + 4, { kind: "strong" })),
      f.at(360, GROUND, f.box("wood", -2, -30, 4, 32), f.path("straw", "M-12-24-11-52h-15v-9h52v9H11l1 28z"), f.disc("straw", 0, -70, 9), f.path("heart", "M0-40-7-48a4 4 0 0 1 7-4 4 4 0 0 1 7 4z")),
      f.at(x, GROUND, standing(match, state.knight)),
      kind === "javelin" && f.at(toX, toY, f.arriving(`translate(${x + 30 - toX}px, ${80 - toY}px)`, 400, f.turned(angle, javelin))),
    ];
  },
});
