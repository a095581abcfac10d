"""What a ground combat asks for, in the standard game and in the advanced."""

from wartable.engine.odds.forms import (
    STRONGEST,
    OddsForm,
    OddsInput,
    choice,
    entries,
    flag,
    grouped,
    named,
    number,
    seldom,
)
from wartable.games.taiwan.kit.tables import AIR_COLUMNS, LEVELS, Tables
from wartable.games.taiwan.kit.terrain import Gait
from wartable.games.taiwan.sides import SIDE_OF
from wartable.games.taiwan.state import DESTROYED

LAND_AREA = "land_area"
MOST_UNITS = 24
MOST_SUPPORT = 20
TYPES: dict[str, tuple[str, Gait]] = {
    "infantry": ("Leg infantry", "leg"),
    "light": ("Light infantry", "light"),
    "mountain": ("Mountain infantry", "mountain_inf"),
    "motorized": ("Motorized", "motorized"),
    "mechanized": ("Mechanized", "mechanized"),
    "armor": ("Armor", "mechanized"),
}
FEATURES = {
    "city": "S9.4-b",
    "town": "S9.6-e",
    "fortification": "S9.4-b",
    "port": "S9.6-e",
    "airbase": "S9.6-e",
    "airfield": "S9.6-e",
    "factory": "2.5-a",
}
AIR_LEVELS = {  # the attacker's
    f"{'attacker' if level > 0 else 'defender'}_{LEVELS[abs(level)]}" if level else LEVELS[0]: level
    for level in AIR_COLUMNS
}
EXAMPLES = {
    False: "attacker=6,armor attacker=4 attacker_efficiency=6 defender=4 terrain=rough town attacker_air=2",
    True: "attacker=8,mechanized attacker_hq=3 attacker_support=4 defender=5,isolated terrain=flat city",
}


def form(tables: Tables, advanced: bool) -> OddsForm:
    inputs = [
        *grouped("Attack", _attackers(advanced), _efficiency("attacker"), *_manner(advanced), *_company("attacker")),
        *grouped("Defence", _defenders(advanced), _efficiency("defender"), *_company("defender")),
        *grouped("Ground", *_ground(tables)),
        *grouped("Support", *(_advanced_support(tables) if advanced else _standard_support(tables))),
    ]
    id = "advanced" if advanced else "standard"
    return OddsForm(id, named(id), f"A ground combat of the {id} game.", "S9.1-c", inputs, EXAMPLES[advanced])


def _condition(advanced: bool) -> list[OddsInput]:
    isolated = flag("isolated", "Isolated", "S19.5-a")
    damage = number("damage", "Strike damage", "S27.1-a", 0, 0, DESTROYED - 1)
    return [flag("unsupplied", "Out of supply", "S19.5-a"), *[isolated, damage] * advanced]


def _attackers(advanced: bool) -> OddsInput:
    return entries(
        "attacker",
        "Attacker",
        "S9.1-a",
        1,
        MOST_UNITS,
        number("strength", "Attack", "S9.2-a", 6, 1, STRONGEST),
        choice("type", "Type", "S9.2-b", {id: label for id, (label, _) in TYPES.items()}),
        flag("river", "Across a river", "S9.2-d"),
        *seldom(*_condition(advanced)),
        help="The first one leads.",
    )


def _defenders(advanced: bool) -> OddsInput:
    types = {id: label for id, (label, _) in TYPES.items()} | ({"hq": "HQ"} if advanced else {})
    return entries(
        "defender",
        "Defender",
        "S9.1-a",
        1,
        MOST_UNITS,
        number("strength", "Defence", "S9.2-a", 4, 1, STRONGEST),
        choice("type", "Type", "S9.2-e", types),
        number("steps", "Steps", "S9.7-c", 2, 1, 2),
        *seldom(
            *_condition(advanced),
            flag("disrupted", "Disrupted by its drop", "S8.5.2-c"),
            flag("retreated", "Retreated here in this segment", "S9.8-e"),
            flag("excess", "Beyond the stacking limit", "S8.1-b"),
        ),
        help="The first one leads.",
    )


def _efficiency(role: str) -> OddsInput:
    return number(f"{role}_efficiency", "Lead unit's efficiency", "S9.4-a", 5, 1, 8, "As it is printed.")


def _manner(advanced: bool) -> list[OddsInput]:
    formations = number("formations", "Formations", "S18.1-b", 1, 1, 6)
    return [
        number("hexes", "Hexes attacked from", "S9.6-d", 1, 1, 6),
        *[formations] * advanced,
        flag("amphibious", "Amphibious assault", "S9.4-b"),
        flag("exploitation", "Exploitation combat", "S9.4-b"),
        flag("surprise", "PRC surprise", "S9.4-b"),
        *seldom(number("nationalities", "Nationalities", "7.1-a", 1, 1, len(SIDE_OF) - 2)),
    ]


def _company(role: str) -> list[OddsInput]:
    return seldom(
        flag(f"{role}_mixed", "The lead is stacked with another nationality", "6.1-a"),
        flag(f"{role}_overstacked", "The lead's hex is overstacked", "S8.1-b"),
        flag(f"{role}_us_unprepared", "The lead is US Army, under the US preparedness option", "17.10-a"),
    )


def _ground(tables: Tables) -> list[OddsInput]:
    terrains = {id: named(id) for id, each in tables.terrain.items() if each.kind == "hex" and id != "sea"}
    features = [flag(id, named(id), rule) for id, rule in FEATURES.items()]
    return [
        choice("terrain", "Defender's hex", "S9.3-a", terrains | {LAND_AREA: "An island's land area"}, "flat"),
        *features[:2],
        *seldom(*features[2:], flag("clearing", "The defenders are under a clearing marker", "S8.4.1-g")),
    ]


def _standard_support(tables: Tables) -> list[OddsInput]:
    numbers, inputs = tables.numbers, []
    for role, points, helicopters in (
        ("attacker", numbers.attack_air_points, numbers.attack_helicopters),
        ("defender", numbers.defence_air_points, numbers.defence_helicopters),
    ):
        support = number("support", "Support", "S9.5-a", 1, 1, 9)
        inputs += [
            number(f"{role}_air", f"{named(role)}'s air points", "S6.3-a", 0, 0, min(points, 9)),
            entries(f"{role}_helicopter", f"{named(role)}'s helicopter", "S9.5-b", 0, min(helicopters, 3), support),
            _support(role, "other support", "Ships, and whatever has already come through air defence fire."),
        ]
    weathers = {id: named(id) for id in ("clear", "overcast", "storm")}
    return [
        *inputs,
        choice("air_superiority", "Air superiority", "S6.5-a", {id: named(id) for id in AIR_LEVELS}, LEVELS[0]),
        choice("weather", "Weather", "S6.5-a", weathers, help="It changes only air defence fire."),
    ]


def _advanced_support(tables: Tables) -> list[OddsInput]:
    value = number("value", "Value", "S18.3-b", 2, 1, STRONGEST)
    damage = number("damage", "Strike damage", "S27.1-b", 0, 0, max(0, tables.numbers.hq_damage - 1))
    return [
        input
        for role, most in (("attacker", tables.numbers.attack_hqs), ("defender", tables.numbers.defence_hqs))
        for input in (
            entries(f"{role}_hq", f"{named(role)}'s HQ", "S18.3-b", 0, most, value, *seldom(damage)),
            _support(role, "support", "Aircraft, helicopters and ships, once through the air defences."),
        )
    ]


def _support(role: str, words: str, help: str) -> OddsInput:
    return number(f"{role}_support", f"{named(role)}'s {words}", "S9.5-a", 0, 0, MOST_SUPPORT, help)
