// The approach and the mêlée among the ruins, and below them every warband's models, standing or not.
import * as f from "../replay/figures.js";
import { el } from "../replay/svg.js";
import { missile, weapon } from "./battle/weapons.js";

// What an event makes of the model that it names.
const BECOMES = { knocked_down: "down", stunned: "stunned", out_of_action: "out", got_up: "up", came_round: "up" };
const LEAN = { up: 0, down: -52, stunned: -90, out: -90 };
const GROUND = 146;
// How much larger than life the close-up is.
const NEAR = 1.25;
const CAMPS = { top: 162, height: 150, heading: 19 };
// Each is 20 units square, about its centre.
const PAWN = "M0-9a3 3 0 0 1 0 6 3 3 0 0 1 0-6M-3.5-2.5h7L5 6h1.5v3h-13V6H-5z";
const SWORD = "M6-9h1.4v7H9v1.2H7.4V2H6V-.8H4.4V-2H6z";
const CROSS = "M-1.5-6h3v4h4v3h-4v8h-3V1h-4v-3h4z";

export function begin(match) {
  const models = Object.fromEntries(match.lineups.flatMap((lineup, side) => lineup.knights.map(({ number }) => [`${side}.${number}`, "up"])));
  const sides = match.lineups.map(() => ({ score: 0, left: "" }));
  return { round: 0, gap: 0, held: {}, models, sides, fight: [], facing: [], holders: null };
}

export function apply(state, event) {
  if (event.kind in BECOMES) state.models[event.knight] = BECOMES[event.kind];
  switch (event.kind) {
    case "approach_turn":
      Object.assign(state, { gap: event.gap, facing: [] });
      break;
    case "spell_cast":
    case "stupidity_test":
      state.facing = [event.knight];
      break;
    case "fear_test":
      state.facing = [event.knight, event.of];
      break;
    case "round_begun":
      Object.assign(state, { round: event.number, gap: 0, held: {}, fight: [], facing: [] });
      break;
    case "fight_begun":
      Object.assign(state, { fight: event.order, facing: event.pair });
      break;
    case "attack":
      state.facing = [event.knight, event.target];
      state.held[event.knight] = event.manner;
      break;
    case "out_of_action":
      state.facing = [event.by, event.knight];
      state.sides[f.sideOf(event.by)].score++;
      break;
    case "got_up":
    case "came_round":
      if (!state.facing.includes(event.knight) || event.kind === "came_round") state.facing = [event.knight];
      break;
    case "injury_roll":
      state.facing = [event.knight];
      if (event.harm.fate === "dead") state.models[event.knight] = "dead";
      break;
    case "wiped_out":
      state.sides[event.side].left = event.kind;
      break;
    case "routed":
      state.sides[event.side].left = event.kind;
      Object.assign(state, { fight: [], facing: [] });
      break;
    case "rout_test":
      Object.assign(state, { fight: [], facing: [] });
      break;
    case "battle_ended":
      Object.assign(state, { gap: 0, fight: [], facing: [], holders: event.sides });
      break;
  }
  return state;
}

export const scores = (state) => state.sides.map((side) => side.score);

export function describe(state) {
  if (state.holders) return `The battle is over, after ${f.counted(state.round, "round")}`;
  if (state.gap) return `The approach: ${state.gap} inches apart`;
  return state.round ? `Round ${state.round}` : "The warbands muster";
}

export function draw(svg, state, event, match) {
  const squads = pitchSquads(match);
  const places = new Map(squads.flatMap((camp) => camp.places));
  const facing = state.facing.toSorted((a, b) => f.sideOf(a) - f.sideOf(b));
  f.paint(
    svg,
    squads.at(-1).y + squads.at(-1).height + 4,
    f.outdoors(116, 158),
    facing.length ? facing.map((id, place) => fighter(id, place, state, event, match)) : standards(state, event, match),
    state.gap > 0 && event.kind === "attack" && missile(event.manner, ...[event.knight, event.target].map((id) => stance(facing.indexOf(id), state)), GROUND - 48),
    event && news(event),
    squads.map((camp, side) => warband(camp, side, state, match)),
    event?.kind === "attack" && blow(places.get(event.knight), places.get(event.target), wounds(event)),
  );
}

const wounds = (attack) => (attack.ward ?? attack.save)?.passed === false;
// Some attacks need no roll to hit.
const lands = (attack) => attack.hit?.passed !== false && !attack.parry?.passed;
// Where one of the two in close-up stands. In the approach they are as far apart as the warbands.
const stance = (place, state) => 200 + (place ? 1 : -1) * (state.gap ? 50 + state.gap * 2.6 : 40);
const fallen = (status) => status === "out" || status === "dead";

// A plot for each side, and in it a place for each model, all at the scale that the largest warband needs.
function pitchSquads(match) {
  const sides = match.lineups.length;
  const across = sides <= 4 && sides !== 3 ? 2 : sides <= 9 ? 3 : 4;
  const down = Math.ceil(sides / across);
  const [width, height] = [396 / across - 4, Math.max(54, Math.min(104, CAMPS.height / down - 4))];
  const most = Math.max(...match.lineups.map((lineup) => lineup.knights.length));
  const room = { x: width - 6, y: height - CAMPS.heading - 3 };
  const sizeWith = (files) => Math.min(36, room.x / files, room.y / Math.ceil(most / files));
  const files = f.times(most, (n) => n + 1).reduce((best, each) => (sizeWith(each) >= sizeWith(best) && sizeWith(each) * each <= room.x + 0.01 ? each : best));
  const size = sizeWith(files);
  return match.lineups.map(({ knights }, side) => {
    const [x, y] = [4 + (side % across) * (width + 4), CAMPS.top + Math.floor(side / across) * (height + 4)];
    const left = x + (width - Math.min(files, knights.length) * size) / 2;
    const top = y + CAMPS.heading + (room.y - Math.ceil(knights.length / files) * size) / 2;
    const places = knights.map(({ number }, n) => [`${side}.${number}`, { x: left + ((n % files) + 0.5) * size, y: top + (Math.floor(n / files) + 0.5) * size }]);
    return { x, y, width, height, size, places };
  });
}

function warband({ x, y, width, height, size, places }, side, state, match) {
  const { left } = state.sides[side];
  const standing = places.filter(([id]) => !fallen(state.models[id])).length;
  const models = places.map(([id, place], n) => {
    const status = state.models[id];
    const kind = fallen(status) ? "out" : left ? "fled" : "";
    const hero = match.lineups[side].knights[n].role !== "henchman";
    const transform = `translate(${place.x} ${place.y}) scale(${size / 22}) rotate(${kind === "fled" ? 0 : (LEAN[status] ?? 0)})`;
    const d = status === "dead" ? CROSS : PAWN + (hero && !fallen(status) ? SWORD : "");
    return [
      state.fight.includes(id) && f.disc("engaged", place.x, place.y, size / 2),
      el("path", { class: `model ${kind}`, d, transform, "data-knight": id, "data-status": status }, el("title", {}, match.names[id])),
      status === "stunned" && !left && f.burst(place.x - size / 4, place.y - size / 3.2, size / 6),
    ];
  });
  const shortName = width < 150 ? match.teams[side].name.replace(/^The /, "") : match.teams[side].name;
  const count = left === "routed" ? "fled" : `${standing}/${places.length}`;
  return el(
    "g",
    { class: f.tint(side) },
    f.box(`camp ${left ? "left" : state.holders?.includes(side) ? "holds" : ""}`, x, y, width, height, 4),
    el("title", {}, match.teams[side].name),
    f.arms(match, side, x + 11, y + 11, 15),
    f.label(shortName, x + 21, y + 14, { anchor: "start", size: 10, within: width - 31 - count.length * 6.5 }),
    f.label(count, x + width - 5, y + 14, { anchor: "end", size: 10, kind: "strong" }),
    models,
  );
}

function blow(from, to, wounding) {
  const arc = `M${from.x} ${from.y}Q${(from.x + to.x) / 2} ${Math.min(from.y, to.y) - 26} ${to.x} ${to.y}`;
  return f.appearing(0, f.path(`blow ${wounding ? "wounds" : ""}`, arc));
}

// One of the two in close-up. He is drawn facing right, about his heels.
function fighter(id, place, state, event, match) {
  const [facing, status] = [place ? -1 : 1, state.models[id]];
  const mine = event.knight === id ? event.kind : "";
  const striking = mine === "attack";
  const mended = mine === "injury_roll" && event.harm.result === "full_recovery";
  const lean = mended ? 0 : (LEAN[status] ?? LEAN.out);
  const arms = match.lineups[f.sideOf(id)].knights.find(({ number }) => id.endsWith(`.${number}`)).arms;
  const manner = state.held[id] ?? ((state.gap && arms?.missile) || arms?.weapons[0])?.manner;
  const swing = striking && !state.gap;
  const figure = [
    f.path("greave", swing ? "M-3-22-14-1M3-22 13-13l1 12" : "M-3-22-7-1M3-22 8-1"),
    lean !== LEAN.out && f.at(striking ? 20 : 14, -37, f.turned(striking ? -8 : -62, f.arriving(swing && "rotate(-95deg)", 280, weapon(manner)))),
    f.path("cloth", "M-10-18-8-44q8-5 16 0l2 26z"),
    f.disc("skin", 1, -53, 7),
    f.path("steel", "M-9-55q1-10 10-10t10 10z"),
    f.path("rein", lean ? "M3-51.5h3" : "M5-52h.1"),
    f.at(-2, -32, f.scaled(facing, 1, f.arms(match, f.sideOf(id), 0, 0, 21))),
  ];
  const from = swing ? "translateX(-16px)" : (mine in BECOMES || mended) && `rotate(${lean ? -lean : LEAN.down}deg)`;
  const struck = event.kind === "attack" && event.target === id && lands(event);
  const x = state.facing.length === 1 ? 200 + (lean ? 40 : 0) : stance(place, state) + (swing ? facing * 14 : 0);
  return el(
    "g",
    { class: f.tint(f.sideOf(id)) },
    f.at(
      x,
      GROUND - (lean ? 7 : 0),
      el("ellipse", { class: "shadow", cx: lean ? -38 * facing : 0, cy: lean ? 9 : 1, rx: lean ? 46 : 20, ry: 3.5 }),
      f.scaled(facing * NEAR, NEAR, f.arriving(from, 350, f.turned(lean, figure))),
      status === "stunned" && [-78, -66, -54].map((along, n) => f.burst(facing * along, -22 - (n % 2) * 6, 4.5)),
      status === "dead" && f.at(-104 * facing, -8, f.scaled(2.6, 2.6, f.path("wood", CROSS))),
      struck && f.appearing(200, f.burst(facing * (lean ? -18 : 10), lean ? -15 : -50, wounds(event) ? 13 : 6)),
    ),
    f.label(match.names[id], place ? 392 : 8, 16, { anchor: place ? "end" : "start", kind: "strong", size: 12, within: state.facing.length === 1 ? 380 : 186 }),
    event.kind === "attack" && throws(striking ? { hit: event.hit, wound: event.wound } : { parry: event.parry, save: event.save, special: event.ward }, place),
  );
}

function throws(steps, place) {
  const thrown = Object.entries(steps).filter(([, step]) => step?.roll);
  return thrown.map(([name, { roll, needed, passed }], n) => [
    f.d6(roll, place ? 383 : 17, 34 + n * 23, passed ? "passed" : "failed"),
    f.label(`${name} ${needed}+`, place ? 369 : 31, 38 + n * 23, { anchor: place ? "end" : "start" }),
  ]);
}

// Between fights, the standards of the sides that the moment is about.
function standards(state, event, match) {
  const onField = state.sides.flatMap(({ left }, side) => (left ? [] : side));
  const sides = event?.side === undefined ? (event?.sides ?? onField) : [event.side];
  const step = Math.min(state.gap ? 60 + state.gap * 9 : 90, 380 / Math.max(1.3, sides.length - (state.gap ? 0.7 : 0)));
  return sides.map((side, n) => {
    const flag = [f.box("wood", -1.2, -66, 2.4, 66), f.path("cloth", "M-17-63h34v40l-17-7-17 7z"), f.arms(match, side, 0, -47, 26)];
    const lean = state.sides[side].left ? 62 : 0;
    const standard = f.scaled(Math.min(1.4, step / 38), Math.min(1.4, step / 38), f.arriving(lean && `rotate(${-lean}deg)`, 600, f.turned(lean, flag)));
    return el("g", { class: f.tint(side) }, f.at(200 + (n - (sides.length - 1) / 2) * step, GROUND, standard));
  });
}

function verdict(attack) {
  if (!lands(attack)) return attack.parry?.passed ? "Parried" : "A miss";
  if (wounds(attack)) return attack.critical ? "A critical hit!" : "A wound";
  return attack.save ? "Saved" : attack.wound ? "No wound" : "A hit";
}

function news(event) {
  const say = (words, kind, dice) => f.appearing(0, f.ribbon(words, 200, 34, kind), dice);
  switch (event.kind) {
    case "battle_begun":
      return say("Battle is joined");
    case "round_begun":
      return say(`Round ${event.number}`);
    case "approach_turn":
      return say(event.number === event.turns ? "They break cover" : "The approach");
    case "spell_cast":
      return say(event.passed ? event.spell : "The spell fails");
    case "fear_test":
      return say(event.passed ? "Stands firm" : "Afraid!");
    case "stupidity_test":
      return say(event.passed ? "Clear-headed" : "Stupefied");
    case "jumped_up":
      return say("Springs up");
    case "attack":
      return [say(verdict(event)), event.weapon && f.label(event.weapon, 200, 58, { within: 150 })];
    case "knocked_down":
      return say("Knocked down");
    case "stunned":
      return say("Stunned");
    case "out_of_action":
      return say("Out of action!", "loud");
    case "got_up":
      return say("Gets up");
    case "came_round":
      return say("Comes round");
    case "rout_test":
      return [say(event.passed ? "The line holds" : "The line breaks"), event.faces.map((face, n) => f.d6(face, 248 + n * 22, 64)), f.label(`Ld ${event.leadership}`, 286, 68, { anchor: "start" })];
    case "routed":
      return say(event.by_choice ? "They give up the field" : "A rout!", "loud");
    case "wiped_out":
      return say("Wiped out!", "loud");
    case "battle_ended":
      return say(event.sides.length === 1 ? "The field is won" : "Night falls", "loud");
    case "won_on_score":
      return say("Won on score", "loud");
    case "roll_off":
      return say("Roll-off", "", f.rollOff(event, 200, 34));
    case "injury_roll":
      return say(f.injury(event), event.harm.fate ? "loud" : "");
  }
}
