"""What may be chosen before play."""

from wartable.engine.rules import Switch
from wartable.games.ww3.sides import NAMES

OFF_ON = False, True
PICK_UP, OPEN = ("pick-up",), ("crossroads", "pick-up")
OPTIONAL, TABLE, RULINGS = "Optional rules", "Table and orders", "Rulings"
OPTIONS = {
    "points": Switch("Points", "What each army may cost.", (500,), PICK_UP, span=(25, 20_000)),
    "rounds": Switch("Rounds", "The rulebook sets no limit.", (20,), PICK_UP, span=(1, 99)),
    "defender": Switch(
        "Defender",
        "In an attack and defence battle this side may buy field works.",
        ("none", *NAMES),
        PICK_UP,
        group=OPTIONAL,
    ),
    "traits": Switch(
        "Group traits",
        "Lists may make a group mobile, cautious, radioless or jungle trained.",
        OFF_ON,
        PICK_UP,
        group=OPTIONAL,
    ),
    "smoke": Switch("Smoke", "Artillery and mortars may lay smoke.", OFF_ON, OPEN, group=OPTIONAL),
    "illumination": Switch("Illumination", "Artillery and mortars may light the night.", OFF_ON, OPEN, group=OPTIONAL),
    "time_of_day": Switch(
        "Time of day", "The season and the hour are diced, and it may be dark.", OFF_ON, OPEN, group=OPTIONAL
    ),
    "weather": Switch("Weather", "The weather is diced, and may be adverse.", OFF_ON, OPEN, group=OPTIONAL),
    "river": Switch("River", "A river crosses the table.", OFF_ON, PICK_UP, group=TABLE),
    "jungle": Switch("Jungle", "In the tropical zone, forests are jungle.", OFF_ON, PICK_UP, group=TABLE),
    "terrain": Switch(
        "Terrain",
        "A newly diced table may be edited by the winner of a roll-off, or by the side named.",
        ("scenario", "roll-off", *NAMES),
        group=TABLE,
        default_means={"pick-up": "roll-off"},
    ),
    "orders": Switch(
        "Standing orders",
        "Stands begin by returning fire and falling back by themselves, or by asking you every time.",
        ("automatic", "ask"),
        group=TABLE,
    ),
    "as_printed": Switch(
        "As printed",
        "Sets the other three rulings to the rulebook's letter.",
        OFF_ON,
        group=RULINGS,
        sets={"grade_a_dice": "two dice", "tactical_points": "per command point", "losses_in_morale": False},
    ),
    "grade_a_dice": Switch(
        "Grade A's command dice",
        "As printed, grades A and B roll alike.",
        ("two dice", "best two of three"),
        group=RULINGS,
    ),
    "tactical_points": Switch(
        "Tactical points",
        "One caption in the rulebook renews them with each command point.",
        ("per turn", "per command point"),
        group=RULINGS,
    ),
    "losses_in_morale": Switch(
        "Losses count for morale",
        "A destroyed stand counts as repulsed. As printed it does not.",
        (True, False),
        group=RULINGS,
    ),
}
