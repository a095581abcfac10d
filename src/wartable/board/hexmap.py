"""A hex map read from a pack's map folder."""

import difflib
from collections import Counter
from collections.abc import Callable, Collection
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import astuple

from wartable.board import grid, sheet
from wartable.board.grid import Hex, Hexside
from wartable.errors import BadFile
from wartable.packs.pack import Pack
from wartable.packs.pictures import relief_of
from wartable.packs.scenarios import Entries
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword, not_one_of

MAP_FILES = ("map.toml", "hexes.csv", "hexsides.csv", "places.csv", "labels.csv")
COAST = "coast.json"  # only a map with a sea has one
FARTHEST = 100_000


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


def _country(row: Row) -> str:
    return " ".join(row.text("country").split()).title()


def _misspelt(hexes: Counter[str]) -> dict[str, str]:
    """The countries of a hex or two that are spelt very nearly as one of the largest, which is given."""
    large = [name for name, count in hexes.most_common(10) if count >= 20]
    small = [name for name, count in hexes.items() if count <= 2 and len(name) < 60][:100]
    return {name: close for name in small for close in difflib.get_close_matches(name, large, n=1, cutoff=0.87)}


class HexMap:
    def __init__(
        self, pack: Pack, folder: str, terrains: Collection[str], features: Collection[str], kinds: Collection[str]
    ) -> None:
        """The game names the terrains, features and hexside kinds that it knows."""
        self.folder = folder
        self.settings = pack.settings(f"{folder}/map.toml", Settings)
        self._relief = relief_of(pack, folder)
        self._check_frame()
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

    def _check_frame(self) -> None:
        settings, picture, steps = self.settings, self.settings.picture, self.settings.grid
        figures = (*steps.step_a, *steps.step_b, *steps.odd_shift, *steps.origin, *astuple(picture), settings.north)
        file = Entries(f"{self.folder}/map.toml")
        if not all(abs(figure) < FARTHEST for figure in figures):
            raise file.fault("", f"every figure of its grid and its picture must be less than {FARTHEST:,}")
        if not 0 < settings.km_per_hex < FARTHEST:
            raise file.fault("km_per_hex", f"it must be above 0 and less than {FARTHEST:,}")
        if min(picture.width, picture.height) <= 0:
            raise file.fault("picture", "its width and height must be above 0")
        if abs(steps.step_a[0] * steps.step_b[1] - steps.step_a[1] * steps.step_b[0]) < 0.01:
            raise file.fault("grid", "step_a and step_b must lead in two different directions")

    def _read_hexes(self, pack: Pack, terrains: Collection[str], features: Collection[str]) -> None:
        rows = pack.table(f"{self.folder}/hexes.csv", "hex", "terrain", "country", "features")
        slips = _misspelt(Counter(map(_country, rows)))
        for row in rows:
            hex = row.hex("hex")
            if hex in self.ground:
                raise row.fault("hex", f"{grid.name(hex)} is listed twice")
            if hex < 100 or hex % 100 == 0:
                raise row.fault("hex", "both halves of a hex number count from 01")
            spot = (row.decimal("x"), row.decimal("y")) if row.text("x") else self.settings.grid.centre(hex)
            if (country := _country(row)) in slips:
                raise row.fault("country", not_one_of(country, [slips[country]]))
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
            relief=self._relief,
            colours=settings.colours,
            credits=settings.credits.lines,
            cells=cells,
            hexsides=tuple(self._drawn_sides),
            places=tuple(self.places.values()),
            labels=self._labels,
            land=self._land,
        )
