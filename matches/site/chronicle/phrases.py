"""The chronicler's ways of saying each thing. None claims more than its kind of fact does.

Square brackets become a link to the fixture. Everything is in the past tense and without pronouns, so
that it fits any name.
"""

PHRASES: dict[str, tuple[str, ...]] = {
    # How a round opens, unless it is of one game, which has `openings` of its own.
    "other_game": ("The teams met for {games}.",),
    "no_games": ("No game was played, but the city was not quiet.",),
    "venue": ("The venue was {venue}.", "The teams were summoned to {venue}."),
    "scenario": ("The scenario was {scenario}.",),
    "venue_and_scenario": ("The venue was {venue}, and the scenario {scenario}.",),
    # Results. A score begins with its own space, since there may be none.
    "win": (
        "{winner} [beat] {loser}{score}.",
        "{winner} [got the better of] {loser}{score}.",
        "The day [went against] {loser}, beaten{score} by {winner}.",
        "{winner} [saw off] {loser}{score}.",
        "{winner} [took the honours] from {loser}{score}.",
        "{winner} [proved too much for] {loser}{score}.",
    ),
    "rout": (
        "{winner} [made short work of] {loser}{score}.",
        "{winner} [trampled] {loser}{score}.",
        "There was [no mercy] for {loser}, beaten{score} by {winner}.",
        "{winner} [swept aside] {loser}{score}.",
    ),
    "close": (
        "{winner} [edged out] {loser}{score}.",
        "It was [a near thing], but {winner} beat {loser}{score}.",
        "{winner} [scraped past] {loser}{score}.",
    ),
    "against_the_score": (
        "{winner} [won the day] against {loser}, though the score stood at{score}.",
        "The tally read{score}, yet {winner} [had the victory] over {loser}.",
    ),
    "upset_by_place": (
        "{winner} began the round {low} and {loser} {high}, but [the underdogs won]{score}.",
        "The table looked foolish when {loser}, lying {high}, [lost]{score} to {winner}, lying {low}.",
        "From {low} place, {winner} [humbled] {high}-placed {loser}{score}.",
    ),
    "upset_by_rating": (
        "The ratings favoured {loser} by {high} to {low}, but {winner} [won]{score}.",
        "A rating of {high} did not save {loser}, [beaten]{score} by {winner}, rated {low}.",
    ),
    "draw": (
        "{teams} [could not be parted]{score}.",
        "{teams} [shared the honours]{score}.",
        "It [ended level] between {teams}{score}.",
    ),
    "melee": (
        "{winner} [came out on top] in a field of {count}.",
        "Of the {count} who [met at once], the victory went to {winner}.",
    ),
    "allies": (
        "{winner} [shared a victory] over {loser}.",
        "{winner} [won together], at the cost of {loser}.",
    ),
    "no_victor": ("A [meeting of {count} teams] ended with no victor.",),
    "grudge": ("There was a blood feud in that one.", "That one was a grudge match."),
    "settlement": ("That was a settlement match, and no points hung on it.",),
    "final": (
        "{winner} [won the final] against {loser}{score}.",
        "{winner} [took the final] from {loser}{score}.",
    ),
    "knocked_out": (
        "{winner} [put out] {loser}{score}.",
        "The road ended for {loser}, [beaten]{score} by {winner}.",
        "{winner} [went through] at the expense of {loser}{score}.",
    ),
    "walkover": (
        "{absent} [conceded], and {winner} took the walkover.",
        "{winner} won without a blow, for {absent} [forfeited].",
    ),
    "conceded": ("{absent} [conceded] a place in that game.",),
    "nobody_came": (
        "{absent} [each forfeited], and nobody won.",
        "The field [stood empty]: {absent} forfeited.",
    ),
    "called_off": ("The [meeting] of {teams} was called off.",),
    "sent_on": ("The organiser sent {team} on.",),
    "none_sent_on": ("The organiser sent neither on.",),
    "undecided": ("Who goes on is for the organiser to say.",),
    "more_games": ("The clerk has [{games} besides] in the rolls.",),
    "bye": ("{teams} had a bye.", "{teams} rested, with a bye."),
    "many_byes": ("There were byes for {count} teams.",),
    "to_come": (
        "That leaves [{games}] to be settled.",
        "The round is not over, with [{games}] still to settle.",
    ),
    # The table.
    "first_leader": (
        "{team} took the early lead{margin}.",
        "The first name at the head of the table was {team}{margin}.",
    ),
    "new_leader": (
        "{team} took the head of the table from {former}{margin}.",
        "The lead changed hands: {former} gave way to {team}{margin}.",
        "{former} lost first place, and {team} now held it{margin}.",
    ),
    "sole_leader": ("{team} now stood alone at the head of the table{margin}.",),
    "same_leader": (
        "{team} stayed at the head of the table{margin}.",
        "Nobody could shift {team} from first place{margin}.",
        "First place remained with {team}{margin}.",
    ),
    "shared_lead": ("{teams} shared the lead.", "Nothing separated {teams} at the top."),
    "climb": ("{team} climbed from {was} to {now}.", "No one rose further than {team}, from {was} to {now}."),
    "fall": ("{team} slid from {was} to {now}.", "{team} tumbled from {was} to {now}."),
    "winning_run": ("That made {count} wins in a row for {team}.", "{team} had now won {count} on end."),
    "losing_run": ("For {team} it was {count} defeats in a row.", "{team} had now lost {count} on end."),
    "deeds": (
        "Some names were spoken afterwards.",
        "The ballad-sellers had their material.",
        "There were deeds to boast of.",
    ),
    # Blood.
    "killed": (
        "{knight} was [killed] by {by}.",
        "{knight} [died] at the hand of {by}.",
        "The gravediggers were sent for when {by} [slew] {knight}.",
    ),
    "died": (
        "{knight} [died], and no killer was named.",
        "A grave was dug for {knight}, whose [death] was laid at no one's door.",
    ),
    "more_deaths": ("The graveyard took {count} more.",),
    "retired": ("{knight} had to retire with [a wound past mending]{by}.",),
    "maimed": (
        "{knight} [came away] with {wound}{by}.",
        "{knight} was [left with] {wound}{by}.",
        "For {knight} the round [ended] with {wound}{by}.",
    ),
    "captured": ("{knight} was [taken captive].",),
    "more_wounds": ("The surgeons had {count} more to see to.",),
    # Feuds. Here the brackets link to the feud.
    "feud_begun": (
        "So began a [blood feud] between {teams}.",
        "There was now [blood] between {teams}, and a feud to go with it.",
        "{teams} were [at feud] from that day.",
    ),
    "feud_deepened": (
        "The [feud] between {teams} had fresh blood to feed on.",
        "The [feud] of {teams} grew deeper.",
    ),
    "more_feuds": ("Blood was spilt in {feuds} besides.",),
    "blood_price": ("{payer} paid {payee} a blood price of {gold} gold{outcome}.",),
    "peace_by_settlement": ("{teams} had it out in a settlement match{outcome}.",),
    "peace_by_organiser": ("The organiser stepped between {teams}{outcome}.",),
    "feud_ended": (", and the [feud] was over", ", which ended the [feud]"),
    "feud_lives": (", though a later killing kept the [feud] alive",),
    "more_peaces": ("Terms were made in {feuds} besides.",),
}

# The results of the Serious Injury chart that can leave a mark for good.
WOUNDS = {
    "leg_wound": "a lasting limp",
    "arm_wound": "only one arm",
    "madness": "a cracked mind",
    "smashed_leg": "a smashed leg",
    "chest_wound": "a chest wound",
    "blinded": "one eye the fewer",
    "old_battle_wound": "a wound that will never quite close",
    "nervous_condition": "shattered nerves",
    "hand_injury": "a ruined hand",
    "horrible_scars": "horrible scars",
}
