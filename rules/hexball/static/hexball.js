// The hexball board. A cell is a hex, [column, row].
import { arriving, arrow, benchSpot, flight, paint, ring, sideOf, teamBar, titled } from "./grids/marks.js";
import { ACTIONS, ENDS } from "./hexball/action.js";
import { ball, halo, legend, model } from "./hexball/pieces.js";
import { layoutOf, markings, pointOf } from "./hexball/pitch.js";

export { centre } from "./hexball/pitch.js";
export { apply, begin } from "./hexball/state.js";

export const scores = (state) => [...state.scores];

export function describe({ period, clock, turn, restart, ended }) {
  if (!period) return "Before the kick-off";
  if (ended === "no players") return `Stopped in minute ${clock}: a side has nobody left`;
  if (ended === "score") return `Won in sudden death, in minute ${clock}`;
  if (ended) return ENDS[period];
  const when = `${period === "extra time" ? "Sudden death" : titled(period)}, minute ${clock}`;
  if (restart || !turn) return `${when}: ${restart ?? "kick-off"}`;
  return `${when}: ${turn.pace}${turn.overtime ? ", with time up" : ""}`;
}

// These are shown away from the ball, so a close view gives way to the whole pitch.
const SEEN_WHOLE = ["period_begun", "period_ended", "roll_off", "restart_begun", "placed", "returned", "try", "field_goal", "card", "carried_off", "injury_roll"];

export function focus(state, event, match) {
  if (!state.ball || state.ended || SEEN_WHOLE.includes(event?.kind)) return null;
  const other = state.models[event?.player] ?? state.ball;
  const [[x, y], [otherX, otherY]] = [state.ball, state.aim?.target ?? other].map((hex) => pointOf(layoutOf(match), hex));
  // A move far from the ball would be out of sight.
  return Math.abs(y - otherY) > layoutOf(match).height * 0.4 ? [otherX, otherY] : [(x + otherX) / 2, (y + otherY) / 2];
}

const benchOf = (state, side) => state.players.filter((id) => sideOf(id) === side && !state.models[id]);

/** Where everything is. A model who has been taken off is still spoken of where he was last. */
function viewOf(state, event, match) {
  const layout = layoutOf(match);
  return {
    state,
    layout,
    point: (hex) => pointOf(layout, hex),
    hexOf: (id) => state.models[id] ?? state.off[id].at,
    bench: (id) => benchSpot(layout.barTop(sideOf(id)), benchOf(state, sideOf(id)).indexOf(id)),
    latest: ["moved", "ball_loose"].includes(event?.kind) ? state.trails.at(-1) : null,
  };
}

function pointsOf(view, { player, hexes }) {
  const points = hexes.map(view.point);
  return player ? points : flight(...points, 0.06);
}

/** This turn's moves. The ball's way and its carriers' runs stay bold, and the others fade. */
function trails(view) {
  return view.state.trails.map((trail) => {
    const kind = trail.how === "tackle" ? "blow" : trail.player ? `by-${sideOf(trail.player)}` : "thrown";
    const bold = trail === view.latest || trail.how === "run" || !trail.player;
    return arrow(pointsOf(view, trail), bold ? kind : `${kind} past`, trail.player ? view.layout.radius + 1 : 5);
  });
}

function declared({ state: { run, aim, tackle, models }, point, layout }) {
  const marks = [];
  if (run) marks.push(arrow(run.hexes.map(point), `meant by-${sideOf(run.player)}`));
  if (aim) {
    marks.push(arrow(flight(point(aim.start), point(aim.target), 0.06), "thrown meant", layout.radius));
    marks.push(ring(point(aim.target), layout.radius, "thrown standing"));
  }
  if (tackle) {
    marks.push(arrow([point(models[tackle.tackler]), point(tackle.at)], "blow", layout.radius));
    marks.push(ring(point(tackle.at), layout.radius + 1, "blow standing"));
  }
  return marks;
}

function pieces(view, match) {
  const { state, layout, latest } = view;
  const wayOf = (id, hex) => (latest && latest.player === id ? pointsOf(view, latest) : [view.point(hex)]);
  // The carrier is drawn last, over any neighbours.
  const ids = Object.keys(state.models).sort((a, b) => (a === state.carrier) - (b === state.carrier));
  const drawn = ids.map((id) => arriving(wayOf(id, state.models[id]), model(state, id, match, layout.radius)));
  if (!state.ball) return drawn;
  if (state.carrier) drawn.unshift(arriving(wayOf(state.carrier, state.ball), halo(layout.radius)));
  // On a model's hex the ball is drawn at his side, to leave his number in view.
  const aside = ids.some((id) => String(state.models[id]) === String(state.ball)) ? layout.radius + 1 : 0;
  const way = wayOf(state.carrier, state.ball).map(([x, y]) => [x + aside, y + aside * 0.8]);
  const loose = state.carrier ? [] : [ring(way.at(-1), 10, "thrown meant standing")];
  return [...drawn, ...loose, arriving(way, ball())];
}

export function draw(svg, state, event, match) {
  const view = viewOf(state, event, match);
  const { layout } = view;
  const { under = [], over = [] } = ACTIONS[event?.kind]?.(view, event) ?? {};
  const bars = [0, 1].map((side) => {
    const bench = benchOf(state, side).map((id) => model(state, id, match));
    const acting = state.ball && !state.ended && state.initiative === side;
    return teamBar(match, side, layout.barTop(side), bench, acting ? "has the initiative" : "");
  });
  const backdrop = () => [...markings(state.ground, layout), legend(layout)];
  paint(svg, { game: "hexball", height: layout.height, name: JSON.stringify(state.ground), backdrop }, [
    ...bars,
    ...trails(view),
    ...declared(view),
    ...under,
    ...pieces(view, match),
    ...over,
  ]);
}
