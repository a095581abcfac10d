"""An air display: where aircraft wait, what is in the air, and how they fought. Counters are named by their ids."""

from msgspec import Struct

from wartable.engine.views.tracks import Gauge


class Shelf(Struct, frozen=True, omit_defaults=True):
    """Counters that lie together, such as those that are ready."""

    name: str
    counters: list[str]
    side: str | None = None


class Facility(Struct, frozen=True, omit_defaults=True):
    """A part of a base that can be struck. A choice or a marker names it as its box."""

    name: str
    label: str


class Base(Struct, frozen=True, omit_defaults=True):
    """A choice names it as its box."""

    name: str
    side: str
    shelves: list[Shelf]
    note: str = ""
    facilities: list[Facility] = []


class AirShot(Struct, frozen=True):
    round: str
    firer: str
    target: str
    die: int
    roll: str  # the column, the modifier and the modified die
    result: str
    hit: bool
    detail: list[str]


class AirFighter(Struct, frozen=True):
    counter: str
    side: str
    fate: str  # empty while it is unharmed


class AirFight(Struct, frozen=True):
    fighters: list[AirFighter]
    shots: list[AirShot]


class Errand(Struct, frozen=True):
    """A mission in the air, or a strike that has been declared."""

    side: str
    text: str
    place: str  # a hex or a box
    parties: list[Shelf]


class AirDisplay(Struct, frozen=True):
    bases: list[Base]
    defences: list[Base]  # each side's, with a facility for each track
    tracks: list[Gauge]  # one that has a side is titled as its facility is named
    aloft: list[Shelf]  # each side's part of the Air Superiority Box
    fights: list[AirFight]  # the latest air combat
    fighting: bool  # it is not over
    mission: Errand | None
    orders: list[Errand]
