"""The types of stand, their prices, and the battle groups that come with the game."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from wartable.engine.armies import GroupList
from wartable.games.ww3.kit.charts import COLUMNS, GRADES, MOBILITIES, WEAPONS, charts, keyed
from wartable.packs.pack import Pack
from wartable.packs.tables import Provenance, Row
from wartable.packs.words import keyword, not_one_of

Kind = Literal["foot", "vehicle", "helicopter", "aircraft", "battery"]

KINDS: tuple[Kind, ...] = ("foot", "vehicle", "helicopter", "aircraft", "battery")
CLASSES = (
    *("OBS", "RG", "IG", "MORTARS", "AAA_FOOT", "SMT", "APC", "MICV", "LT_TANK", "TANK_MINUS", "TANK", "TANK_PLUS"),
    *("PD_SAM", "AD_SAM", "ART", "SALVO_RL", "HEL", "TRANSPORT_HEL", "AIRCRAFT"),
)
EXTRAS = ("light_mortars", "AAA", "ATGW", "ew_suite", "armoured_aircraft", "skirts", "dug_in", "obstacle")
FEATURES = {
    "carries": "Carries a foot stand",
    "skirts": "Skirts or reactive armour",
    "radar": "Radar",
    "fixed_gun": "Fixed gun",
    "remote_launcher": "Remote launcher",
    "light_mortars": "Light mortars",
    "armoured": "Armoured aircraft",
    "ew": "EW suite",
    "transport": "Transport",
    "old_fire_control": "No modern ammunition or fire control",
}
TRAITS = {"mobile": "Mobile", "cautious": "Cautious", "no_radio": "No radios", "jungle": "Jungle trained"}
ATGW = ("L_ATGW", "M_ATGW", "H_ATGW")
BARRAGES = ("L_BAR", "M_BAR", "H_BAR", "SALVO_RL")
SAMS = ("PD_SAM", "AD_SAM")


class Make(Struct, frozen=True, cache_hash=True):
    """A type of stand."""

    id: str
    name: str
    nation: str
    kind: Kind
    price_class: str
    column: str  # as a target
    special: str  # ART or SAM: the column for weapons that have a score in it
    mobility: str
    weapons: tuple[str, ...]
    features: tuple[str, ...]

    @property
    def supports(self) -> bool:
        """army-g: it picks its targets by an HQ."""
        return self.kind in ("helicopter", "aircraft", "battery") or self.special == "ART"

    @property
    def air_defence(self) -> bool:
        """It may stand behind its base edge, or on the table."""
        return self.kind in ("foot", "vehicle") and bool(self.weapons) and {*self.weapons} <= {"AAA", *SAMS}


class PriceClass(Struct, frozen=True):
    """house-e: what a player's own type may have at this price."""

    name: str
    kind: Kind
    special: str
    armour: tuple[str, ...]
    needs: str
    weapons: tuple[str, ...]
    most_weapons: int
    features: tuple[str, ...]


class Armoury:
    def __init__(self, pack: Pack) -> None:
        self.charts = charts(pack)
        columns = ("name", "kind", "shot_at_as", "armour", "needs", "weapons", "most_weapons", "features")
        self.classes = {id: _class(row) for id, row in keyed(pack, "classes.csv", "class", CLASSES, *columns).items()}
        self.points: dict[str, float] = {}
        self._prices: dict[Make, float] = {}
        for item, row in keyed(pack, "points.csv", "item", (*CLASSES, *EXTRAS), "points").items():
            self.points[item] = row.decimal("points")
            if self.points[item] < 0:
                raise row.fault("points", "a price cannot be less than nothing")
        self.makes: dict[str, Make] = {}
        self.provenance: dict[str, Provenance] = {}
        for file in ("vehicles.csv", "other_stands.csv"):
            for row in pack.table(file, "id", "name", "nation", "class", "target_class", "weapons", "mobility"):
                if (make := self._make(row)).id in self.makes:
                    raise row.fault("id", f"{make.id} is listed twice")
                self.makes[make.id], self.provenance[make.id] = make, row.provenance()
        self.stock: dict[str, GroupList] = {}
        for row in pack.table("battle_groups.csv", "id", "name", "grade", "traits", "hq", "stands"):
            if (id := keyword(row.name("id"))) in self.stock:
                raise row.fault("id", f"{id} is listed twice")
            self.stock[id] = self._group(row)

    def _make(self, row: Row) -> Make:
        """types-b, vehicles-d: each type and its weapons are a row of vehicles.csv or other_stands.csv."""
        price_class = row.word("class", CLASSES)
        like = self.classes[price_class]
        features = {*row.words("flags", FEATURES), *row.words("house_flags", FEATURES)}
        features |= {"carries"} if row.text("usual_passenger") else set()
        moves = like.kind in ("foot", "vehicle", "helicopter") or row.text("mobility")
        mobility = row.word("mobility", MOBILITIES) if moves else ""
        if (mobility == "helicopter") != (like.kind == "helicopter"):
            raise row.fault(
                "mobility", f"the class {price_class} is of the kind {like.kind}, and cannot move as {mobility}"
            )
        return Make(
            id=keyword(row.name("id")),
            name=row.name("name"),
            nation=row.name("nation"),
            kind=like.kind,
            price_class=price_class,
            column=row.word("target_class", COLUMNS),
            special=like.special,
            mobility=mobility,
            weapons=row.words("weapons", WEAPONS),
            features=tuple(feature for feature in FEATURES if feature in features),
        )

    def _group(self, row: Row) -> GroupList:
        stands = []
        for name, count in re.findall(r"([^:]+):\s*(\d{1,3})[\s,;]*", row.name("stands")):
            if keyword(name) not in self.makes:
                raise row.fault("stands", not_one_of(name, self.makes))
            stands.append((keyword(name), int(count)))
        if (total := sum(count for _, count in stands)) != self.charts.numbers.group_size:
            raise row.fault("stands", f"a group has {self.charts.numbers.group_size} stands, not {total} (army-b)")
        hq = row.word("hq", [name for name, _ in stands])
        return GroupList(
            row.name("name")[:40], row.word("grade", GRADES), hq, tuple(stands), row.words("traits", TRAITS)
        )

    def price(self, make: Make, grade: str = "C") -> float:
        """points-a, points-b, points-c, points-d from points.csv; points-e, points-f, points-g from grades.csv."""
        if make not in self._prices:
            self._prices[make] = self._price(make)
        return self._prices[make] * self.charts.grades[grade].multiplier

    def _price(self, make: Make) -> float:
        extras = {
            "light_mortars": "light_mortars" in make.features,
            "AAA": "AAA" in make.weapons,
            "ATGW": any(weapon in ATGW for weapon in make.weapons),
            "ew_suite": "ew" in make.features and "EWAC" not in make.weapons,
            "armoured_aircraft": "armoured" in make.features,
            "skirts": "skirts" in make.features,
        }
        return self.points[make.price_class] + sum(self.points[extra] for extra, has in extras.items() if has)


def _class(row: Row) -> PriceClass:
    row.name("armour")
    return PriceClass(
        row.name("name"),
        row.word("kind", KINDS),
        row.word("shot_at_as", ("ART", "SAM")) if row.text("shot_at_as") else "",
        row.words("armour", COLUMNS),
        row.word("needs", WEAPONS) if row.text("needs") else "",
        row.words("weapons", WEAPONS),
        row.number("most_weapons", 0, 8),
        row.words("features", FEATURES),
    )


@lru_cache(maxsize=8)
def armoury(pack: Pack) -> Armoury:
    return Armoury(pack)
