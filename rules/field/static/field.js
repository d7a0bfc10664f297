// The one board of the small games: a picture of the latest turn with its dice, and a card for each side's knight.
import * as f from "../replay/figures.js";
import { el } from "../replay/svg.js";

export const GROUND = 146;
const PICTURE = 156;
const CARD = { width: 194, height: 36 };

export const outdoors = () => f.outdoors(118, PICTURE);
export const indoors = () => [f.box("wall", 0, 0, f.WIDTH, PICTURE), f.box("wood", 0, GROUND, f.WIDTH, PICTURE - GROUND)];
export const capitalised = (words) => words[0].toUpperCase() + words.slice(1);

// A knight on foot, who faces right. The origin is between his feet.
export function standing(match, id, facing = 1) {
  const body = [
    f.path("greave", "M-3-24-6-2h5M3-24 6-2h5"),
    f.path("steel", "M-8-22-7-44q7-5 15 0v22z"),
    f.path("cloth", "M1-62q-3-12-19-6 8 1 8 9 5-5 11-3z"),
    f.box("steel", -6, -63, 14, 16, 4),
    f.path("rein", "M2-56h6"),
  ];
  return el("g", { class: f.tint(f.sideOf(id)) }, f.scaled(facing, 1, body), f.arms(match, f.sideOf(id), 0, -33, 21));
}

// The exports of a board. A game gives its own:
//   round(number)                  the name of a round
//   marks(own, side, state)        the words on a knight's card, from his own events
//   cry(event)                     the words for the ribbon, if the event has any
//   loud(event)                    whether the event is a highlight
//   picture(state, event, match)   what is drawn above the cards. `state.knight` is the last one to have acted.
export function board({ round, marks, cry, loud, picture }) {
  const isHighlight = (event) => event.kind === "knight_out" || Boolean(loud(event));
  const cried = (event) => (event.kind === "knight_out" ? "Out!" : cry(event));
  return {
    begin(match) {
      const order = match.lineups.map(({ knights }, side) => `${side}.${knights[0].number}`);
      return { order, knight: order[0], round: 0, scores: order.map(() => 0), events: [] };
    },
    apply(state, event) {
      state.events.push(event);
      state.order = event.order ?? state.order;
      state.knight = event.knight ?? event.order?.[0] ?? state.knight;
      state.scores = event.scores ?? state.scores;
      if (event.kind === "round_begun") state.round = event.number;
      return state;
    },
    scores: (state) => state.scores,
    describe: (state) => (state.round ? round(state.round) : "Who goes first?"),
    isHighlight,
    draw(svg, state, event, match) {
      const words = event && cried(event);
      f.paint(
        svg,
        PICTURE + 8 + Math.ceil(state.order.length / 2) * (CARD.height + 3),
        picture(state, event ?? {}, match),
        event && f.appearing(250, words && f.ribbon(words, 200, 16, isHighlight(event) ? "loud" : ""), dice(event)),
        state.order.map((knight) => card(knight, state, event, match, marks)),
      );
    },
  };
}

function dice({ kind, attempt, faces, sides, winner }) {
  const row = (all, draw) => all.map((face, n) => draw(face, 200 + (n - (all.length - 1) / 2) * 23, n));
  if (kind === "roll_off") return row(faces, (face, x, n) => el("g", { class: f.tint(sides[n]) }, f.d6(face, x, 24, sides[n] === winner ? "passed" : ""), f.box("tinted", x - 9, 36, 18, 3, 1)));
  if (!attempt) return null;
  // Of a handful, each die counts by itself.
  const made = (face) => (attempt.faces.length > 2 ? face >= attempt.needed : attempt.made);
  return row(attempt.faces, (face, x) => (attempt.sides === 20 ? f.d20 : f.d6)(face, x, 42, made(face) ? "passed" : "failed"));
}

function card(knight, state, event, match, marks) {
  const side = f.sideOf(knight);
  const own = state.events.filter((each) => each.knight === knight);
  const out = own.some(({ kind }) => kind === "knight_out");
  const [x, y] = [4 + (side % 2) * (CARD.width + 4), PICTURE + 4 + Math.floor(side / 2) * (CARD.height + 3)];
  return el(
    "g",
    { class: f.tint(side), transform: `translate(${x} ${y})` },
    f.box(`cell ${event?.knight === knight ? "now" : ""}`, 0, 0, CARD.width, CARD.height, 3),
    f.box("tinted", 1, 1, 3, CARD.height - 2, 1),
    el("g", { class: out && "gone", "data-knight": knight }, f.arms(match, side, 18, CARD.height / 2, 24)),
    f.label(match.names[knight], 34, 14, { anchor: "start", within: 136, kind: out ? "faint" : "" }),
    f.label(marks(own, side, state) + (out ? " · out" : ""), 34, 29, { anchor: "start", size: 12, within: 156, kind: out ? "faint" : "strong" }),
    f.label(state.scores[side], CARD.width - 6, 15, { anchor: "end", size: 13, kind: "strong" }),
  );
}
