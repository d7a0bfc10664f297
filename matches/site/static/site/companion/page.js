// The table companion. Every tap goes into the log, and the page is drawn from the log alone.
import { button, html, shown } from "../play/html.js";
import { scenarioPanel, turnoutPanel, unrolled } from "./before.js";
import { answer, ask, row, stepper } from "./controls.js";
import { askWhoWon, knightPanel, mustTest, routLine, undo, warbandPanel } from "./fighting.js";
import { keepPage } from "./keeping.js";
import { Log } from "./log.js";
import { tallyOf } from "./tally.js";
import { tell } from "./wording.js";

const ENDINGS = {
  reported: "This battle has been reported. What follows is on your desk.",
  abandoned: "This battle was abandoned, and its tally counts for nothing.",
  over: "This battle is no longer to be played: its fixture has been settled or called off, or a side has left.",
};
const LAST_TURN = 99;

const root = document.querySelector(".companion");
const battle = JSON.parse(document.getElementById("battle").textContent);
const log = new Log(battle, draw);
const note = (says) => log.add(says);
const link = (words, href) => html("a", { className: "button", href }, words);

let team = (battle.sides.find(({ own }) => own) ?? battle.sides[0]).team;
// `kept` is undefined until it is known, and `leaving` is set while an ended battle waits for a signal.
let kept, leaving, briefed, drawn;

// Whoever was on a button stays on the one that takes its place.
function fill(id, ...children) {
  const place = document.getElementById(id);
  if (!place) return;
  const buttons = () => [...place.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  place.replaceChildren(...shown(children));
  buttons()[focused]?.focus({ preventScroll: true });
}

function showSide(chosen) {
  team = chosen;
  draw();
  document.getElementById(`side-${team}`).scrollIntoView();
}

function tabs(tally) {
  const tab = (side) => {
    const state = side.routed ? "routed" : mustTest(tally, side) ? html("b", {}, "rout test") : `${side.out} out`;
    return html("button", { type: "button", "aria-pressed": side.team === team, onclick: () => showSide(side.team) }, html("span", {}, side.name), html("small", {}, state));
  };
  return [html("div", { className: "warbands" }, tally.sides.map(tab)), row(stepper("Turn", tally.turn, LAST_TURN, (value) => note({ kind: "turn", value })), endButton(tally))];
}

function endButton(tally) {
  const end = (winners) => {
    leaving = true;
    note({ kind: "end", winners });
    scrollTo(0, 0);
  };
  const decided = tally.sides.filter(({ beaten }) => !beaten).length < 2;
  return button("End the battle", () => askWhoWon(tally, end), decided ? "main" : "");
}

function notices(tally) {
  const notice = (...parts) => html("div", { className: "notice" }, parts);
  const refusals = log.refused.map(({ tap, why }) => notice(html("p", {}, `Not noted: ${tell(tap, tally)}. ${why}`)));
  if (log.status !== "under_way") {
    const late = tally.entries.filter((entry) => entry.late && !["end", "turn"].includes(entry.tap.kind));
    const undone = log.taps.filter((tap) => !tap.late && log.taps.some((each) => each.late && each.taps?.includes(tap.id)));
    const lines = [...late.map(({ tap }) => tell(tap, tally)), ...undone.map((tap) => `Undone: ${tell(tap, tally)}`)];
    const missed = log.status === "reported" && lines.length > 0 && [html("p", {}, "These taps came too late. If they matter, correct the report:"), html("ul", {}, lines.map((line) => html("li", {}, line)))];
    return [notice(html("p", {}, ENDINGS[log.status]), missed, row(link("Go to your desk", root.dataset.desk))), refusals];
  }
  const report = log.waiting.size ? html("p", {}, "The report opens once this phone has sent its taps.") : link("Open the report", battle.report_url);
  return [
    tally.end && notice(html("p", {}, `${tell(tally.end.tap, tally)}.`), row(report, undo(tally.end, note, "Fight on"))),
    log.stamp !== battle.stamp && notice(row(html("p", {}, "A roster or a scenario has changed."), button("Reload", () => location.reload()))),
    refusals,
  ];
}

function signal() {
  const count = log.waiting.size;
  const waiting = count ? `${count} ${count === 1 ? "tap waits" : "taps wait"} on this phone.` : "Every tap is sent.";
  const trouble = log.trouble === "signal" ? "No signal." : log.trouble;
  const reloading = !log.stored ? "Do not close this page: the browser stores nothing." : kept ? "It works without a signal." : kept === false && "Reload only with a signal.";
  return [trouble, waiting, !trouble || !kept ? reloading : ""].filter(Boolean).join(" ");
}

function abandon() {
  const act = async () => {
    const refusal = await log.abandon();
    if (refusal) ask("It was not abandoned", html("p", {}, refusal));
    else scrollTo(0, 0);
  };
  ask("Abandon the battle?", html("p", {}, "Its tally is lost for every side, and the game is still to be played."), row(answer("Abandon it", act, "main")));
}

function drawTally(tally) {
  const entry = (each) => row(html("p", {}, tell(each.tap, tally)), undo(each, note));
  const begin = () => {
    note({ kind: "turn", value: 1 });
    showSide(team);
  };
  fill("notices", notices(tally));
  fill("briefing", tally.fighting && tally.name ? `${tally.name}: how to win, and who sits out` : "Before the battle");
  fill("scenario", scenarioPanel(battle, tally, note));
  fill("begin", !tally.fighting && row(button("Begin turn 1", begin, tally.name && !unrolled(tally) ? "main" : "")));
  fill("sides", tabs(tally));
  for (const side of tally.sides) {
    document.getElementById(`side-${side.team}`).hidden = side.team !== team;
    fill(`turnout-${side.team}`, turnoutPanel(side, note));
    fill(`warband-${side.team}`, warbandPanel(tally, side, note));
    for (const knight of side.knights) fill(`knight-${side.team}/${knight.number}`, knightPanel(tally, side, knight, note));
  }
  fill("history", tally.entries.length > 0 && [html("h2", {}, "So far"), tally.entries.map(entry).reverse()]);
  fill("closing", row(button("Abandon the battle", abandon, "quiet")));
  fill("rout", tally.sides.filter((side) => side.team === team).map((side) => routLine(tally, side, note)));
  fill("latest", tally.entries.slice(-1).map(entry));
  // It folds away as the fight begins, and is then the reader's to open.
  if (briefed !== tally.fighting) document.getElementById("before").open = !tally.fighting || unrolled(tally);
  briefed = tally.fighting;
  root.classList.toggle("over", log.status !== "under_way");
}

function draw() {
  document.getElementById("signal").textContent = signal();
  // A check that brings nothing new must not take a button from under a finger.
  const state = JSON.stringify([log.taps, log.waiting.size > 0, log.refused.length, log.status, log.stamp, team]);
  if (state === drawn) return;
  drawn = state;
  const tally = tallyOf(battle, log.taps);
  drawTally(tally);
  leaving &&= Boolean(tally.end) && log.status === "under_way";
  if (leaving && !log.waiting.size) {
    leaving = false;
    location.assign(battle.report_url);
  }
}

draw();
log.watch();
keepPage(root.dataset.worker).then((done) => {
  kept = done;
  draw();
});
