"""A map sheet as the client draws it. Lengths are grid units: x right, y down, neighbouring centres 1 apart."""

from typing import Literal

from msgspec import Struct


class Cell(Struct, frozen=True):
    hex: str
    x: float
    y: float
    spot: tuple[float, float]  # where routes meet and a town's symbol stands
    terrain: str
    country: str
    features: tuple[str, ...]
    in_play: bool = True  # false outside the scenario's play area


class Hexside(Struct, frozen=True):
    """One thing on the side between two hexes. A route crosses the side; a river or border runs along it."""

    a: str
    b: str
    kind: str
    name: str


class Place(Struct, frozen=True):
    name: str
    hex: str
    kind: str
    capacity: int | None = None  # of its port


class Label(Struct, frozen=True):
    text: str
    kind: str
    x: float
    y: float
    angle: float  # degrees clockwise


class Picture(Struct, frozen=True):
    """The rectangle that the relief fills."""

    left: float
    top: float
    width: float
    height: float


Land = tuple[tuple[tuple[tuple[float, float], ...], ...], ...]  # polygons: each an outer ring, then its lakes


class Sheet(Struct, frozen=True):
    title: str
    subtitle: str
    km_per_hex: float
    north: float
    orientation: Literal["pointy", "flat"]
    picture: Picture
    relief: str  # the picture's name in the game's own pack, a data URL for another pack's, or empty for none
    colours: dict[str, str]
    credits: tuple[str, ...]
    cells: tuple[Cell, ...]
    hexsides: tuple[Hexside, ...]
    places: tuple[Place, ...]
    labels: tuple[Label, ...]
    land: Land | None = None  # None: whole hexes are sea or land


class Berth(Struct, frozen=True):
    """Where a box lies on a display."""

    box: str
    kind: Literal["box", "sea", "inshore", "land"]
    frame: Picture
    echo: bool = False  # the box's counters lie in its berth on another display


class Lane(Struct, frozen=True):
    """A link between two boxes, or from a box to the map."""

    a: str
    b: str | None  # None: the map
    kind: Literal["sea", "shore"]  # ships sail it, or it joins an island to its waters
    via: tuple[tuple[float, float], ...] = ()  # a lane to the map ends at the last of these


class Display(Struct, frozen=True):
    """A chart of boxes. Its frame is given on the first sheet, and all else from its own top left corner."""

    title: str
    subtitle: str
    frame: Picture
    land: Land
    labels: tuple[Label, ...]
    berths: tuple[Berth, ...]
    lanes: tuple[Lane, ...]
    key: tuple[float, float] | None = None  # where its title and key are printed
    counters: float = 1  # the largest that they are drawn, beside those on the map
