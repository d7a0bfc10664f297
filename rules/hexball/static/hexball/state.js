// The hexball pitch as the events leave it. A hex is [column, row].
import { entrants } from "../grids/marks.js";
import { usualGround } from "./pitch.js";

const FLOORED = ["felled", "knocked back"];

export function begin(match) {
  return {
    ground: usualGround(match),
    players: entrants(match).map(({ id }) => id),
    // The hex of each model on the pitch. One who is neither here nor `off` is waiting to be placed.
    models: {},
    // Why a model has left ("yellow", "red" or "hurt"), from where, and for a yellow card until what minute.
    off: {},
    ball: null,
    carrier: null,
    initiative: 0,
    period: null,
    clock: 0,
    turn: null,
    restart: null,
    ended: null,
    scores: [0, 0],
    ...freshTurn(),
  };
}

// What is shown until the next turn or restart: who was floored, the ways that models and ball have gone,
// and the run, throw or tackle that is declared and not yet over.
const freshTurn = () => ({ down: {}, trails: [], run: null, aim: null, tackle: null });

function comeOn(state, { player, at }) {
  state.models[player] = at;
  delete state.off[player];
}

function takeOff(state, player, why, until = null) {
  state.off[player] = { why, until, at: state.models[player], dead: false };
  delete state.models[player];
  if (state.carrier === player) state.carrier = null;
  state.tackle = null;
}

const score = (state, { scores }) => Object.assign(state, { scores, tackle: null });

const CHANGES = {
  match_begun: (state, { ground }) => (state.ground = ground),
  period_begun: (state, { period, clock }) => Object.assign(state, { period, clock, turn: null, ended: null }),
  period_ended: (state, { clock, why }) => Object.assign(state, { clock, ended: why }, freshTurn()),
  turn_begun: (state, { number, pace, overtime, clock }) =>
    Object.assign(state, { turn: { number, pace, overtime }, clock, restart: null }, freshTurn()),
  initiative: (state, { side }) => (state.initiative = side),
  restart_begun: (state, { restart, at }) =>
    Object.assign(state, { restart, models: {}, ball: at, carrier: null }, freshTurn()),
  placed: comeOn,
  returned: comeOn,
  moved(state, { player, start, to, how, via }) {
    state.models[player] = to;
    // A runner whose last hex is taken ends beside it.
    state.trails.push({ player, how, hexes: [start, ...via.slice(0, -1), to] });
    if (FLOORED.includes(how)) state.down[player] = true;
    else delete state.down[player];
    if (how === "run") state.run = null;
    if (state.tackle?.tackler === player) state.tackle = null;
  },
  ball_taken: (state, { player }) => Object.assign(state, { carrier: player, aim: null, tackle: null }),
  ball_loose(state, { start, to, how }) {
    state.trails.push({ player: null, how, hexes: [start, to] });
    Object.assign(state, { ball: to, carrier: null, aim: null });
  },
  run_declared: (state, { player, start, route }) => (state.run = { player, hexes: [start, ...route] }),
  aimed: (state, { start, target }) => (state.aim = { start, target }),
  challenged: (state, { tackler, at }) => (state.tackle = { tackler, at }),
  card: (state, { player, colour, back_at: until }) => takeOff(state, player, colour, until),
  carried_off: (state, { player }) => takeOff(state, player, "hurt"),
  injury_roll: (state, { knight, harm }) => (state.off[knight].dead = harm.fate === "dead"),
  try: score,
  field_goal: score,
};

export function apply(state, event) {
  CHANGES[event.kind]?.(state, event);
  if (state.carrier) state.ball = state.models[state.carrier];
  return state;
}
