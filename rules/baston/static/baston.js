// Baston, on the board of the small games.
import * as f from "../replay/figures.js";
import { rider } from "../replay/rider.js";
import { board, GROUND, outdoors } from "./field.js";

const CLUB = 26;
// For each step of a blow, the words if it fails and if it succeeds.
const CRIES = { swing: ["A miss", "A hit"], return: ["The return misses", "The return hits"], guard: ["Guarded", "Past the guard"], plume: ["The crest holds", "A plume flies!"] };
const plumesOf = (side, state) => state.events.findLast(({ target }) => target && f.sideOf(target) === side)?.plumes ?? 3;
const tookPlume = ({ step, attempt }) => step === "plume" && attempt.made;

export const { begin, apply, scores, describe, isHighlight, draw } = board({
  round: (number) => `Bout ${number}`,
  marks: (own, side, state) => `${f.counted(plumesOf(side, state), "plume")}, ${own.filter(tookPlume).length} struck`,
  cry: ({ kind, step, attempt }) => kind === "blow" && CRIES[step][Number(attempt.made)],
  loud: tookPlume,
  picture(state, event, match) {
    const blow = state.events.findLast(({ kind }) => kind === "blow");
    const pair = blow ? [blow.knight, blow.target] : state.order.slice(0, 2);
    const riders = pair.toSorted().map((knight, right) => {
      const pose = { facing: right ? -1 : 1, length: CLUB, angle: event.target && event.knight === knight ? -20 : undefined, lowering: event.target && event.knight === knight };
      const seat = event.target === knight && tookPlume(event) ? "reeling" : "firm";
      const plumes = f.times(plumesOf(f.sideOf(knight), state), (n) => f.turned(n * 30 - 30, f.path("spark", "M0 0q-6-9 0-17 6 8 0 17z")));
      return f.at(right ? 258 : 142, GROUND, rider(match, knight, { ...pose, seat, falling: true }), seat === "firm" && f.at(0, -94, plumes));
    });
    return [outdoors(), riders];
  },
});
