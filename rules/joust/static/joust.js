// The lists: two knights at the tilt, their dice, and the herald's tally of each pass.
import * as f from "../replay/figures.js";
import { GRIP, REACH, rider } from "../replay/rider.js";
import { el, moving } from "../replay/svg.js";

const STYLES = { bretonnian: "Bretonnian", empire: "Empire", tilean: "Northern Tilean" };
// For each blow: its name, the lance's angle and what is left of it, the spark, and the herald's mark.
const BLOWS = {
  miss: { name: "A miss", angle: -27, length: REACH, spark: 0, mark: "M-3 0h6" },
  touch: { name: "A touch", angle: -11, length: REACH, spark: 6, mark: "M-7 0H7m-3-3 3 3-3 3" },
  broken: { name: "Broken lance", angle: -2, length: 46, spark: 10, mark: "M-7 3h7M2 1l5-6" },
  shattered: { name: "Shattered lance", angle: -2, length: 24, spark: 13, mark: "M-7 0h5M1-2l4-4M2 0h5M1 2l4 4" },
  tip_to_tip: { name: "Tip to tip", angle: 0, length: REACH, spark: 10, mark: "M-7-4l6 4-6 4M7-4 1 0l6 4" },
  unhorsing: { name: "Unhorsing blow", angle: -1, length: REACH, spark: 17, mark: "M0-6V6M-5-3 5 3M5-3-5 3" },
};
// How far each knight is from the middle of the list.
const APART = { waiting: 142, charging: 104, tips: 86, met: 48 };
const LANES = [192, 178];
const FACING = [1, -1];
const PASSES_SHOWN = 6;

export function begin(match) {
  const riders = match.lineups.map((lineup, side) => ({ id: `${side}.${lineup.knights[0].number}`, value: null, seat: "firm", dice: [] }));
  return { style: null, war: match.options.war, riders, passes: [], scores: [0, 0] };
}

export function apply(state, event) {
  const side = event.knight && f.sideOf(event.knight);
  const knight = state.riders[side];
  switch (event.kind) {
    case "joust_begun":
      Object.assign(state, { style: event.style, war: event.war });
      state.riders.forEach((each, at) => (each.value = event.values[at]));
      break;
    case "pass_begun":
      state.passes.push({ number: event.number, extra: event.extra, blows: [null, null] });
      for (const each of state.riders) each.dice = [];
      break;
    case "knock":
      state.riders[1 - side].dice = event.faces.map((face, die) => (die === event.die ? (event.now ?? face) : face));
      break;
    case "strike":
      state.passes.at(-1).blows[side] = { result: event.result, points: event.points };
      state.scores[side] += event.points;
      knight.dice = event.faces;
      break;
    case "toughness_test":
      if (!event.passed) knight.seat = "reeling";
      break;
    case "save":
      if (event.saved) knight.seat = "firm";
      break;
    case "unhorsed":
    case "stopped":
      knight.fellNow = knight.seat !== "fallen";
      knight.seat = "fallen";
      break;
  }
  return state;
}

export const scores = (state) => state.scores;

export const isHighlight = (event) => event.kind === "strike" && !["miss", "touch"].includes(event.result);

export function describe(state) {
  const joust = `Joust of ${state.war ? "War" : "Peace"}${state.style ? `, ${STYLES[state.style]} style` : ""}`;
  const pass = state.passes.at(-1);
  return pass ? `Pass ${pass.number}${pass.extra ? ", to break the tie" : ""} · ${joust}` : joust;
}

export function draw(svg, state, event, match) {
  const blows = state.passes.at(-1)?.blows;
  const first = blows?.find(Boolean);
  const apart = APART[!blows ? "waiting" : !first ? "charging" : first.result === "tip_to_tip" ? "tips" : "met"];
  const meeting = event?.kind === "strike" && !blows.every(Boolean);
  const from = event?.kind === "pass_begun" ? APART.waiting + 50 : meeting ? APART.charging : apart;
  const knights = state.riders.map((knight, side) => {
    const blow = BLOWS[blows?.[side]?.result];
    const figure = rider(match, knight.id, {
      facing: FACING[side],
      galloping: Boolean(blows) && knight.seat !== "fallen",
      bounding: from !== apart,
      lowering: event?.kind === "pass_begun",
      // The lanes are at different depths, so each lance leans towards the other's.
      angle: blows ? (blow?.angle ?? -4) - FACING[side] * (apart === APART.tips ? 5 : 8) : undefined,
      length: blow?.length,
      seat: knight.seat,
      falling: event?.knight === knight.id && (event.kind === "toughness_test" || (knight.fellNow && ["unhorsed", "stopped"].includes(event.kind))),
    });
    const slide = from !== apart && `translateX(${FACING[side] * (apart - from)}px)`;
    return f.at(200 - FACING[side] * apart, LANES[side], f.arriving(slide, meeting ? 300 : 650, figure));
  });
  f.paint(
    svg,
    262,
    f.outdoors(128, 202),
    stands(state.war),
    knights[1],
    f.box("tilt", 96, 160, 208, 24, 1),
    f.path("tilt-posts", f.times(7, (n) => `M${122 + n * 26} 160v24`).join("")),
    knights[0],
    event?.kind === "strike" && f.appearing(meeting ? 260 : 0, impact(event, apart, meeting ? 260 : 0)),
    state.riders.map((knight, side) => corner(knight, side, blows?.[side], event, match)),
    event && news(event),
    tally(state, match),
  );
}

function stands(war) {
  return [
    f.times(33, (n) => f.disc("crowd", 8 + n * 12, 124 - ((n * 7) % 3), 4)),
    f.box("stand", -1, 126, 402, 15),
    f.times(20, (n) => f.path(`pennant ${war ? "war" : ""}`, `M${3 + n * 20} 127h14l-7 11z`)),
  ];
}

function impact({ knight, result }, apart, delay) {
  const side = f.sideOf(knight);
  const { spark, length } = BLOWS[result];
  if (!spark) return null;
  const x = result === "tip_to_tip" ? 200 : 200 + FACING[side] * (apart - 7);
  const y = (result === "tip_to_tip" ? 185 : LANES[1 - side]) + GRIP.y - (result === "touch" ? 12 : 0);
  const pieces = f.times({ 46: 1, 24: 7 }[length] ?? 0, (n) => {
    const piece = el("g", {}, f.at(24 + ((n * 7) % 16), 0, f.turned(50 + n * 40, f.box("splinter", -6, -1.3, length > 30 ? 26 : 11, 2.6))));
    return f.turned(-100 + ((n * 53) % 150) - (n ? 45 : 0), moving(piece, [{ transform: "translateX(-26px)" }, { transform: "none" }], 450, delay));
  });
  return [f.burst(x, y, spark), f.at(x, y, f.scaled(FACING[side], 1, pieces))];
}

// A knight's name, his Joust Value, and his dice as they lie.
function corner(knight, side, blow, event, match) {
  const [x, anchor] = side ? [392, "end"] : [8, "start"];
  const aimed = event?.kind === "knock" && event.target === knight.id ? event.die : null;
  const words = [knight.value !== null && `JV ${knight.value}`, blow && BLOWS[blow.result].name].filter(Boolean).join(" · ");
  return [
    f.label(match.names[knight.id], x, 16, { anchor, kind: "strong", within: 178, size: 12 }),
    f.label(words, x, 30, { anchor, within: 178 }),
    knight.dice.map((face, die) => f.d6(face, (side ? 361 : 17) + die * 22, 46, die === aimed ? "marked" : "")),
  ];
}

function news(event) {
  const say = (words, kind, dice) => f.appearing(0, f.ribbon(words, 200, 50, kind), dice);
  const rolled = (passed) => event.roll !== null && f.d6(event.roll, 200, 27, passed ? "passed" : "failed");
  switch (event.kind) {
    case "roll_off":
      return say("Roll-off", "", f.rollOff(event, 200, 50));
    case "pass_begun":
      return say(`Pass ${event.number}`);
    case "knock":
      return say(event.now === null ? "No knock" : "A knock!", "", rolled(event.now !== null));
    case "strike":
      return say(BLOWS[event.result].name + (event.points ? ` +${event.points}` : ""), isHighlight(event) ? "loud" : "");
    case "unhorsed":
      return say("Unhorsed!", "loud");
    case "toughness_test":
      return say(event.passed ? "Shrugs off the blow" : "Reels in the saddle", "", rolled(event.passed));
    case "save":
      return say(event.saved ? "Saved, and rides on" : event.roll === null ? "No save" : "The save fails", "", rolled(event.saved));
    case "stopped":
      return say(event.hurt ? "Carried from the lists" : "Can ride no further", "loud");
    case "injury_roll":
      return say(f.injury(event), "loud");
  }
}

function tally(state, match) {
  const passes = state.passes.slice(-PASSES_SHOWN);
  const start = passes[0]?.number ?? 1;
  const columns = f.times(PASSES_SHOWN, (n) =>
    f.at(
      36 + n * 60,
      0,
      f.label(`Pass ${start + n}`, 28, 214, { size: 9.5, kind: "faint" }),
      [0, 1].map((side) => {
        const blow = passes[n]?.blows[side];
        return el(
          "g",
          { class: f.tint(side), transform: `translate(0 ${218 + side * 21})` },
          f.box(`cell ${n === passes.length - 1 ? "now" : ""}`, 0, 0, 56, 19, 3),
          blow && [f.at(16, 9.5, f.path("tally", BLOWS[blow.result].mark)), f.label(blow.points, 40, 13.5, { kind: "strong" })],
        );
      }),
    ),
  );
  return [[0, 1].map((side) => f.arms(match, side, 19, 227.5 + side * 21, 19)), columns];
}
