"""What a scenario of Next War: Taiwan is edited with."""

from collections.abc import Mapping
from typing import get_args

from wartable.engine.drafts import Brush, Detail, Palette, Template
from wartable.engine.scenario_drafts import HEADLINE, POSITION, choices, words
from wartable.engine.views import Box
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Unit
from wartable.games.taiwan.kit.island import BARRIERS, COASTS, RIVERS, SITES
from wartable.games.taiwan.kit.ratings import RATINGS, REDUCED, ratings_of
from wartable.games.taiwan.kit.terrain import ROADS
from wartable.games.taiwan.opening import STATUS_WORDS
from wartable.games.taiwan.places import AREA_IDS, ELIMINATED, GUAM, TAIWAN
from wartable.games.taiwan.politics import MINORS
from wartable.games.taiwan.sides import ALLIES, PRC, SIDES
from wartable.games.taiwan.state import Season, Weather
from wartable.games.taiwan.view import counters, display

CORPS = ("ROC-6", "ROC-10", "ROC-8")
COPY = "+"  # before a counter's id, for the template of its copies
HEADINGS = {"ground": "troops", "helicopter": "helicopters", "ship": "ships", "air": "aircraft"}
ZONES = 6  # that are offered on each coast
AIMS, AREA, WAR = "Objectives", "The play area", "The war"


def _likeness(unit: Unit) -> object:
    return unit.kind, unit.nation, unit.side, unit.type, unit.size, unit.gait, unit.faces, unit.traits, unit.range


def kinds(kit: Kit, sheet: Mapping[str, Unit]) -> dict[str, Unit]:
    """By template: each counter of the version in play, and one to copy of each kind."""
    likes = {entry.like.upper() for entry in kit.forces.stated.values() if entry.like}
    used = [
        unit for id, unit in sheet.items() if kit.advanced or not unit.advanced or id in {*kit.unit_numbers, *likes}
    ]
    firsts = {_likeness(unit): unit for unit in reversed(used)}
    return {unit.id: unit for unit in used} | {COPY + unit.id: unit for unit in used if firsts[_likeness(unit)] is unit}


def copy_of(kinds: Mapping[str, Unit], like: Unit) -> str:
    return next(id for id, unit in kinds.items() if id.startswith(COPY) and _likeness(unit) == _likeness(like))


def palette(kit: Kit, kinds: Mapping[str, Unit]) -> Palette:
    ships = {id: unit.name for id, unit in kinds.items() if unit.id == id and unit.type in ("AMPH", "CV", "CVN")}
    boxes = display.boxes(kit)
    bases = [Box(kit.label(base), ALLIES, "18.1.2-d", "A base for aircraft") for base in (TAIWAN, GUAM) * kit.advanced]
    boxes += [base for base in bases if all(box.name != base.name for box in boxes)]
    ratings = [
        Detail(side + name, words(f"{'reduced_' * bool(side)}{name}"), "number", low=low, high=high, heading="Ratings")
        for side in ("", REDUCED)
        for name, (_, low, high) in RATINGS.items()
    ]
    return Palette(
        settings=_settings(kit),
        brushes=_brushes(kit),
        templates=[_template(kit, id, unit) for id, unit in kinds.items()],
        unit_details=[
            Detail("name", "Name", "text"),
            *ratings,
            Detail("aboard", "Aboard", "choice", choices(ships), optional=True, help="Put it where the ship is."),
            Detail("damage", "Damage", "number", high=2, heading=POSITION),
            Detail("status", "Its state", "many", choices(STATUS_WORDS.keys()), heading=POSITION),
        ],
        countries=["Taiwan"],
        boxes=[*boxes, Box(kit.label(ELIMINATED), "", "S12.1.3-a", "Pieces that are out of the game")],
        unplaced="Set up or brought in by the rules",
        bridge="bridge",
    )


def _template(kit: Kit, id: str, unit: Unit) -> Template:
    ratings, copy = ratings_of(unit), id != unit.id
    damaged = unit.kind == "ship" or (kit.advanced and unit.kind in ("ground", "supply"))
    sails = not unit.traits.isdisjoint(("marine", "amph_capable", "naval_air"))
    return Template(
        id,
        f"{unit.nation} {HEADINGS.get(unit.kind, 'markers')}" + ", more of a kind" * copy,
        counters.plain(kit, unit, False),
        prefix=f"{unit.nation}-NEW-",
        unique=not copy,
        values={**ratings, "name": unit.name},
        details=["name", *ratings, *["aboard"] * sails, *["damage"] * damaged, "status"],
        arrives=kit.advanced or unit.nation not in MINORS,
    )


def _brushes(kit: Kit) -> list[Brush]:
    names = [f"{coast}-{n}" for coast in COASTS for n in range(1, ZONES + 1)]
    zone = Detail(
        "zone", "Invasion zone", "choice", choices(names), help="The PRC needs air supremacy to land in the east."
    )
    port = [
        Detail("port_side", "Its port's coast", "choice", choices(COASTS), optional=True),
        Detail("port_capacity", "Its port's capacity", "number", low=1, high=9, optional=True),
    ]
    terrains = [id for id, terrain in kit.tables.terrain.items() if terrain.kind == "hex" and id != "urban"]
    return [
        *(Brush(id, words(id), "terrain") for id in terrains),
        *(Brush(id, words(id), "feature") for id in (*SITES, "hardened", "fortification", "prohibited")),
        Brush("taipei", "The capital", "feature"),
        Brush("beach", "Beach", "feature", details=[zone]),
        Brush("assault", "Assault hex", "feature", details=[zone]),
        *(Brush(id, words(id), "river") for id in RIVERS),
        *(Brush(id, words(id), "line") for id in BARRIERS),
        *(Brush(id, words(id), "route") for id in ROADS),
        Brush("town", "Town", "place", feature="town", details=port),
        Brush("city", "City", "place", feature="city", details=port),
        Brush("urban", "Urban", "place", terrain="urban", details=port),
        Brush("site", "Named site", "place", details=port),
    ]


def _settings(kit: Kit) -> list[Detail]:
    steps = {id: f"{step.phase}: {step.name}" for id, step in kit.procedures.steps.items()}
    areas = {AREA_IDS[place - 1]: area.name for place, area in kit.display.areas.items() if place not in (TAIWAN, GUAM)}

    def number(id: str, label: str, heading: str, high: int = 99, optional: bool = False, help: str = "") -> Detail:
        return Detail(id, label, "number", high=high, optional=optional, help=help, heading=heading)

    return [
        *HEADLINE,
        Detail("turn", "Turn", "number", low=1),
        Detail("turns", "Last turn", "number", low=1),
        number(
            "objectives.major", "Ports and urban hexes for a major victory", AIMS, 99, True, "If none, points decide."
        ),
        number("objectives.minor", "For a minor victory", AIMS, optional=True),
        Detail("objectives.as_urban", "Hexes that count as urban", "hexes", heading=AIMS),
        Detail("objectives.also", "Hexes that count as a port", "hexes", heading=AIMS),
        number("automatic_victory_vp", "The lead for automatic victory", AIMS, 999, help="0 for never."),
        number("rows.0", "First row in play", AREA, help="Hex 1612 is in row 16."),
        number("rows.1", "Last row in play", AREA),
        *(
            number(f"corps_rows.{corps}.{n}", f"{corps.partition('-')[2]}th Corps' {end} row", AREA)
            for corps in CORPS
            for n, end in enumerate(("first", "last"))
        ),
        Detail("areas", "Areas of the naval display", "many", choices(areas), heading="The naval display"),
        Detail("fixed_seas", "No rolls for sea control", "flag", heading="The naval display"),
        number("us_level", "US intervention", WAR, 4),
        number("japan_level", "Japan's intervention", WAR, 4),
        number("surprise_turns", "Turns of surprise", WAR),
        number("mines_to_lay", "Mines to lay", WAR, 9),
        number("initiative_vp", "VP for the initiative", WAR, 999),
        number(f"submarines.{PRC}", "Submarine threat", WAR, 9, True),
        number(f"submarines.{ALLIES}", "ASW level", WAR, 9, True),
        number(f"airmobile.{PRC}", "PRC airmobile points", WAR, optional=True),
        Detail(
            "step",
            "Step",
            "choice",
            choices(steps),
            help="After the set-up, an unplaced piece stays out.",
            heading=POSITION,
        ),
        Detail("initiative", "Initiative", "choice", choices((*SIDES, "contested")), optional=True, heading=POSITION),
        Detail("season", "Season", "choice", choices(get_args(Season)), heading=POSITION),
        Detail("weather", "Weather", "choice", choices(get_args(Weather)), heading=POSITION),
        *(number(f"vp.{side}", f"VP of the {side}", POSITION, 999, True) for side in SIDES),
        Detail(
            "prc_hexes", "Hexes that the PRC controls", "hexes", help="Besides those of its troops.", heading=POSITION
        ),
        Detail("prc_beachheads", "PRC beachheads", "hexes", heading=POSITION),
    ]
