// How the battle stands, from its taps. It has to agree with `matches/companion/tally.py`.
const TOPICS = {
  scenario_roll: "scenario",
  defends: "defender",
  sits_out: "turnout",
  plays: "turnout",
  knocked_down: "stance",
  stunned: "stance",
  standing: "stance",
};

const subject = (topic, team = "", knight = 0, deed = "") =>
  JSON.stringify([topic, topic === "defender" ? "" : team, knight, topic === "deed" ? deed : ""]);
const subjectOf = (tap) => subject(TOPICS[tap.kind] ?? tap.kind, tap.team, tap.knight, tap.name);

// What has been noted and not undone, the latest last. Taps that repeat one another make one entry.
export function entriesOf(taps) {
  const undone = new Set(taps.flatMap((tap) => tap.taps ?? []));
  const [entries, latest] = [new Set(), new Map()];
  for (const tap of taps.filter(({ id, kind }) => kind !== "undo" && !undone.has(id))) {
    const earlier = latest.get(subjectOf(tap));
    const repeats = earlier && (tap.kind === "out" || ["kind", "name", "value", "winners"].every((key) => `${earlier.tap[key]}` === `${tap[key]}`));
    if (repeats) entries.delete(earlier);
    const news = !repeats || earlier.late || ["by_team", "by_knight"].some((key) => earlier.tap[key] !== tap[key]);
    const entry = { tap, ids: [...(repeats ? earlier.ids : []), tap.id], late: tap.late && news };
    entries.add(entry);
    latest.set(subjectOf(tap), entry);
  }
  return { entries: [...entries], said: (...about) => latest.get(subject(...about)) };
}

export const mayClaim = (award, knight) =>
  (award.earner === "warrior" || (award.earner === "hero" && knight.role === "hero")) && !knight.sitsOut && !(knight.fall && award.lost_if_out);

function knightOf(knight, team, said) {
  const about = (topic) => said(topic, team, knight.number);
  const [oldWound, turnout] = [about("old_wound")?.tap, about("turnout")?.tap.kind];
  const sitsOut = turnout ? turnout === "sits_out" : !knight.fit || oldWound?.value === 1;
  const stance = about("stance")?.tap.kind ?? "standing";
  return { ...knight, oldWound, sitsOut, stance, wounds: about("wounds")?.tap.value ?? knight.W, fall: sitsOut ? null : about("out") };
}

function routOf(side, fielded) {
  const [leader, ...rest] = side.seniority.map((number) => fielded.find((each) => each.number === number)).filter(Boolean);
  const able = leader ? [leader, ...rest.sort((a, b) => b.Ld - a.Ld)] : [];
  const models = fielded.filter(({ weight }) => weight).length;
  const lost = fielded.reduce((sum, { fall, weight }) => sum + (fall ? weight : 0), 0);
  return { models, lost, due: models > 0 && models <= 4 * lost, knight: able.find(({ fall, stance }) => !fall && stance !== "stunned") };
}

function sideOf(side, said) {
  const knights = side.knights.map((knight) => knightOf(knight, side.team, said));
  const [fielded, routed] = [knights.filter(({ sitsOut }) => !sitsOut), said("routed", side.team)];
  const times = (award, knight) => said("deed", side.team, knight?.number, award.name)?.tap.value ?? 0;
  const total = (award) =>
    award.earner === "warband" ? times(award) : knights.reduce((sum, knight) => sum + (mayClaim(award, knight) ? times(award, knight) : 0), 0);
  const out = fielded.filter(({ fall }) => fall).length;
  return { ...side, knights, fielded, out, routed, beaten: Boolean(routed) || out === fielded.length, rout: routOf(side, fielded), times, total };
}

export function tallyOf(battle, taps) {
  const { entries, said } = entriesOf(taps);
  const choice = said("scenario")?.tap;
  const name = choice ? (choice.name ?? battle.table[choice.value] ?? "") : battle.organisers_scenario;
  const scenario = battle.scenarios.find((each) => each.name === name) ?? battle.scenarios.find(({ also }) => also.includes(name));
  const sides = battle.sides.map((side) => sideOf(side, said));
  const sideCalled = (team) => sides.find((side) => side.team === team);
  const defender = scenario?.attacker === "nobody" ? null : (sideCalled(said("defender")?.tap.team) ?? sideCalled(scenario?.defender));
  const turn = said("turn")?.tap.value ?? 0;
  const fighting = turn > 0 || sides.some(({ out }) => out);
  return { entries, choice, name: scenario?.name ?? name, scenario, defender, sides, sideCalled, turn, fighting, end: said("end") };
}
