"""Counters, markers and tokens."""

from typing import Literal

from msgspec import Struct

from wartable.engine.views.tabletop import Stance


class Supply(Struct, frozen=True):
    """How a unit would fare if its supply were checked now."""

    supplied: bool
    text: str
    rule: str
    line: list[str]  # from the unit's hex to its source; empty if it needs none or has none


class Imprint(Struct, frozen=True, omit_defaults=True):
    """What a modern counter shows besides its symbol and ratings."""

    nation: str
    formation: str = ""  # a crowded box stacks each formation's counters together
    colour: str = ""  # the formation's, which fills the symbol
    efficiency: int | None = None
    stacking: str = ""
    gait: str = ""  # leg, light, motorized or mechanized: the shape behind the last rating
    captions: list[str] = []  # a word under each rating, where they are not attack, defence and movement
    damage: int = 0
    ship: bool = False
    corners: tuple[str, str] | None = None  # an air unit's figures on either side of its silhouette


class Counter(Struct, frozen=True):
    id: str
    side: str
    name: str
    hex: str | None
    box: str | None  # the name of the off-map box that holds it when `hex` is None; it may not be on the table
    symbol: str  # its type, which web/src/map/symbols.tsx draws
    size: str  # brigade, division, or empty
    ratings: list[int | str]  # as printed
    boxed: bool  # the last rating has a red box: a mobile unit
    reduced: bool
    badge: str | None  # a corner figure, such as a SAM's range
    spent: bool  # has nothing more to do in this phase
    tags: list[str]  # states in the players' words: Moved, Fired
    detail: list[str]  # lines for the inspector
    label: str = ""  # a few letters printed on it to tell it from its like
    colours: tuple[str, str] | None = None  # its ground and its ink, if they are not its side's
    aircraft: Literal["flying", "parked"] | None = None
    supply: Supply | None = None
    source: bool = False  # of supply, or a link in a chain of it
    stance: Stance | None = None  # on an open table
    aboard: str | None = None  # the id of the ship that carries it, whose hex or box it is given
    imprint: Imprint | None = None
    on_air_display: bool = False  # its box is there, and not on the table
    chits: list[str] = []  # the markers that it wears, which web/src/map/war-chits.tsx draws


class MapMarker(Struct, frozen=True):
    """A marker in a hex or, when `across` names the other bank, on a hexside."""

    kind: str  # web/src/map/Markers.tsx draws it
    label: str
    hex: str  # or the name of a box on a display
    across: str | None = None
    side: str | None = None  # whose it is
    value: str | None = None  # the figure on it
    of: str = ""  # the kind of installation that it lies on


class Token(Struct, frozen=True):
    """A marker off the map, such as support fire. A face-down one has no `value`."""

    side: str
    symbol: str  # artillery, aircraft, nuclear, unknown
    value: str | None
    label: str
