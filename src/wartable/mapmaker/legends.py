"""What each game calls the things on a map, and how it draws them."""

from dataclasses import dataclass, field

from wartable.errors import WartableError

INDIA, PAKISTAN = SIDES = ("India", "Pakistan")
SEA = "sea"
PLAIN, DESERT, ROUGH, MOUNTAIN, WATER = "#e7e4bd", "#f2dba4", "#dac795", "#d9bd96", "#8db8d0"


@dataclass(frozen=True)
class Legend:
    game: str
    folder: str  # of a pack, that a new map fills
    hex_km: int
    flat: bool  # the tops of its hexes
    colours: dict[str, str]  # by terrain
    features: tuple[str, ...]
    routes: tuple[str, ...]  # the best first
    rivers: tuple[str, str]  # minor, major
    marsh: str
    water: str  # a hexside of open water between two land hexes
    columns: tuple[str, ...] = ()  # of hexes.csv and places.csv, beyond those that every game has
    sides: tuple[str, ...] = SIDES  # none: all the land is the defender's
    others: tuple[str, ...] = ("bridge", "border")  # hexsides
    renamed: dict[str, str] = field(default_factory=dict)  # landscapes that it has no terrain for
    # What a route weighs, in hexes of open ground.
    crossings: tuple[float, float] = (1.2, 1.2)  # a minor river, a major one
    shared: float = 0.55  # of the cost, along one of its own kind
    trespass: float = 0  # a place that it was not sent through

    @property
    def hexsides(self) -> tuple[str, ...]:
        return (*self.routes, *dict.fromkeys((*self.rivers, self.water)), *self.others)


SHOWDOWN = Legend(
    "showdown",
    folder="map",
    hex_km=26,
    flat=False,
    colours={"clear": PLAIN, "desert": DESERT, "rough": ROUGH, "mountain": MOUNTAIN, "city": PLAIN, SEA: WATER},
    features=("town", "cease_fire", "prohibited"),
    routes=("road",),
    rivers=("river", "river"),
    marsh="rough",
    water="river",
    renamed={"forest": "rough", "glacier": "mountain"},
)
IPW = Legend(
    "ipw",
    folder="west",
    hex_km=30,
    flat=True,
    colours={
        "clear": PLAIN,
        "desert": DESERT,
        "forest": "#adc48b",
        "rough": ROUGH,
        "mountain": MOUNTAIN,
        "glacier": "#f6fbfe",
        "salt_marsh": "#c3d6c4",
        "neutral": "#dad5c8",
        SEA: WATER,
    },
    features=("city", "airfield", "port", "oil", "installation", "kashmir", "exit", "exit_edge"),
    routes=("railway", "road", "track"),
    rivers=("minor_river", "main_river"),
    marsh="salt_marsh",
    water="sea_hexside",
    crossings=(2, 3.5),
    shared=0.8,
    trespass=9,
)
TAIWAN = Legend(
    "taiwan",
    folder="map",
    hex_km=12,
    flat=False,
    colours={
        "flat": "#dfe5b4",
        "flat_woods": "#c3dca2",
        "rough": "#d9d29c",
        "rough_woods": "#c3cb8c",
        "highland": "#cdb985",
        "highland_woods": "#a3b479",
        "marsh": "#c3d6c4",
        "mountain": MOUNTAIN,
        "high_mountain": "#e2d3c4",
        "urban": "#dfe0bc",
        SEA: WATER,
    },
    features=(
        *("city", "town", "port", "airbase", "airfield", "hardened", "factory", "fortification", "tunnel"),
        *("beach", "assault", "prohibited", "partly_unplayable", "taipei", "taichung", "kaohsiung"),
    ),
    routes=("highway", "primary_road", "secondary_road"),
    rivers=("minor_river", "major_river"),
    marsh="marsh",
    columns=("zone", "port_side", "port_capacity"),
    sides=(),
    water="water_hexside",
    others=("bridge", "tunnel", "impassable"),
)
LEGENDS = {legend.game: legend for legend in (SHOWDOWN, IPW, TAIWAN)}


def legend_of(game: str) -> Legend:
    if game == "ww3":
        raise WartableError(
            "World War 3 has no hexes: it is played on an open table, which you can lay out in the editor"
        )
    if game not in LEGENDS:
        raise WartableError(f"Maps can be made for {', '.join(LEGENDS)}, and not for {game!r}")
    return LEGENDS[game]
