// The Quidditch board, flying or low-lying. A cell is [zone, lane], as in ["west_goal", "mid"].
import { el } from "../replay/svg.js";
import { arriving, arrow, benchSpot, flight, paint, ring, sideOf, teamBar } from "./grids/marks.js";
import { ACTIONS } from "./quidditch/action.js";
import { RADIUS, bludger, legend, player, quaffle, scaled, snidget, wordsOf } from "./quidditch/pieces.js";
import { HEIGHT, barTop, centre, hoop, markings, seated } from "./quidditch/pitch.js";

export { apply, begin } from "./quidditch/state.js";
export { centre };

export const scores = (state) => [...state.scores];

export function describe(state, match) {
  const { quarry } = wordsOf(match);
  if (!state.round) return "Taking the field";
  const round = `Round ${state.round}`;
  if (state.catcher) return `${round}: ${match.names[state.catcher]} has caught the ${quarry}`;
  if (state.ended) return `${round}: ${state.ended === "time" ? "time is called" : "a side has nobody left"}`;
  if (state.sighted) return `${round}: the ${quarry} is in sight`;
  return state.fled ? `${round}: the ${quarry} has fled the pitch` : round;
}

const beside = ([x, y], across, down) => [x + across, y + down];
const inHand = (point) => beside(point, 11, 10);
const benchOf = (state, side) => Object.keys(state.players).filter((id) => sideOf(id) === side && !state.places[id]);

/** Where everything is. A player who has left is still spoken of where he was last. */
function viewOf(state, match) {
  const place = (piece) => state.places[piece] ?? state.players[piece].gone.place;
  const spot = (piece) => seated(state, place(piece), match).point;
  function quaffleAt({ carrier, lying, shot }) {
    if (shot && !shot.free) return hoop(1 - sideOf(shot.player), shot.aim, match);
    // A loose Quaffle lies between the seats.
    return carrier ? inHand(spot(carrier)) : lying && beside(centre(lying, match), 14, 15);
  }
  return {
    state,
    match,
    spot,
    cell: (piece) => place(piece).cell,
    bench: (id) => benchSpot(barTop(sideOf(id)), benchOf(state, sideOf(id)).indexOf(id)),
    quaffle: quaffleAt(state),
    quaffleBefore: quaffleAt(state.before),
  };
}

/** The way that a piece has just come, which is only its own point unless the event moved it. */
function wayOf(view, piece, event) {
  const trail = view.state.trails.at(-1);
  const moved = event?.kind === "moved" && event.piece === piece && String(event.origin) !== String(event.to);
  return moved ? [seated(view.state, trail.from, view.match).point, view.spot(piece)] : [view.spot(piece)];
}

function trails(view, event) {
  return view.state.trails.map(({ piece, from }) => {
    const owner = piece in view.state.players ? `by-${sideOf(piece)}` : "";
    const age = wayOf(view, piece, event).length > 1 ? "" : "past";
    return arrow([seated(view.state, from, view.match).point, view.spot(piece)], `${owner} ${age}`, RADIUS + 2);
  });
}

function pieces(view, event) {
  const { state, match } = view;
  return Object.entries(state.places).map(([id, place]) => {
    const piece = (id in state.players ? player : bludger)(state, id, match);
    return arriving(wayOf(view, id, event), el("g", {}, scaled(seated(state, place, match).scale, piece)));
  });
}

function quaffleMarks(view, event) {
  const { carrier, lying } = view.state;
  if (!view.quaffle) return [];
  const loose = lying && ring(view.quaffle, 10, "thrown meant standing");
  if (["quaffle_held", "quaffle_lost"].includes(event?.kind) && view.quaffleBefore) {
    const way = flight(view.quaffleBefore, view.quaffle);
    return [arrow(way, "thrown past", 7), loose, arriving(way, quaffle())];
  }
  if (event?.kind === "shot" && !event.free) return [arriving(flight(view.spot(carrier), view.quaffle), quaffle())];
  const carried = carrier && event?.kind === "moved";
  return [loose, arriving(carried ? wayOf(view, carrier, event).map(inHand) : [view.quaffle], quaffle())];
}

function snidgetMarks(view, event) {
  const { state, match } = view;
  const drawn = [];
  for (const [id, { pursuing }] of Object.entries(state.players)) {
    if (pursuing && !state.ended) drawn.push(ring(view.spot(id), RADIUS + 3, "chasing standing"));
  }
  if (state.sighted) {
    const way = wayOf(view, state.sighted, event).map((point) => beside(point, 10, -13));
    drawn.push(arriving(way, snidget(match)));
  }
  return drawn;
}

export function draw(svg, state, event, match) {
  const view = viewOf(state, match);
  const { under = [], over = [] } = ACTIONS[event?.kind]?.(view, event) ?? {};
  const bars = [0, 1].map((side) =>
    teamBar(match, side, barTop(side), benchOf(state, side).map((id) => player(state, id, match))),
  );
  const backdrop = () => [...markings(match), legend(match)];
  paint(svg, { game: "quidditch", height: HEIGHT, name: `quidditch ${match.options.variant}`, backdrop }, [
    ...bars,
    ...trails(view, event),
    ...under,
    ...pieces(view, event),
    ...quaffleMarks(view, event),
    ...snidgetMarks(view, event),
    ...over,
  ]);
}
