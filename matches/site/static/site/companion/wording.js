// Taps in words.
import { listed } from "../play/html.js";

export function culpritOf(tap, tally) {
  const side = tally.sideCalled(tap.by_team);
  if (!side) return "mishap";
  return `${side.fielded.find(({ number }) => number === tap.by_knight)?.label ?? "someone"} of ${side.name}`;
}

export const rolled = (tap) => (tap.value ? `${tap.by_server ? "the server rolled" : "your dice showed"} ${tap.value}` : "the server rolls once there is a signal");

export function tell(tap, tally) {
  const side = tally.sideCalled(tap.team);
  const team = side?.name ?? tap.team;
  const knight = side?.knights.find(({ number }) => number === tap.knight)?.label ?? `Warrior #${tap.knight} of ${team}`;
  const winners = (tap.winners ?? []).map((each) => tally.sideCalled(each)?.name ?? each);
  return {
    scenario: `Scenario: ${tap.name}`,
    scenario_roll: `Scenario: ${rolled(tap)}`,
    defends: `The defender is ${team}`,
    old_wound: `${knight}, Old Battle Wound: ${rolled(tap)}`,
    sits_out: `${knight} sits out`,
    plays: `${knight} plays`,
    turn: `Turn ${tap.value}`,
    out: `${knight} out, by ${culpritOf(tap, tally)}`,
    knocked_down: `${knight} knocked down`,
    stunned: `${knight} stunned`,
    standing: `${knight} standing`,
    wounds: `${knight}: wounds left ${tap.value}`,
    deed: `${tap.knight ? knight : team}: ${tap.name} × ${tap.value}`,
    routed: `${team} routed`,
    end: winners.length ? `Ended: won by ${listed(winners)}` : "Ended in a draw",
    undo: "An undoing",
  }[tap.kind];
}
