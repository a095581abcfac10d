"""A hex map read from a pack's map folder."""

from collections.abc import Callable, Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.board import grid, sheet
from wartable.board.grid import Hex, Hexside
from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, keyword

MAP_FILES = ("map.toml", "hexes.csv", "hexsides.csv", "places.csv", "labels.csv")
COAST = "coast.json"  # only a map with a sea has one


class Grid(Struct):
    orientation: Literal["pointy", "flat"]
    step_a: tuple[float, float]
    step_b: tuple[float, float]
    odd_shift: tuple[float, float]
    origin: tuple[float, float] = (0, 0)

    def centre(self, hex: Hex) -> tuple[float, float]:
        a, b = divmod(hex, 100)
        x, y = (
            round(self.origin[n] + a * self.step_a[n] + b * self.step_b[n] + a % 2 * self.odd_shift[n], 4)
            for n in (0, 1)
        )
        return x, y


class Credits(Struct, frozen=True):
    lines: tuple[str, ...] = ()


class Settings(Struct):
    title: str
    km_per_hex: float
    grid: Grid
    picture: sheet.Picture
    subtitle: str = ""
    north: float = 0
    colours: dict[str, Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]] = {}
    credits: Credits = Credits()


class Coast(Struct):
    land: sheet.Land


class Ground(Struct, frozen=True):
    """What is printed in one hex."""

    terrain: str
    country: str
    features: tuple[str, ...]
    spot: tuple[float, float]


class HexMap:
    def __init__(
        self, pack: Pack, folder: str, terrains: Collection[str], features: Collection[str], kinds: Collection[str]
    ) -> None:
        """The game names the terrains, features and hexside kinds that it knows."""
        self.folder = folder
        self.settings = pack.settings(f"{folder}/map.toml", Settings)
        self.provenances: set[Provenance] = set()
        self.ground: dict[Hex, Ground] = {}
        self.sides: dict[Hexside, tuple[str, ...]] = {}
        self.places: dict[Hex, sheet.Place] = {}
        self._drawn_sides: list[sheet.Hexside] = []
        self._read_hexes(pack, terrains, features)
        self._read_hexsides(pack, kinds)
        for row in pack.table(f"{folder}/places.csv", "name", "hex", "kind"):
            hex = row.hex("hex", self.ground)
            if hex in self.places:
                raise row.fault("hex", f"{grid.name(hex)} already holds {self.places[hex].name}")
            self.places[hex] = sheet.Place(row.name("name"), grid.name(hex), keyword(row.name("kind")))
        self._labels = tuple(
            sheet.Label(row.name("text"), keyword(row.name("kind")), *map(row.decimal, ("x", "y", "angle")))
            for row in pack.table(f"{folder}/labels.csv", "text", "kind", "x", "y", "angle")
        )
        coast = f"{folder}/{COAST}"
        self._land = pack.drawing(coast, Coast).land or None if coast in pack.files else None

    def _read_hexes(self, pack: Pack, terrains: Collection[str], features: Collection[str]) -> None:
        for row in pack.table(f"{self.folder}/hexes.csv", "hex", "terrain", "country", "features"):
            hex = row.hex("hex")
            if hex in self.ground:
                raise row.fault("hex", f"{grid.name(hex)} is listed twice")
            if hex < 100 or hex % 100 == 0:
                raise row.fault("hex", "both halves of a hex number count from 01")
            spot = (row.decimal("x"), row.decimal("y")) if row.text("x") else self.settings.grid.centre(hex)
            country = " ".join(row.text("country").split()).title()
            self.ground[hex] = Ground(row.word("terrain", terrains), country, row.words("features", features), spot)
            self.provenances.add(row.provenance())
        if not self.ground:
            raise BadFile(f"{self.folder}/hexes.csv lists no hexes")
        self.ground = dict(sorted(self.ground.items()))

    def _read_hexsides(self, pack: Pack, kinds: Collection[str]) -> None:
        for row in pack.table(f"{self.folder}/hexsides.csv", "hex_a", "hex_b", "kind"):
            a, b = side = grid.hexside(row.hex("hex_a", self.ground), row.hex("hex_b", self.ground))
            if b not in grid.around(a):
                raise row.fault("hex_b", f"{grid.name(a)} and {grid.name(b)} do not touch")
            kind = row.word("kind", kinds)
            if kind not in self.between(a, b):
                self.sides[side] = (*self.between(a, b), kind)
                self._drawn_sides.append(sheet.Hexside(grid.name(a), grid.name(b), kind, row.text("name")))

    def between(self, a: Hex, b: Hex) -> tuple[str, ...]:
        """The kinds of thing on the side between two hexes."""
        return self.sides.get(grid.hexside(a, b), ())

    def label(self, hex: Hex) -> str:
        """A hex as players name it: its number, after its town or city if it has one."""
        place = self.places.get(hex)
        return f"{place.name} ({place.hex})" if place else grid.name(hex)

    def sheet(self, in_play: Callable[[Hex], bool]) -> sheet.Sheet:
        settings = self.settings
        cells = tuple(
            sheet.Cell(
                grid.name(hex), *settings.grid.centre(hex), at.spot, at.terrain, at.country, at.features, in_play(hex)
            )
            for hex, at in self.ground.items()
        )
        return sheet.Sheet(
            title=settings.title,
            subtitle=settings.subtitle,
            km_per_hex=settings.km_per_hex,
            north=settings.north,
            orientation=settings.grid.orientation,
            picture=settings.picture,
            relief=f"{self.folder}/relief.webp",
            colours=settings.colours,
            credits=settings.credits.lines,
            cells=cells,
            hexsides=tuple(self._drawn_sides),
            places=tuple(self.places.values()),
            labels=self._labels,
            land=self._land,
        )
