// The Quidditch pitch as the events leave it. A cell is [zone, lane], and a piece a player or a Bludger.
import { entrants } from "../grids/marks.js";

const TRAILS_KEPT = 3;

export function begin(match) {
  const players = entrants(match).map(({ id, position }) => [
    id,
    { position, hitPoints: null, full: null, hanging: false, pursuing: false, gone: null, dead: false },
  ]);
  return {
    players: Object.fromEntries(players),
    // For each piece on the pitch, its cell and its seat there, which it keeps while others come and go.
    places: {},
    stalled: {},
    carrier: null,
    lying: null,
    // The Quaffle's last carrier, cell or shot, before it changed hands.
    before: { carrier: null, lying: null, shot: null },
    // The Seeker beside whom the Snidget was last seen. It has no cell of its own.
    sighted: null,
    fled: false,
    catcher: null,
    shot: null,
    trails: [],
    round: 0,
    scores: [0, 0],
    ended: null,
  };
}

export const sameCell = (one, other) => one[0] === other[0] && one[1] === other[1];
export const seatsTaken = (state, cell) =>
  Object.values(state.places).flatMap((place) => (sameCell(place.cell, cell) ? [place.seat] : []));

function put(state, piece, cell) {
  const taken = seatsTaken(state, cell);
  let seat = 0;
  while (taken.includes(seat)) seat += 1;
  state.places[piece] = { cell, seat };
}

function hand(state, carrier, lying) {
  state.before = { carrier: state.carrier, lying: state.lying, shot: state.shot };
  Object.assign(state, { carrier, lying, shot: null });
}

const CHANGES = {
  game_begun(state, { players }) {
    for (const { player, position, hit_points: hitPoints } of players) {
      Object.assign(state.players[player], { position, hitPoints, full: hitPoints });
    }
  },
  placed: (state, { piece, cell }) => put(state, piece, cell),
  round_begun(state, { number }) {
    state.round = number;
    state.sighted = Object.keys(state.players).find((id) => state.players[id].pursuing) ?? null;
  },
  moved(state, { piece, origin, to }) {
    if (sameCell(origin, to)) return;
    const others = state.trails.filter((trail) => trail.piece !== piece);
    state.trails = [...others, { piece, from: state.places[piece] }].slice(-TRAILS_KEPT);
    put(state, piece, to);
  },
  stalled: (state, { piece }) => (state.stalled[piece] = true),
  turn_lost: (state, { piece }) => delete state.stalled[piece],
  quaffle_held: (state, { player }) => hand(state, player, null),
  quaffle_lost: (state, { cell }) => hand(state, null, cell),
  shot: (state, event) => (state.shot = event),
  goal: (state, { scores }) => (state.scores = scores),
  bludger_attack(state, { target, effect }) {
    if (effect === "hanging") state.players[target].hanging = true;
  },
  climbed: (state, { player }) => (state.players[player].hanging = false),
  hurt(state, { player, how, hit_points: hitPoints }) {
    state.players[player].hitPoints = hitPoints;
    if (["fall", "high_fall", "goring"].includes(how)) state.players[player].hanging = false;
  },
  player_left(state, { player, out_of_action: fallen }) {
    const gone = { fallen, place: state.places[player] };
    Object.assign(state.players[player], { gone, hanging: false });
    delete state.places[player];
    delete state.stalled[player];
    state.trails = state.trails.filter((trail) => trail.piece !== player);
  },
  seeker_named: (state, { player }) => (state.players[player].position = "seeker"),
  search(state, { seeker, glimpsed }) {
    if (glimpsed) state.sighted = seeker;
  },
  pursuit_begun: (state, { seeker }) => (state.players[seeker].pursuing = true),
  pursuit(state, { seeker, result }) {
    state.sighted = seeker;
    state.fled ||= result === "flees";
  },
  pursuit_ended(state, { seeker }) {
    state.players[seeker].pursuing = false;
    state.sighted = Object.keys(state.players).find((id) => state.players[id].pursuing) ?? null;
  },
  catch: (state, { seeker, scores }) => Object.assign(state, { catcher: seeker, sighted: seeker, scores }),
  game_ended: (state, { why }) => Object.assign(state, { ended: why, trails: [] }),
  custom(state, { act, rival }) {
    if (act !== "bites") state.sighted = act === "offers" ? rival : null;
  },
  injury_roll: (state, { knight, harm }) => (state.players[knight].dead = harm.fate === "dead"),
};

export function apply(state, event) {
  CHANGES[event.kind]?.(state, event);
  return state;
}
