"""What the army builder is shown: the types of stand, and the price and faults of a list."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from wartable.engine.armies import (
    Armament,
    ArmyList,
    Catalogue,
    Design,
    DesignClass,
    Draft,
    Engagement,
    GroupList,
    GroupReview,
    Named,
    Review,
    StandType,
)
from wartable.engine.layout import cells
from wartable.engine.rules import Rules
from wartable.engine.views import Chart
from wartable.engine.views.tabletop import Muster
from wartable.engine.wording import capital, count
from wartable.errors import WartableError
from wartable.games.ww3 import army_files, lists
from wartable.games.ww3.events.wording import COLUMNS, signed
from wartable.games.ww3.kit import Kit
from wartable.games.ww3.kit.charts import ZONES
from wartable.games.ww3.kit.makes import ATGW, FEATURES, TRAITS, Make, PriceClass
from wartable.games.ww3.options import OPTIONS, PICK_UP
from wartable.games.ww3.rules.command import BEST_OF
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.staff.army import army_for
from wartable.games.ww3.view.table import model
from wartable.packs.words import keyword

GRADES = {"A": "Elite", "B": "The best regulars", "C": "Trained regulars", "D": "Militia and raw troops"}
SPEEDS = {
    "foot": "On foot",
    "wheeled": "Wheeled",
    "half_track": "Half-tracked",
    "slow": "Slow tracked",
    "medium": "Medium tracked",
    "fast": "Fast tracked",
    "very_fast": "Very fast tracked",
    "helicopter": "Helicopter",
}
TARGETS = {id: capital(words) for id, (words, _) in COLUMNS.items()}
NATIONS = {"generic": "Any nation", "own": "Your own"}
ARMS = FOOT, TANKS, CARRIERS, GUNS, FLAK, AIR = "Foot", "Tanks", "APCs", "Artillery", "Air defence", "Air"
PRINTED_CHARTS = ("tactical-a", "terrain-s", "detection-b", "effect-a", "results-b")
TWO_TARGETS = "Where a stand has two classes of armour, the second is used by any weapon that has a score in it."
PRICED_FEATURES = {"armoured": "armoured_aircraft", "ew": "ew_suite"}
EXTRAS = {**PRICED_FEATURES, **dict.fromkeys(ATGW, "ATGW"), **{id: id for id in ("AAA", "light_mortars", "skirts")}}
POINTS_SPAN = OPTIONS["points"].span or (0, 0)


def _named(ids: Iterable[str], names: Mapping[str, str]) -> list[Named]:
    return [Named(id, names[id]) for id in ids]


def _arm(make: Make) -> str:
    if make.kind in ("helicopter", "aircraft"):
        return AIR
    if make.air_defence:
        return FLAK
    if make.supports:
        return GUNS
    return FOOT if make.kind == "foot" else TANKS if "TANK" in make.price_class else CARRIERS


class Ww3Quartermaster:
    def __init__(self, rules: Rules[Any]) -> None:
        self._rules = rules
        self._kit: Kit = rules.kit
        self._armoury, self._charts = self._kit.armoury, self._kit.charts

    def catalogue(self) -> Catalogue:
        armoury, board, house = self._armoury, self._rules.board(), self._house_prices()
        charts = {chart.rule: chart for chart in board.charts}
        return Catalogue(
            title=board.title,
            sides=board.sides,
            terms=Muster(int(OPTIONS["points"].values[0]), defends=False, traits=False),
            points_span=POINTS_SPAN,
            group_size=self._kit.numbers.group_size,
            usual_grade="C",
            usual_design=Design("", "TANK", mobility="fast", weapons=("M_GUN",)),
            types=[self._type(make, make.id, house) for make in armoury.makes.values()],
            arms=list(ARMS),
            classes=[self._class(id, like) for id, like in armoury.classes.items()],
            stock=[(group, lists.group_price(armoury, armoury.makes, group)) for group in armoury.stock.values()],
            grades=[
                Named(id, GRADES[id], f"\N{MULTIPLICATION SIGN}{lists.figure(grade.multiplier)} points")
                for id, grade in self._charts.grades.items()
            ],
            traits=_named(TRAITS, TRAITS),
            zones=[Named(zone, zone.capitalize()) for zone in ZONES],
            targets=_named(TARGETS, TARGETS),
            dug_in_points=armoury.points["dug_in"],
            obstacle_points=armoury.points["obstacle"],
            stand_size=self._kit.numbers.stand_m,
            scales=self._charts.scales,
            charts=[self._turn(), self._effects(), *(charts[rule] for rule in PRINTED_CHARTS)],
            notes=[TWO_TARGETS, *(line for line in board.house if "score for effect" in line)],
        )

    def review(self, draft: Draft) -> Review:
        army, checked = draft.army, lists.check(self._armoury, draft.army, draft.terms)
        unsound, house = {fault.design for fault in checked.faults}, self._house_prices()
        terms, defender = draft.terms, NAMES[0] if draft.terms.defends else "none"
        return Review(
            points=checked.points,
            left=terms.points - checked.points,
            groups=[
                GroupReview(points, self._lines(checked.makes, group), self._drill(checked.makes, group))
                for group, points in zip(army.groups, checked.group_points, strict=True)
            ],
            designs=[
                None if n in unsound else self._type(checked.makes[keyword(design.name)], design.name, house)
                for n, design in enumerate(army.designs)
            ],
            faults=checked.faults,
            battle=Engagement(PICK_UP[0], {"points": terms.points, "traits": terms.traits, "defender": defender}),
        )

    def suggest(self, terms: Muster, seed: int) -> ArmyList:
        least, most = POINTS_SPAN
        if not least <= terms.points <= most:
            raise WartableError(f"An army can be suggested for {least:,} to {most:,} points")
        return army_for(self._armoury, terms, seed)

    def write(self, draft: Draft) -> bytes:
        return army_files.write(self._armoury, draft)

    def read(self, name: str, data: bytes) -> Draft:
        return army_files.read(self._armoury, name, data)

    def _turn(self) -> Chart:
        numbers = self._kit.numbers
        phases = {
            "Command": "Dice each group's command points (CP). A repulsed stand recovers on its morale score, "
            f"and each suppression marker goes on {numbers.marker_score}+.",
            "Marches": f"Singly, or linked within {numbers.link_m:,} m. "
            f"Never within {numbers.march_ban_m:,} m of an enemy.",
            "Air cover": "Air superiority and EW flights go on station, and may fight.",
            "Air attacks": f"The enemy shoots first. Attacks in a game: strike {numbers.strike_sorties}, "
            f"close support {numbers.cas_sorties}.",
            "Tactical": "One group at a time. To fire, both stands dice to detect and for initiative; "
            "a shot then dices for effect and for its result.",
        }
        rows = [cells(f"{n}. {phase}", text) for n, (phase, text) in enumerate(phases.items(), 1)]
        return Chart("The turn", "sequence-a", [], rows, [])

    def _effects(self) -> Chart:
        numbers = self._kit.numbers
        effects = {
            "Pinned": f"Takes {count(numbers.pinned_markers, 'suppression marker')}, and may not go nearer the enemy.",
            "Repulsed": f"Takes {count(numbers.repulsed_markers, 'suppression marker')}, and falls back "
            f"{numbers.retreat_m:,} m, into cover if it can. An aircraft breaks off.",
            "Broken": "A group that fails its test goes back at least half a move each turn, and opens no fire. "
            "A side loses when half its groups are broken.",
        }
        return Chart("Pinned, repulsed and broken", "results-k", [], [cells(*row) for row in effects.items()], [])

    def _house_prices(self) -> set[str]:
        rows = self._kit.pack.table("points.csv", "item")
        return {row.word("item", self._armoury.points) for row in rows if row.provenance() == "house"}

    def _type(self, make: Make, id: str, house: set[str]) -> StandType:
        charts, moves = self._charts, make.kind in ("foot", "vehicle", "helicopter")
        columns = [make.special or make.column] if make.kind == "battery" else [make.column, make.special]
        extras = [PRICED_FEATURES.get(feature) for feature in make.features if "EWAC" not in make.weapons]
        return StandType(
            id=id,
            name=make.name,
            nation=NATIONS.get(make.nation, make.nation),
            arm=_arm(make),
            symbol=model(make),
            price_class=self._armoury.classes[make.price_class].name,
            targets=_named(filter(None, columns), TARGETS),
            speed=SPEEDS[make.mobility] if moves else "Off table",
            move=charts.moves[make.mobility] if moves else None,
            march=charts.marches[make.mobility] if moves else None,
            weapons=[
                Armament(weapon.name, weapon.range, [weapon.scores.get(column) for column in TARGETS])
                for weapon in (charts.weapons[weapon] for weapon in make.weapons)
            ],
            features=[FEATURES[feature] for feature in make.features],
            prices={grade: self._armoury.price(make, grade) for grade in charts.grades},
            house_price=not house.isdisjoint((make.price_class, *extras)),
        )

    def _class(self, id: str, like: PriceClass) -> DesignClass:
        def offer(item: str, name: str, *notes: str) -> Named:
            extra = self._armoury.points[EXTRAS[item]] if item in EXTRAS else 0
            return Named(item, name, ", ".join([*notes, *[f"+{lists.figure(extra)} pts"] * bool(extra)]))

        weapons = {weapon: self._charts.weapons[weapon] for weapon in like.weapons}
        return DesignClass(
            id=id,
            name=like.name,
            points=self._armoury.points[id],
            armour=_named(like.armour, TARGETS),
            speeds=_named(lists.VEHICLE_MOBILITIES if like.kind == "vehicle" else (), SPEEDS),
            needs=like.needs,
            weapons=[offer(key, w.name, f"{w.range:,} m" if w.range else "off table") for key, w in weapons.items()],
            most_weapons=like.most_weapons,
            features=[offer(key, FEATURES[key]) for key in like.features if key not in lists.ALWAYS.get(id, ())],
        )

    def _lines(self, makes: dict[str, Make], group: GroupList) -> list[float | None]:
        return [
            lists.group_price(self._armoury, makes, replace(group, stands=(line,)))
            if keyword(line[0]) in makes
            else None
            for line in group.stands
        ]

    def _drill(self, makes: dict[str, Make], group: GroupList) -> list[tuple[str, str]]:
        charts, numbers, terms = self._charts, self._kit.numbers, self._kit.terms
        if (grade := charts.grades.get(group.grade)) is None:
            return []
        dice = f"{grade.dice}d6" if grade.dice <= grade.kept else f"lowest {grade.kept} of {grade.dice}d6"
        if group.grade == "A" and terms.best_of_three:
            dice = f"best {grade.kept} of {BEST_OF}d6"
        dice += "".join(f" {signed(charts.modifiers[t])}" for t in ("mobile", "cautious") if t in group.traits)
        if "no_radio" in group.traits:
            dice += f", less 1d6/{numbers.no_radio_divisor} rounded down"
        points = grade.tactical_points + charts.mobile_points * ("mobile" in group.traits)
        shaken = "repulsed or lost" if terms.losses_count else "repulsed"
        drill = [
            ("Command dice", dice),
            ("Tactical points", f"{points} a command point" if terms.points_refill else f"{points} a turn"),
            ("Morale", f"{grade.morale}+"),
            ("Tests at", f"{numbers.test_repulsed} {shaken}, or {numbers.test_pinned} with the pinned"),
        ]
        calls = [makes[keyword(name)].supports for name, n in group.stands if n and keyword(name) in makes]
        if calls and all(calls):
            drill.append(
                ("Support fire", f"on {numbers.support_score}+, within {numbers.call_m:,} m of any friendly HQ")
            )
        elif any(calls):
            drill.append(("Support fire", f"within {numbers.call_m:,} m of its HQ"))
        return drill
