// What the latest event did. Each kind gives marks to go `under` the models and `over` them.
import { BAR, WIDTH, arrow, banner, burst, callout, cross, ring, rollOff, sideOf, titled } from "../grids/marks.js";

export const ENDS = { "first half": "Half time", "second half": "Full time", "extra time": "End of extra time" };
const MOVES = { beaten: "Beaten", pushed: "Pushed", felled: "Felled", "knocked back": "Knocked back" };
const TAKES = { "pick-up": "Picked up", tackle: "Stolen!", interception: "Intercepted!", restart: "Has the ball" };
const SPOILED = { short: "Drops short", scattered: "Squirts away", stolen: "To the tackler" };
const STRAYED = { left: "Drifts left", right: "Drifts right", short: "Falls short", long: "Too long" };
const TABLE = ["Shoved aside", "Brought down", "Driven back", "Ball spilled", "Sent flying", "Stripped"];

const counted = (sixes) => (sixes === 1 ? "1 six" : `${sixes || "no"} sixes`);

/** A callout above a hex or below it, whichever hides fewer models. */
function say(view, hex, words, tone) {
  const [x, y] = view.point(hex);
  const { radius, barTop } = view.layout;
  const models = Object.values(view.state.models).map(view.point);
  const hides = (row) =>
    row < BAR + 4 || row > barTop(1) - 4
      ? Infinity
      : models.filter((at) => Math.abs(at[1] - row) < radius + 8 && Math.abs(at[0] - x) < words.length * 3 + 14).length;
  const rows = [-14, 14, -28, 28].map((gap) => y + gap + Math.sign(gap) * radius);
  return callout([x, rows.reduce((best, row) => (hides(row) < hides(best) ? row : best))], words, tone);
}

const circled = (view, hex, kind) => ring(view.point(hex), view.layout.radius + 3.5, kind);
const note = (view, hex, words, tone) => ({ under: [circled(view, hex)], over: [say(view, hex, words, tone)] });
const headline = (view, words, tone) => ({ over: [banner(view.layout.halfWay, words, tone)] });
const atEnd = (view, side) => view.layout.barTop(side) + (side === 0 ? BAR + 10 : -10);
const toSide = (view, side, words) => ({ over: [callout([WIDTH / 2, atEnd(view, side)], words)] });

const clash = (view, hex, landed, words, tone) => ({
  under: landed ? [burst(view.point(hex), view.layout.radius + 9)] : [],
  over: [say(view, hex, words, tone)],
});

function leaves(view, player, words) {
  const from = view.hexOf(player);
  return {
    under: [arrow([view.point(from), view.bench(player)], `meant by-${sideOf(player)}`, 11)],
    over: [cross(view.point(from), "blow"), say(view, from, words, "bad")],
  };
}

const scored = (words) => (view, { at, points }) => ({
  under: [burst(view.point(at), view.layout.radius + 13)],
  ...headline(view, `${words}! +${points}`, "good"),
});

export const ACTIONS = {
  match_begun: (view) => headline(view, "Hexball"),
  roll_off: (view, event) => ({ over: rollOff(event, (side) => atEnd(view, side)) }),
  period_begun: (view, { period }) => headline(view, period === "extra time" ? "Sudden death" : titled(period)),
  period_ended: (view, { period, why }) => headline(view, why === "no players" ? "Nobody left" : ENDS[period]),
  turn_begun: (view, { side, pace, minutes }) => toSide(view, side, `${titled(pace)}: ${minutes} min`),
  turn_unplayed: (view, { side, pace }) => toSide(view, side, `No time for a ${pace}`),
  initiative: (view, { side }) => toSide(view, side, "Takes the initiative"),
  time_wasted: (view, { side }) => toSide(view, side, "Time wasted"),
  turn_wasted: (view, { side }) => toSide(view, side, "No play on the ball"),
  restart_begun: (view, { restart, at }) => note(view, at, titled(restart)),
  placed: (view, { at }) => ({ under: [circled(view, at)] }),
  moved: (view, { to, how }) => (how in MOVES ? note(view, to, MOVES[how]) : { under: [circled(view, to)] }),
  ball_taken: (view, { at, how }) => ({ over: [say(view, at, TAKES[how] ?? "Caught")] }),
  ball_loose: (view, { to, how }) => ({ over: [say(view, to, titled(how.replace(/^is /, "")))] }),
  ball_out: (view, { at, behind }) => ({
    over: [cross(view.point(at), "blow"), say(view, at, behind ? "Out behind" : "Out", "bad")],
  }),
  run_declared: (view, { start, route }) => ({ over: [say(view, start, `Run of ${route.length}`)] }),
  aimed: (view, { start, how }) => ({ over: [say(view, start, how === "field goal" ? "At goal" : titled(how))] }),
  launched: (view, { player, margin }) => ({ over: [say(view, view.hexOf(player), `Margin: ${counted(margin.sixes)}`)] }),
  pass_spoiled: (view, { player, result }) => note(view, view.hexOf(player), SPOILED[result]),
  shot_strayed: (view, { result }) => ({ over: [say(view, view.state.aim.target, STRAYED[result])] }),
  catch_tried: (view, { player, how, held }) =>
    note(view, view.hexOf(player), held ? "Holds it" : how === "catch" ? "Spills it" : "Misses it"),
  challenged: (view, { at, how }) => clash(view, at, false, how === "last ditch" ? "Last ditch!" : "Challenge"),
  standing_tackle: (view, { made }) => clash(view, view.state.tackle.at, made, made ? "Tackled!" : "Missed"),
  contest(view, { over, at, players, winner }) {
    if (over === "tackle") {
      const made = winner === players[0];
      return clash(view, at, made, made ? "Tackled!" : winner ? "Beats the tackle" : "Level: again");
    }
    const race = (id) =>
      arrow([view.point(view.hexOf(id)), view.point(at)], `by-${sideOf(id)} ${id === winner ? "" : "meant"}`, 8);
    return { under: players.map(race), over: [say(view, at, winner ? "Race for the ball" : "Level: again")] };
  },
  tackle_table: (view, { carrier, result, cancelled }) =>
    clash(view, view.hexOf(carrier), !cancelled, cancelled ? "Tackle cancelled" : TABLE[result - 1]),
  foul: (view, { at, seen }) => clash(view, at, true, seen ? "Foul: penalty!" : "Foul, unseen", "bad"),
  card: (view, { player, colour }) => leaves(view, player, `${titled(colour)} card`),
  returned: (view, { at }) => note(view, at, "Back on"),
  toughness_test: (view, { player, passed }) =>
    note(view, view.hexOf(player), passed ? "Gets up" : "Stays down", passed ? "" : "bad"),
  carried_off: (view, { player }) => leaves(view, player, "Carried off"),
  injury_roll(view, { knight }) {
    const [x, y] = view.bench(knight);
    const words = view.state.off[knight].dead ? "Dead" : "Injury roll";
    return { over: [ring([x, y], 12, "blow"), callout([x, atEnd(view, sideOf(knight))], words, "bad")] };
  },
  try: scored("Try"),
  field_goal: scored("Field goal"),
};
