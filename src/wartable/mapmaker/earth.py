"""What a map is made from. Longitudes may run past 180, so that the date line is no edge."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray

from wartable.errors import WartableError
from wartable.mapmaker.recipe import River

Array = NDArray[Any]
Line = Array  # rows of longitude and latitude

# Classes of land cover (IGBP).
FORESTS, WOODLAND, DRY, WETLAND, ICE = (1, 2, 3, 4, 5), (8,), (7, 16), (11,), (15,)
SIZEABLE = 15_000  # people. Such a town's old name counts before a village's present one


class Window(NamedTuple):
    west: float
    south: float
    east: float
    north: float

    def holds(self, lat: float, lon: float) -> bool:
        return self.south <= lat <= self.north and (lon - self.west) % 360 <= self.east - self.west


class Town(NamedTuple):
    name: str
    lat: float
    lon: float
    country: str  # its code
    population: int


class Earth(Protocol):
    @property
    def countries(self) -> Mapping[str, str]:
        """Names, by code."""

    @property
    def towns(self) -> Sequence[Town]:
        """The largest first."""

    @property
    def great_rivers(self) -> Sequence[River]:
        """Those whose names are known, each before its tributaries."""

    def other_names(self, town: Town) -> Sequence[str]: ...

    def heights(self, lon: Array, lat: Array) -> Array:
        """In metres, on a coarse grid."""

    def fine_heights(self, lon: Array, lat: Array) -> Array:
        """NaN where there are none."""

    def cover(self, lon: Array, lat: Array) -> Array: ...

    def shores(self, window: Window, least: float) -> list[tuple[bool, Line]]:
        """Rings of `least` km² or more, the outermost first, and whether each holds land or a lake."""

    def lakes(self, window: Window) -> list[Line]:
        """Their shores."""

    def borders(self, window: Window) -> list[Line]: ...

    def rivers(self, window: Window) -> list[Line]: ...


def folded(name: str) -> str:
    """Without accents or capitals."""
    return "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c)).casefold().strip()


def _suggestion(name: str, names: Iterable[str]) -> str:
    spellings = {folded(each): each for each in names}
    return "".join(f" Did you mean {spellings[near]}?" for near in get_close_matches(folded(name), spellings, 1, 0.7))


def country_named(earth: Earth, name: str) -> str:
    codes = {folded(known): code for code, each in earth.countries.items() for known in (code, each)}
    codes |= {known.removeprefix("the "): code for known, code in codes.items()}
    if folded(name) not in codes:
        raise WartableError(f"There is no country called {name!r}.{_suggestion(name, earth.countries.values())}")
    return codes[folded(name)]


def town_named(earth: Earth, name: str, among: Collection[Town], where: str = "") -> Town:
    """The largest of that name. A country may follow it, after a comma."""
    town, comma, country = name.rpartition(",")
    if comma:
        code = country_named(earth, country)
        among, name, where = [each for each in among if each.country == code], town, f" in {earth.countries[code]}"
    wanted = folded(name)
    sizeable = [each for each in among if each.population >= SIZEABLE]
    for towns in (sizeable, among):
        for each in towns:
            if folded(each.name) == wanted:
                return each
        for each in towns if len(towns) < 50_000 else ():
            if wanted in map(folded, earth.other_names(each)):
                return each
    likely = _suggestion(name, [each.name for each in sizeable[:5000]])
    raise WartableError(f"No town called {name.strip()!r} is known{where}.{likely} Give its latitude and longitude")
