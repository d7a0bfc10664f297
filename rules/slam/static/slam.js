// The tavern: the speaker and the drinker at the table, their sobriety in tankards, and the rest on the bench.
import * as f from "../replay/figures.js";
import { el, moving } from "../replay/svg.js";

const MODES = { duel: "A duel in verse", free_for_all: "A free-for-all in verse", tag: "A tag match in verse" };
const FAULTS = {
  stumbled: "Stumbles",
  short: "Falls short",
  hesitated: "Hesitates",
  overran: "Out of time",
  no_deed: "No deed",
  no_insult: "No insult",
  repeated: "Told twice",
  caught: "Caught lying",
  passed_out: "Passes out",
  yielded: "Yields",
};
const SEATS = [84, 316];
const TABLE = 168;
const BENCH = { top: 224, across: 16, row: 36 };
const VERSE = { size: 12.5, least: 9.5, width: 366, eachCouplet: 2800 };
const HAIR = ["#4a2f1b", "#b5651d", "#d9b45a", "#26201c", "#cfcac0"];
const SKIN = ["#e6bd98", "#c98f62", "#f0cfb0", "#a9714b"];

export function begin(match) {
  const ids = match.lineups.map((lineup, side) => lineup.knights.map((knight) => `${side}.${knight.number}`));
  const poets = Object.fromEntries(ids.flat().map((id) => [id, { sobriety: null, arrived: null, horns: 0, out: "" }]));
  const seated = [ids[0][0], ids[1][0]];
  return { poets, seated, speaker: null, verse: 0, lines: [], horns: 0, winners: [], scores: ids.map(() => 0) };
}

// He takes the place of his partner, or else of one who has not won.
function seat(state, id) {
  if (state.seated.includes(id)) return;
  const partner = state.seated.findIndex((each) => f.sideOf(each) === f.sideOf(id));
  state.seated[partner >= 0 ? partner : Number(state.winners.includes(state.seated[0]))] = id;
}

export function apply(state, event) {
  const poet = state.poets[event.knight];
  switch (event.kind) {
    case "slam_begun":
      for (const [id, sobriety] of Object.entries(event.sobriety)) Object.assign(state.poets[id], { sobriety, arrived: sobriety });
      break;
    case "tagged_in":
      state.seated = state.seated.map((id) => (id === event.partner ? event.knight : id));
      Object.assign(state, { speaker: null, lines: [] });
      break;
    case "verse_begun":
      Object.assign(state, { verse: event.number, speaker: event.knight, lines: [] });
      state.seated = [event.knight, event.target].sort((a, b) => f.sideOf(a) - f.sideOf(b));
      break;
    case "verse":
      state.lines = event.lines;
      break;
    case "horn":
      Object.assign(poet, { sobriety: event.sobriety, horns: poet.horns + 1 });
      state.horns++;
      break;
    case "out":
      poet.out = event.reason;
      state.scores = [...event.scores];
      break;
    case "last_standing":
      Object.assign(state, { winners: event.knights, speaker: null, lines: [] });
      seat(state, event.knights[0]);
      break;
    case "lie_revealed":
      seat(state, event.knight);
      break;
  }
  return state;
}

export const scores = (state) => state.scores;

export const isHighlight = (event) => event.kind === "caught" || event.saved === false;

const couplets = (lines) => f.times(Math.ceil(lines.length / 2), (n) => lines.slice(2 * n, 2 * n + 2));

export const holdFor = (event) => (event.kind === "verse" ? couplets(event.lines).length * VERSE.eachCouplet : 0);

export function describe(state, match) {
  if (!state.verse) return MODES[match.options.mode];
  const poets = Object.values(state.poets);
  const left = poets.length > 2 ? ` · ${poets.filter((poet) => !poet.out).length} of ${poets.length} standing` : "";
  return `Verse ${state.verse} · ${f.counted(state.horns, "horn")} drunk${left}`;
}

export function draw(svg, state, event, match) {
  const ids = Object.keys(state.poets);
  const rows = ids.length > 2 ? Math.ceil(ids.length / BENCH.across) : 0;
  f.paint(
    svg,
    BENCH.top + rows * BENCH.row,
    tavern(),
    state.seated.map((id, seat) => f.at(SEATS[seat], TABLE, drinker(state, id, seat, event, match))),
    cask(state.horns / ids.length),
    f.box("board", -1, TABLE, 402, 12),
    state.seated.map((id, seat) => placeCard(state.poets[id], match.names[id], seat ? 300 : 100)),
    state.lines.length > 0 && bubble(state.lines, SEATS[state.seated.indexOf(state.speaker)], event?.kind === "verse"),
    event && news(event),
    rows > 0 && ids.map((id, place) => onTheBench(state, id, place, ids.length, match)),
  );
}

function tavern() {
  const lantern = (x) => f.at(x, 4, f.path("hoop", "M0 0v26"), f.disc("glow", 0, 38, 24), f.path("spark", "M-5 30H5l2 16H-7z"), f.path("board", "M-7 30 0 24l7 6zM-8 46H8v3H-8z"));
  return [
    f.box("wall", 0, 0, f.WIDTH, TABLE),
    f.path("beams", `M0 4H400M14 0V${TABLE}M386 0V${TABLE}M14 60 66 4M386 60 334 4`),
    f.box("wainscot", 0, TABLE - 34, f.WIDTH, 34),
    f.at(200, 12, f.path("night", "M-26 48V22a26 22 0 0 1 52 0v26z"), f.disc("moon", 10, 16, 7), f.path("frame", "M-26 48V22a26 22 0 0 1 52 0v26zM0 0v48M-26 28h52")),
    [128, 272].map(lantern),
  ];
}

// He faces right, about the middle of his belt, and sways and reddens as his sobriety goes.
function drinker(state, id, seat, event, match) {
  const { sobriety, arrived, horns, out } = state.poets[id];
  const facing = seat ? -1 : 1;
  const mine = event?.knight === id ? event.kind : "";
  const drunk = Math.min(1, sobriety === null ? horns / 8 : (arrived - sobriety) / (arrived + 1));
  const [asleep, won, speaking] = [out === "passed_out", state.winners.includes(id), id === state.speaker && !out];
  const looks = [...match.names[id]].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
  const head = [
    f.disc("skin", 0, 0, 16),
    el("path", { d: "M-17-8q-5 14 0 23 8-3 7-13l5-9z", fill: HAIR[looks % HAIR.length] }),
    el("g", { opacity: 0.12 + drunk * 0.7 }, f.disc("cheek", -5, 5, 4.2), f.disc("cheek", 13, 2, 3.8)),
    f.path("face", asleep ? "M-3-5l4 4m0-4-4 4M7-5l4 4m0-4-4 4" : drunk > 0.45 || out ? "M-3-2h4M7-2h4" : "M-1-4v2M9-4v2"),
    speaking && ["verse_begun", "verse"].includes(event?.kind) ? el("ellipse", { class: "pip", cx: 5, cy: 9, rx: 3.5, ry: 3 }) : f.path("face", out ? "M1 10q4-3 8 0" : "M0 8q5 4 9 0"),
    f.turned(-drunk * 22, f.path("spark", "M-8-17q-8-15-20-11 6 11 17 14z"), f.path("cloth", "M-19-7q0-15 18-14 19 0 21 12z")),
  ];
  const horn = (x, y, angle) => f.at(x, y, f.turned(angle, f.path("splinter", "M-6-13H7Q9 9-11 17-2 4-6-13z"), f.path("trim", "M-6-11H7")), f.disc("skin", 0, 0, 4.5));
  const arm =
    mine === "horn" ? f.at(17, -36, f.arriving("rotate(65deg)", 450, f.path("sleeve", "M0 0 20-4 12-23"), horn(12, -23, -105)))
    : won ? [f.path("sleeve", "M17-36 34-50 38-72"), horn(38, -74, 10)]
    : speaking ? [f.path("sleeve", "M17-36 33-28 47-42"), f.disc("skin", 49, -44, 4.5)]
    : [f.path("sleeve", "M17-36 28-10 42-6"), f.disc("skin", 45, -6, 4.5)];
  const figure = el(
    "g",
    {},
    f.path("cloth", "M-27 30-24-32q1-13 24-13t24 13l3 62z"),
    f.at(0, -20, f.scaled(facing, 1, f.arms(match, f.sideOf(id), 0, 0, 28))),
    f.at(2, -59, head),
    !asleep && arm,
  );
  if (mine && (event.slip || event.saved === false)) {
    moving(figure, [0, -9, 8, -5, 0].map((angle) => ({ transform: `rotate(${angle}deg)` })), 800, mine === "horn" ? 400 : 0);
  }
  const [lean, sunk] = asleep ? [72, 2] : out ? [14, 12] : [-drunk * 13, 0];
  const motion = mine === "out" ? `translateY(${-sunk}px) rotate(${-lean}deg)` : mine === "tagged_in" && "translateX(-120px)";
  // The table hides him from the belt down.
  const aboveTable = el("svg", { x: -100, y: -TABLE, width: 200, height: TABLE, viewBox: `-100 ${-TABLE} 200 ${TABLE}` }, f.scaled(facing, 1, f.at(asleep ? -16 : 0, sunk, f.arriving(motion, 600, f.turned(lean, figure)))));
  return el("g", { class: f.tint(f.sideOf(id)), "data-knight": id, style: `--skin: ${SKIN[looks % SKIN.length]}` }, aboveTable, asleep && f.label("z Z z", facing * 46, -52, { kind: "strong", size: 14 }));
}

// No record says how much the cask holds, so it is never quite dry.
function cask(hornsEach) {
  const level = 34 * 0.78 ** hornsEach;
  return f.at(
    200,
    TABLE,
    f.path("board", "M-19 0q-9-24 0-48h38q9 24 0 48z"),
    f.path("hoop", "M-22-10h44M-22-38h44"),
    f.box("dry", -7, -42, 14, 36, 2),
    f.box("mead", -6, -7 - level, 12, level, 1),
  );
}

function placeCard({ sobriety, arrived, horns, out }, name, x) {
  const step = Math.min(17, 140 / (arrived || 1));
  const tankards = f.times(arrived, (n) =>
    f.at(n * step, 0, n < sobriety && [f.box("mead", 0, -11, 10, 11), f.box("splinter", -0.5, -14, 11, 3.5, 1.7)], f.path("tankard", "M0-12V0h10v-12M10-9.5h3v6h-3")),
  );
  const left = x - (tankards.length * step + 38) / 2;
  return [
    f.label(name, x, 195, { kind: `strong ${out ? "faint" : ""}`, size: 12, within: 190 }),
    sobriety === null
      ? horns > 0 && f.label(f.counted(horns, "horn"), x, 214)
      : [f.at(left, 216, tankards), f.label(`SV ${sobriety}`.replace("-", "−"), left + tankards.length * step + 3, 214, { anchor: "start" })],
  ];
}

// The verse is spoken a couplet at a time, and rests on its last. The whole of it is in the commentary.
function bubble(lines, x, fresh) {
  const font = (size) => `italic ${size}px Georgia, serif`;
  const text = couplets(lines).flatMap((couplet, n, all) => {
    const last = n === all.length - 1;
    if (!last && !fresh) return [];
    const widest = Math.max(...couplet.map((line) => f.widthOf(line, font(VERSE.size))));
    const size = Math.max(VERSE.least, VERSE.size * Math.min(1, (VERSE.width - 4) / widest));
    const rows = couplet.map((line, row) => f.label(line, 200, 48 - couplet.length * 8.5 + row * 17, { kind: "spoken-verse", size, font: font(size), within: VERSE.width }));
    const node = el("g", { opacity: Number(last) }, rows);
    const frames = last ? [{ opacity: 0 }, { opacity: 1 }] : [{ opacity: 0 }, { opacity: 1, offset: 0.06 }, { opacity: 1, offset: 0.96 }, { opacity: 0 }];
    return fresh ? moving(node, frames, last ? 160 : VERSE.eachCouplet, n * VERSE.eachCouplet, "linear") : node;
  });
  const tail = x < 200 ? x + 34 : x - 34;
  const parts = [f.path("bubble", `M18 8H382q8 0 8 8V54q0 8-8 8H${tail + 8}L${(x + tail) / 2} 78 ${tail - 8} 62H18q-8 0-8-8V16q0-8 8-8z`), text];
  return fresh ? f.appearing(0, parts) : parts;
}

function news(event) {
  const say = (words, kind, die) => f.appearing(0, f.ribbon(words, 200, 106, kind), die);
  const rolled = (passed) => event.roll !== null && f.d20(event.roll, 200, 80, passed ? "passed" : "marked");
  switch (event.kind) {
    case "roll_off":
      return say("Roll-off", "", f.rollOff(event, 200, 106));
    case "verse_begun":
      return say(`Verse ${event.number}`);
    case "tagged_in":
      return say(event.forced ? "Goes on alone" : "Tag!");
    case "delivery":
      return say(FAULTS[event.slip] ?? "It stands", "", rolled(!event.slip));
    case "timed":
      return say(`${Math.round(event.seconds)} of ${event.limit} seconds`);
    case "ruling":
      return say(FAULTS[event.ruling] ?? "It stands");
    case "caught":
      return say("Liar!", "loud", rolled(false));
    case "horn":
      return say(event.roll === null ? "Drinks" : event.saved ? "Holds it" : "−1 SV", event.saved === false ? "loud" : "", rolled(event.saved));
    case "out":
      return say(`${FAULTS[event.reason]}: out`, "loud");
    case "last_standing":
      return say("Last standing", "loud");
    case "lie_revealed":
      return say(`Verse ${event.verse} was a lie`);
  }
}

function onTheBench(state, id, place, poets, match) {
  const { sobriety, arrived, out } = state.poets[id];
  const across = Math.min(poets, BENCH.across);
  const width = 392 / across;
  const named = width > 60;
  const side = f.sideOf(id);
  const full = sobriety === null ? 1 : Math.max(0, (sobriety + 1) / (arrived + 1));
  const middle = named ? 14 : width / 2 - 1;
  return el(
    "g",
    { class: f.tint(side), "data-knight": id, transform: `translate(${5 + (place % across) * width} ${BENCH.top + Math.floor(place / across) * BENCH.row})` },
    el("title", {}, match.names[id]),
    f.box(`cell ${state.seated.includes(id) ? "now" : ""}`, 0, 0, width - 2, 32, 3),
    el("g", { class: out && "gone" }, f.at(middle, 13, f.turned(out ? 90 : 0, f.arms(match, side, 0, 0, 20))), named && f.label(match.names[id], 26, 17, { anchor: "start", size: 10, within: width - 31 })),
    !out && f.box("mead", 3, 25, (width - 8) * full, 4, 2),
  );
}
