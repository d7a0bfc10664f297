// During the battle: a warrior's buttons, a warband's counters, its rout, and the end.
import { button, html } from "../play/html.js";
import { answer, ask, row, stepper, toggle } from "./controls.js";
import { mayClaim } from "./tally.js";
import { culpritOf } from "./wording.js";

export const undo = (entry, note, words = "Undo") => button(words, () => note({ kind: "undo", taps: entry.ids }), "quiet");

// Those who have fallen are offered too, since a tally is often brought up to date afterwards.
function askWhoDidIt(tally, side, knight, note) {
  const fell = (by) => () => note({ kind: "out", team: side.team, knight: knight.number, ...by });
  const enemies = tally.sides.filter((each) => each !== side).map(({ team, name, fielded }) => {
    const hands = fielded.map(({ label, number, fall }) => answer(label, fell({ by_team: team, by_knight: number }), fall ? "quiet" : ""));
    return html("div", { role: "group", "aria-label": name }, html("h3", {}, name), row(hands, answer("Someone", fell({ by_team: team }), "quiet")));
  });
  ask(`Who put ${knight.label} out?`, enemies, html("h3", {}, "Nobody"), row(answer("A mishap", fell({}))));
}

function counter(side, knight, award, note) {
  const times = side.times(award, knight);
  const set = (value) => note({ kind: "deed", team: side.team, knight: knight?.number, name: award.name, value });
  const most = Math.min(award.once_each ? 1 : award.most, times + award.most - side.total(award));
  if (award.most > 1 && !award.once_each) return stepper(award.name, times, most, set);
  return row(Object.assign(toggle(award.name, times > 0, () => set(times ? 0 : 1)), { disabled: !times && most < 1 }));
}

export function knightPanel(tally, side, knight, note) {
  const who = { team: side.team, knight: knight.number };
  if (knight.sitsOut) return row(html("p", { className: "absent" }, "He sits out."), button("He plays", () => note({ kind: "plays", ...who }), "quiet"));
  const deeds = (tally.scenario?.awards ?? []).filter((award) => mayClaim(award, knight)).map((award) => counter(side, knight, award, note));
  if (knight.fall) return [row(html("p", { className: "absent warning" }, `Out, by ${culpritOf(knight.fall.tap, tally)}.`), undo(knight.fall, note)), deeds];
  const stance = (kind, words) => toggle(words, knight.stance === kind, () => note({ kind: knight.stance === kind ? "standing" : kind, ...who }));
  return [
    row(button("Out of action", () => askWhoDidIt(tally, side, knight, note), "main"), stance("knocked_down", "Knocked down"), stance("stunned", "Stunned")),
    knight.W > 1 && stepper("Wounds", knight.wounds, knight.W, (value) => note({ kind: "wounds", ...who, value })),
    deeds,
  ];
}

export function warbandPanel(tally, side, note) {
  const awards = tally.scenario?.awards ?? [];
  const held = awards.filter((award) => award.earner !== "warband" && side.total(award)).map((award) => ` ${award.name}: ${side.total(award)}.`);
  return [
    html("p", { className: "detail" }, `${side.name}: ${side.rout.lost} of ${side.rout.models} lost.`, held),
    awards.filter(({ earner }) => earner === "warband").map((award) => counter(side, null, award, note)),
  ];
}

export const mustTest = ({ scenario }, side) => side.rout.due && !side.beaten && (scenario?.rout_tests ?? true);

export function routLine(tally, side, note) {
  if (side.routed) return row(html("p", {}, `${side.name} routed.`), undo(side.routed, note, "Undo the rout"));
  if (!side.rout.due || side.beaten) return null;
  const { knight } = side.rout;
  const test = knight ? `rout test each turn, on Ld ${knight.Ld} (${knight.label})` : "a rout test is due, and nobody can lead";
  const words = `${side.name}: ${mustTest(tally, side) ? test : "may rout by choice"}.`;
  return html("div", { className: "row warning", role: "group", "aria-label": `Rout of ${side.name}` }, html("p", {}, words), button("It routs", () => note({ kind: "routed", team: side.team })));
}

export function askWhoWon(tally, end) {
  const left = tally.sides.filter(({ beaten }) => !beaten);
  const likely = tally.end?.tap.winners ?? (left.length === 1 ? [left[0].team] : []);
  const ticks = tally.sides.map(({ team }) => html("input", { type: "checkbox", value: team, checked: likely.includes(team) }));
  const winners = () => ticks.filter(({ checked }) => checked).map(({ value }) => value);
  ask(
    "Who won?",
    tally.sides.map(({ name }, at) => html("label", {}, ticks[at], name)),
    html("p", { className: "detail" }, "Allies may share a win. With no tick, those who have not routed draw."),
    row(answer("End it, and report", () => end(winners()), "main")),
  );
}
