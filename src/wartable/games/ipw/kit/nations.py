"""Each nation's doctrine, reaction and maintenance in one era."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.games.ipw.kit.counters import CATEGORIES
from wartable.games.ipw.sides import SIDE_OF, Nation
from wartable.packs.keys import keyed
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance
from wartable.packs.words import keyword

ERAS = ("1965", "1971", "1990s")
MAPS = ("west", "east")


class Doctrine(Struct, frozen=True):
    level: int
    reactions: int  # in each enemy player turn
    echelon: bool = False  # 4.2: any one of the three impulses
    awacs: bool = False
    provenance: Provenance = "owner"

    def __str__(self) -> str:
        return "echelon" if self.echelon else str(self.level)

    def under_air_campaign(self) -> "Doctrine":
        """18.0-d, 18.0-f."""
        level = 1 if self.level > 1 else 0
        return Doctrine(level, min(level, self.reactions), provenance=self.provenance)


def doctrine_of(level: int | None, reactions: int, awacs: bool, provenance: Provenance = "owner") -> Doctrine:
    """A level of None is the Soviet echelon. 18.0-f: level 0 never reacts."""
    return Doctrine(3 if level is None else level, 0 if level == 0 else reactions, level is None, awacs, provenance)


class Nations:
    """4.0-a: from doctrine.csv."""

    def __init__(self, pack: Pack, era: str) -> None:
        self.doctrine: dict[tuple[Nation, str], Doctrine] = {}
        for row in pack.table("doctrine.csv", "era", "nation", "map", "c3i", "reactions_per_enemy_turn", "awacs"):
            nation, map = row.word("nation", SIDE_OF), row.word("map", ("all", *MAPS))
            level = None if keyword(row.name("c3i")) == "echelon" else row.number("c3i", 0, 3)
            reactions = row.number("reactions_per_enemy_turn", 0, 3)
            doctrine = doctrine_of(level, reactions, row.flag("awacs"), row.provenance())
            if row.word("era", ERAS) == era:
                for each in _named(map, MAPS):
                    if (nation, each) in self.doctrine:
                        raise row.fault("map", f"{nation} already has a level on the {each} map in {era}")
                    self.doctrine[nation, each] = doctrine
        self.reacting: dict[tuple[str, str], Provenance] = {}  # by nation and category of land unit
        for row in pack.table("reaction.csv", "category", "nation", "era"):
            category, named = row.word("category", CATEGORIES), row.word("nation", ("all", *SIDE_OF))
            if row.word("era", ("all", *ERAS)) in ("all", era):
                self.reacting |= {(each, category): row.provenance() for each in _named(named, list(SIDE_OF))}
        listed = keyed(
            pack.table("maintenance.csv", "nation", *ERAS), "nation", lambda row: row.word("nation", SIDE_OF)
        )
        rows = {nation: row for nation, row in listed.items() if row.text(era)}
        self.maintenance: dict[Nation, int] = {nation: row.number(era, 0, 6) for nation, row in rows.items()}
        self.maintenance_provenance = {nation: row.provenance() for nation, row in rows.items()}


def _named(word: str, every: Sequence[str]) -> Sequence[str]:
    return every if word == "all" else [word]
