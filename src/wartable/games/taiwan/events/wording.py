"""Words that the log, the prompts and the refusals share."""

from collections.abc import Iterable

from wartable.board import grid
from wartable.engine.wording import listed
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import LEVELS, Term
from wartable.games.taiwan.places import LAST_AREA, Place
from wartable.games.taiwan.sides import PRC, Side
from wartable.games.taiwan.state import Mode

MODES: dict[Mode, str] = {
    "airmobile": "Airmobile move",
    "paradrop": "Paradrop",
    "air_transport": "Air transport",
    "sea_transport": "Sea transport",
}


def the(side: Side) -> str:
    return f"the {side}"


def does(side: Side, singular: str, plural: str = "") -> str:
    """The PRC lands, and the Allies land."""
    return f"The {side} {singular if side == PRC else plural or singular.removesuffix('s')}"


def named(kit: Kit, units: Iterable[UnitNumber]) -> str:
    return listed([kit.units[unit].name for unit in units])


def the_place(kit: Kit, place: Place) -> str:
    """A place within a sentence: Kaohsiung (1513), Penghu, the Senkakus, or the PRC Box."""
    label, kind = kit.label(place), kit.display.kind.get(place)
    if kind in (None, "map", "base") or (kind == "land" and not label.endswith("s")):
        return label
    return f"the {label} Box" if kind == "inshore" else f"the {label}"


def at_place(kit: Kit, place: Place) -> str:
    """The same, with its preposition."""
    if place > LAST_AREA:
        return f"{'at' if place in kit.island.map.places else 'in'} {kit.label(place)}"
    return f"{'on' if place in kit.display.lands else 'in'} {the_place(kit, place)}"


def the_site(kit: Kit, place: Place, kind: str) -> str:
    """The port at Keelung (5011), the bridge between 2110 and 2210, or Tainan airbase (1811)."""
    if kind.startswith("bridge"):
        return f"the bridge between {place:04d} and {kind.split()[-1]}"
    return kit.label(place) if kind in kit.label(place).split() else f"the {kind} {at_place(kit, place)}"


def hexes(places: Iterable[Place]) -> list[str]:
    return grid.names(place for place in places if place > LAST_AREA)


def air_situation(level: int) -> str:
    return f"{'PRC' if level > 0 else 'Allied'} air {LEVELS[abs(level)]}" if level else "contested air"


def term_words(kit: Kit, table: str, term: Term) -> str:
    key, value = term
    _, rule, label, provenance = kit.tables.modifiers[table][key]
    return f"{value:+d} {label} ({rule}{', house value' * (provenance == 'house')})"
