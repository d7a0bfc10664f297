// Before the battle: the scenario, who defends, and who sits out. Each takes the tally, and `note` for a tap.
import { button, html, listed } from "../play/html.js";
import { answer, ask, faces, row, toggle } from "./controls.js";
import { rolled } from "./wording.js";

function chooseScenario(battle, note) {
  const offered = battle.scenarios.filter(({ suits }) => suits);
  ask("Which scenario?", row(offered.map(({ name }) => answer(name, () => note({ kind: "scenario", name })))));
}

function waysToScenario(battle, note, make) {
  const typeDice = () => ask("What do your two dice come to?", faces(2, 12, (value) => note({ kind: "scenario_roll", value })));
  return row(
    make("Roll for me", () => note({ kind: "scenario_roll" })),
    make("Use my dice", typeDice),
    make("Agree on one", () => chooseScenario(battle, note)),
  );
}

function roles({ scenario, defender, sides }, note) {
  if (scenario.attacker === "nobody") return html("p", {}, `${scenario.roles}.`);
  const attackers = listed(sides.filter((side) => side !== defender).map(({ name }) => name));
  const words = defender ? `Attacking: ${attackers}. Defending: ${defender.name}.` : scenario.attacker === "chosen" ? "" : "It is a tie, so roll off.";
  return [
    html("p", {}, `${scenario.roles}. `, html("b", {}, words)),
    row(sides.map(({ team, name }) => toggle(`Defender: ${name}`, team === defender?.team, () => note({ kind: "defends", team })))),
  ];
}

export function scenarioPanel(battle, tally, note) {
  const { choice, name, scenario } = tally;
  const lowest = listed(battle.lowest_rated.map((team) => tally.sideCalled(team).name));
  const chooser = battle.lowest_rated.length > 1 ? `${lowest} have the lowest rating, and roll off to choose.` : `The lowest rating is that of ${lowest}.`;
  const change = button("Play another", () => ask("Another scenario", waysToScenario(battle, note, answer)), "quiet");
  if (!name && choice?.value) {
    return [html("p", {}, `On ${choice.value} the lowest rating chooses. ${chooser}`), row(button("Choose the scenario", () => chooseScenario(battle, note), "main"))];
  }
  if (!name) return [html("p", {}, choice ? `For the scenario, ${rolled(choice)}.` : "Roll for the scenario, or agree on one."), waysToScenario(battle, note, button)];
  const how = !choice ? "set by the organiser" : choice.kind === "scenario" ? "chosen" : rolled(choice);
  const earner = { winner: ", for the winner", hero: ", for a hero" };
  return [
    html("h3", {}, name, " ", html("small", {}, how)),
    scenario && [
      html("p", {}, scenario.text),
      scenario.awards.map((award) => award.worth && html("p", { className: "rule" }, html("b", {}, `${award.name}${earner[award.earner] ?? ""}: `), `${award.worth}.`)),
      roles(tally, note),
      scenario.attacker === "chosen" && html("p", {}, chooser),
    ],
    row(change),
  ];
}

function oldWound({ team }, { number: knight, label, oldWound: tap }, note) {
  const roll = (value) => note({ kind: "old_wound", team, knight, value });
  const words = tap ? `${label}, Old Battle Wound: ${rolled(tap)}.` : `${label} has an Old Battle Wound, and sits out on a 1.`;
  const dice = () => ask(`What does the die show for ${label}?`, faces(1, 6, roll));
  const ways = !tap?.value && row(!tap && button("Roll for me", () => roll()), button("Use my dice", dice));
  return html("div", { role: "group", "aria-label": `Old Battle Wound of ${label}` }, html("p", {}, words), ways);
}

export function turnoutPanel(side, note) {
  const why = ({ label, fit, oldWound }) => label + (!fit ? " (has a game to miss)" : oldWound?.value === 1 ? " (Old Battle Wound)" : "");
  const absent = side.knights.filter(({ sitsOut }) => sitsOut).map(why);
  const leaveOut = () =>
    ask("Who sits out?", row(side.fielded.map(({ label, number }) => answer(label, () => note({ kind: "sits_out", team: side.team, knight: number })))));
  return [
    side.knights.filter(({ has_old_wound, fit }) => has_old_wound && fit).map((knight) => oldWound(side, knight, note)),
    row(html("p", {}, absent.length ? `Sitting out: ${listed(absent)}.` : "Nobody sits out."), button("Leave one out", leaveOut, "quiet")),
  ];
}

export const unrolled = ({ sides }) => sides.some(({ fielded }) => fielded.some(({ has_old_wound, fit, oldWound }) => has_old_wound && fit && !oldWound?.value));
