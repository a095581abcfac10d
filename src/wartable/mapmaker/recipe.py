"""A recipe: what to map, and whatever the designer knows better than the data. docs/maps.md gives the format."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from wartable.errors import BadFile
from wartable.packs.files import parse_toml, read_text
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

FORMAT = 1

Latitude = Annotated[float, Meta(ge=-90, le=90)]
Longitude = Annotated[float, Meta(ge=-180, le=180)]
Position = tuple[Latitude, Longitude]
HexName = Annotated[str, Meta(pattern=r"^(?!00)[0-9]{2}(?!00)[0-9]{2}\Z")]
Name = Annotated[str, Meta(pattern=r"^[^\s\x00-\x1f][^\x00-\x1f]*\Z", max_length=60)]
Words = Annotated[str, Meta(pattern=r"^[^\x00-\x1f]*\Z", max_length=200)]
Length = Annotated[float, Meta(gt=0, le=20_000)]
Offset = Annotated[float, Meta(ge=-200, le=200)]
Edge = Literal["north", "south", "east", "west"]
PlaceKind = Literal["urban", "city", "town", "site"]
Layer = Literal["places", "rivers", "routes", "labels"]


class Entry(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Pin(Entry):
    """A real point that must fall in a given hex."""

    hex: HexName
    at: Position
    within: Annotated[float, Meta(ge=0, le=0.5)] = 0.42  # of the centre, in hexes
    offshore: bool = False  # it only bends the map, and its hex need not be land


class Place(Entry):
    name: Name
    kind: PlaceKind = "town"
    town: Name | None = None  # its name in the gazetteer, if that differs
    at: Position | None = None
    hex: HexName | None = None
    country: Name | None = None
    bank: Position | None = None  # rivers pass as if it stood here
    features: tuple[Name, ...] = ()
    port_side: Literal["west", "east", "north"] | None = None
    port_capacity: Annotated[int, Meta(ge=1, le=9)] | None = None
    provenance: Provenance = "house"
    note: Words = ""


class River(Entry):
    name: Name
    course: Annotated[tuple[Position, ...], Meta(min_length=1, max_length=100)]  # downstream
    joins: Name | None = None
    leaves: Name | None = None
    major: bool = False
    major_from: HexName | None = None
    label: Annotated[float, Meta(ge=0, le=1)] | bool = 0.5  # how far down its name is written


class Route(Entry):
    kind: Name
    through: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=100)]  # places and hexes


class Outline(Entry):
    kind: Name  # sea, marsh, or a terrain or feature of the game
    points: Annotated[tuple[Position, ...], Meta(min_length=3, max_length=500)]


class Label(Entry):
    text: Name
    kind: Literal["country", "neutral", "region", "sea", "river"]
    at: Position
    angle: Annotated[int, Meta(ge=-180, le=180)] = 0


class HexOverride(Entry):
    terrain: Name | None = None
    country: Name | None = None
    features: tuple[Name, ...] = ()
    without: tuple[Name, ...] = ()
    bank: Position | None = None
    provenance: Provenance = "house"
    note: Words = ""


class HexsideOverride(Entry):
    """It adds a row, or annotates the one that the method made."""

    between: tuple[HexName, HexName]
    kind: Name
    name: Words = ""
    remove: bool = False
    provenance: Provenance = "house"
    note: Words = ""


class Recipe(Entry):
    game: str
    format: int = FORMAT
    title: Words = ""
    subtitle: Words = ""
    hex_km: Annotated[float, Meta(ge=4, le=60)] | None = None  # none: the game's own scale
    box: tuple[Latitude, Longitude, Latitude, Longitude] | None = None  # south, west, north, east
    centre: Position | str | None = None  # not a Name: msgspec crashes on a tuple beside a string of limited length
    size: tuple[Length, Length] | None = None  # km across and down
    corners: tuple[HexName, HexName] | None = None  # the first and last hex, in place of a size
    centre_hex: HexName | None = None
    origin: tuple[Offset, Offset] = (0, 0)
    pixels: Annotated[int, Meta(ge=12, le=80)] | None = None  # to a hex
    pins: Annotated[tuple[Pin, ...], Meta(max_length=40)] = ()
    bend: Annotated[float, Meta(ge=1, le=30)] = 4  # hexes over which a pin's pull fades

    india: tuple[Name, ...] = ()  # countries, or one half
    pakistan: tuple[Name, ...] = ()
    names: dict[Name, Name] = {}  # for countries
    islands: bool = True
    wetlands: bool = True  # false: marsh is only what is outlined
    level: Annotated[float, Meta(ge=0, le=1000)] = 80  # metres of spread below which height alone counts for nothing

    places: Annotated[tuple[Place, ...], Meta(max_length=1000)] = ()
    rivers: Annotated[tuple[River, ...], Meta(max_length=60)] = ()
    routes: Annotated[tuple[Route, ...], Meta(max_length=200)] = ()
    outlines: Annotated[tuple[Outline, ...], Meta(max_length=50)] = ()
    labels: Annotated[tuple[Label, ...], Meta(max_length=200)] = ()
    automatic: tuple[Layer, ...] | None = None  # none: those of which it lists nothing

    cease_fire: tuple[int, int] | None = None  # the first and last line of the strip
    exit_edge: Edge | None = None
    shun: dict[Name, tuple[Name, ...]] = {}  # by side: the places that its own routes keep clear of
    zones: dict[Name, tuple[HexName, ...]] = {}  # beaches

    hexes: dict[HexName, HexOverride] = {}
    hexsides: Annotated[tuple[HexsideOverride, ...], Meta(max_length=5000)] = ()

    def finds(self, layer: Layer) -> bool:
        """Whether the layer is filled from the data, beside whatever is listed."""
        return not getattr(self, layer) if self.automatic is None else layer in self.automatic


def read(path: Path) -> Recipe:
    recipe = parse_toml(str(path), read_text(path), Recipe)
    if recipe.format > FORMAT:
        raise BadFile(f"{path}: format {recipe.format} needs a newer Wartable; this one reads {FORMAT}")
    return replace(recipe, game=keyword(recipe.game))
