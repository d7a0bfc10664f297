// What the latest event did. Each kind gives marks to go `under` the pieces and `over` them.
import { arrow, banner, burst, callout, cross, flight, ring, rollOff, sideOf, tally, titled } from "../grids/marks.js";
import { RADIUS, wordsOf } from "./pieces.js";
import { HALF_WAY, barTop, edge, flying, hoop } from "./pitch.js";

const CLEAR = RADIUS + 3;
const TACKLES = { miss: "Tackle missed", loose: "Knocked loose", steal: "Stolen!", vicious: "Vicious tackle!" };
const HOLDS = { start: "Starts", pass: "Caught", tackle: "Stolen!", shot: "Keeper's ball", scramble: "Wins it" };
const WOUNDS = { bludger: "Bruised", tackle: "Mauled", fall: "Falls", high_fall: "Falls far", goring: "Gored" };
const FLIGHTS = {
  escapes: "It escapes",
  grass: "Into the grass",
  crowd: "Into the crowd",
  flees: "It flees the pitch",
  gaining: "Gaining",
  grab: "Within reach",
};
const CHASE_ENDS = { lost: "Lost it", fled: "It has fled", gave_up: "Breaks off", hurt: "Chase over" };
const CUSTOMS = { bites: "Bites off its head", offers: "Offers it to the rival", frees: "Lets it go" };
const ENDS = { catch: "Game over", time: "Time is called", nobody_left: "Nobody left" };

const say = (view, piece, words, tone) => callout(edge(view.cell(piece), view.match), words, tone);
const note = (view, piece, words, tone) => ({ over: [ring(view.spot(piece), CLEAR), say(view, piece, words, tone)] });
const headline = (words, tone) => ({ over: [banner(HALF_WAY, words, tone)] });

function blow(view, from, to, landed, words) {
  return {
    under: landed ? [burst(view.spot(to), RADIUS + 9)] : [],
    over: [
      ring(view.spot(from), CLEAR, "blow"),
      arrow(leaving(view.spot(from), view.spot(to)), landed ? "blow" : "blow meant", RADIUS - 6),
      say(view, to, words, landed ? "bad" : ""),
    ],
  };
}

/** A curve that starts at the rim of a piece, and so leaves its label legible. */
const leaving = (from, to) =>
  flight(from, to).filter(([x, y], index) => index > 11 || Math.hypot(x - from[0], y - from[1]) > RADIUS - 2);

function shot(view, { player, keeper, aim, guard, attack }) {
  const end = (name) => hoop(1 - sideOf(player), name, view.match);
  return {
    under: attack.hit ? [burst(end(aim), 15)] : [],
    over: [
      ...(keeper ? [arrow(leaving(view.spot(keeper), end(guard)), `meant by-${sideOf(keeper)}`, 10)] : []),
      ring(view.spot(player), CLEAR, "thrown"),
      arrow(leaving(view.spot(player), end(aim)), "thrown", 8),
      ...(attack.hit ? [] : [cross(end(aim), "blow")]),
    ],
  };
}

const plus = (marks, ...over) => ({ ...marks, over: [...marks.over, ...over] });
const totals = (view, bids, best) =>
  bids.map(({ piece, total }) => {
    const [x, y] = view.spot(piece);
    return tally([x + 7, y - RADIUS - 1], total, piece === best ? "good" : "");
  });

export const ACTIONS = {
  game_begun: (view) => headline(flying(view.match) ? "Mount your brooms" : "Loose the goats"),
  placed: (view, { piece }) => ({ over: [ring(view.spot(piece), CLEAR)] }),
  roll_off: (view, event) => ({ over: rollOff(event, (side) => barTop(side) + (side ? 62 : -36)) }),
  round_begun: (view, { number }) => ({ over: [callout([180, HALF_WAY], `Round ${number}`)] }),
  initiative: (view, { order }) => ({ over: totals(view, order, order[0].piece) }),
  moved: (view, { piece }) => ({ over: [ring(view.spot(piece), CLEAR)] }),
  stalled: (view, { piece }) => note(view, piece, piece in view.state.players ? "Loses a turn" : "Beaten back"),
  turn_lost: (view, { piece }) => note(view, piece, piece in view.state.players ? "Turn lost" : "Returns"),
  quaffle_held: (view, { player, how }) => ({ over: [say(view, player, HOLDS[how] ?? "Picked up")] }),
  quaffle_lost: (view, { cell }) => ({ over: [callout(edge(cell, view.match), "Loose!")] }),
  scramble: (view, { bids, winner }) => ({
    under: bids.map(({ piece }) => arrow([view.spot(piece), view.quaffle], `meant by-${sideOf(piece)}`, 8)),
    over: totals(view, bids, winner),
  }),
  pass: (view, { player, receiver, attack }) => ({
    over: [
      arrow(leaving(view.spot(player), view.spot(receiver)), attack.hit ? "thrown" : "thrown meant", RADIUS),
      say(view, player, attack.hit ? "Pass" : "Pass astray"),
    ],
  }),
  tackle: (view, { player, carrier, result }) => blow(view, player, carrier, result !== "miss", TACKLES[result]),
  shot(view, event) {
    const end = event.attack.hit ? "through!" : event.keeper && event.aim === event.guard ? "saved" : "wide";
    return plus(shot(view, event), say(view, event.player, `${event.free ? "Free shot" : "Shot"}: ${end}`));
  },
  goal: (view) => plus(shot(view, view.state.shot), banner(HALF_WAY, "Goal!", "good")),
  foul: (view, { player, victim, check }) =>
    blow(view, player, victim, check.passed, check.passed ? "Foul, unseen" : "Caught cheating"),
  beat(view, { player, bludger, target, attack }) {
    const words = attack.hit ? (target ? "Beaten away" : "Beaten back") : "Swings and misses";
    const aim = (kind) => arrow(leaving(view.spot(bludger), view.spot(target)), kind, RADIUS);
    const marks = note(view, player, words);
    return {
      under: attack.hit ? [burst(view.spot(bludger), RADIUS + 4)] : [],
      over: [...(target ? [aim(attack.hit ? "blow" : "meant")] : []), ...marks.over],
    };
  },
  bludger_attack(view, { bludger, target, effect }) {
    const effects = {
      bruised: "Hit!",
      off_course: "Off course",
      hanging: `${titled(wordsOf(view.match).hanging)}!`,
      felled: flying(view.match) ? "Unseated!" : "On the horns!",
    };
    return blow(view, bludger, target, Boolean(effect), effects[effect] ?? "Misses");
  },
  climbed: (view, { player }) => note(view, player, flying(view.match) ? "Climbs back on" : "Gets free"),
  hung_on: (view, { player, check }) =>
    check.passed ? note(view, player, "Holds on") : note(view, player, "Slips!", "bad"),
  hurt: (view, { player, how, damage }) => ({
    under: [burst(view.spot(player), RADIUS + 9)],
    over: [say(view, player, `${WOUNDS[how]}: −${damage}`, "bad")],
  }),
  player_left: (view, { player, out_of_action: fallen }) => ({
    over: [
      cross(view.spot(player), "blow"),
      arrow(leaving(view.spot(player), view.bench(player)), `meant by-${sideOf(player)}`, RADIUS),
      say(view, player, fallen ? "Out of action" : "Retires", "bad"),
    ],
  }),
  seeker_named: (view, { player }) => note(view, player, "New Seeker"),
  search: (view, { seeker, glimpsed }) =>
    glimpsed ? note(view, seeker, "A glimpse!", "good") : note(view, seeker, "Sees nothing"),
  pursuit_begun: (view, { seeker, joined }) => note(view, seeker, joined ? "Joins the chase" : "Gives chase", "good"),
  pursuit(view, { seeker, result, check }) {
    const words = FLIGHTS[result] ?? (flying(view.match) ? "It climbs" : "A long run");
    const missed = result === "grab" ? "It slips away" : `${words}: gone`;
    return note(view, seeker, check && !check.passed ? missed : words);
  },
  pursuit_ended: (view, { seeker, why }) => note(view, seeker, CHASE_ENDS[why]),
  catch: (view, { seeker }) => ({
    under: [burst(view.spot(seeker), RADIUS + 14)],
    ...headline(`The ${wordsOf(view.match).quarry} is caught!`, "good"),
  }),
  game_ended: (view, { why }) => headline(ENDS[why]),
  custom: (view, { seeker, act }) => note(view, seeker, CUSTOMS[act]),
  injury_roll(view, { knight }) {
    const [x, y] = view.bench(knight);
    const words = view.state.players[knight].dead ? "Dead" : "Injury roll";
    return { over: [ring([x, y], RADIUS, "blow"), callout([x, y + (sideOf(knight) ? 22 : -22)], words, "bad")] };
  },
};
