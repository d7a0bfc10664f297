"""The warbands of the demo's campaign, bought from the built-in lists."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.ledger.snapshots import new_knight
from league.models import Knight, Season, Team, User
from league.rosters.approval import approve_roster
from rules.catalogue.hiring import priced, recruit


@dataclass(frozen=True)
class Row:
    name: str
    type: str
    bought: tuple[str, ...] = ()
    count: int = 1
    spells: tuple[str, ...] = ()


@dataclass(frozen=True)
class DemoWarband:
    name: str
    warband: str
    rows: Sequence[Row]


COACHED = DemoWarband(
    "The Gutter Saints",
    "reiklanders",
    [
        Row("Captain Odila Rushlight", "Mercenary Captain", ("Sword", "Pistol", "Light Armour", "Helmet")),
        Row("Tancred Halfpenny", "Champion", ("Sword", "Buckler")),
        Row("Big Gunda", "Champion", ("Double-handed Weapon",)),
        Row("Wendel Mudlark", "Youngblood", ("Axe",)),
        Row("Liesl Eelpie", "Youngblood", ("Spear",)),
        Row("The Roof Watch", "Marksman", ("Long Bow",), 3),
        Row("The Doormen", "Warrior", ("Mace", "Shield"), 3),
    ],
)
RIVALS = (
    DemoWarband(
        "The Late Arrivals",
        "undead",
        [
            Row("Countess Ottilie Sallow", "Vampire", ("Sword", "Light Armour")),
            Row("Doctor Wormwood", "Necromancer", ("Mace",), spells=("Re-Animation",)),
            Row("Stoop", "Dreg", ("Axe",)),
            Row("Mumble", "Dreg", ("Spear",)),
            Row("Old Tallow", "Dreg", ("Bow",)),
            Row("The Former Tenants", "Zombie", count=5),
            Row("The Dinner Guests", "Ghoul", count=2),
            Row("Biscuit", "Dire Wolf"),
        ],
    ),
    DemoWarband(
        "The Drainpipe Knives",
        "skaven",
        [
            Row("Skritch Nine-Exits", "Assassin Adept", ("Weeping Blades", "Sling")),
            Row("Mizzik Candle-Eater", "Eshin Sorcerer", ("Sword",), spells=("Gnawdoom",)),
            Row("Krit Soot-Tail", "Black Skaven", ("Halberd",)),
            Row("Vesk the Unblamed", "Black Skaven", ("Sword", "Sling")),
            Row("Tikk", "Night Runner", ("Club", "Sling")),
            Row("The Volunteers", "Verminkin", ("Club", "Sling"), 5),
            Row("The Cousins", "Giant Rat", count=4),
        ],
    ),
    DemoWarband(
        "The Stern Reminder",
        "sisters-of-sigmar",
        [
            Row(
                "Mother Walpurga",
                "Sigmarite Matriarch",
                ("Sigmarite Warhammer", "Light Armour", "Helmet"),
                spells=("Soulfire",),
            ),
            Row("Sister Radegund", "Sister Superior", ("Steel Whip", "Hammer")),
            Row("Sister Mechtild", "Sister Superior", ("Sigmarite Warhammer",)),
            Row("Blind Theda", "Augur", ("Hammer", "Sling")),
            Row("The Bell Ringers", "Sigmarite Sister", ("Hammer", "Sling"), 4),
            Row("The Scullery Choir", "Novice", ("Mace", "Sling"), 5),
        ],
    ),
)


def enrol_demo_warband(*, season: Season, demo: DemoWarband, coach: User | None = None) -> Team:
    """Without a coach it is an NPC team. Approval refuses one that breaks its list."""
    team = Team(season=season, name=demo.name, warband=demo.warband, coach=coach, npc=coach is None)
    army = team.army_list
    team.kind = army.warband.name
    team.save()
    knights = []
    for row in demo.rows:
        hired = recruit(army, army.warband.warriors[row.type], row.name)
        armed = replace(hired, equipment=hired.equipment + row.bought, skills=hired.skills + row.spells)
        knight = new_knight(team, priced(army, armed))
        knight.number, knight.count = None, row.count
        knights.append(knight)
    Knight.objects.bulk_create(knights)
    return approve_roster(team=team, by=None)
