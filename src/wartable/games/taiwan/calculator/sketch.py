"""A position of seven hexes or one land area, with just the components that a ground combat reads."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from wartable.board import grid
from wartable.engine.odds.forms import Given
from wartable.games.taiwan.calculator.forms import AIR_LEVELS, FEATURES, LAND_AREA, TYPES
from wartable.games.taiwan.index import Index
from wartable.games.taiwan.kit import Kit
from wartable.games.taiwan.kit.counters import Face, Unit, UnitNumber, Units
from wartable.games.taiwan.kit.display import Display
from wartable.games.taiwan.kit.island import NO_BRIDGES, Island
from wartable.games.taiwan.kit.tables import Tables
from wartable.games.taiwan.options import switches
from wartable.games.taiwan.places import PENGHU, STRAIT, Place
from wartable.games.taiwan.rules import strengths
from wartable.games.taiwan.scenario import ScenarioFile
from wartable.games.taiwan.sides import ALLIES, PRC, SIDE_OF, Nation, Side
from wartable.games.taiwan.standard import STANDARD
from wartable.games.taiwan.state import DISRUPTED, ISOLATED, RETREATED, UNSUPPLIED, Marker, Share, State, Tally

HEX = 505
RING = grid.around(HEX)
NATIONS: tuple[Nation, ...] = (*SIDE_OF,)
STATUSES = {"unsupplied": UNSUPPLIED, "isolated": ISOLATED, "disrupted": DISRUPTED, "retreated": RETREATED}
TOO_HEAVY = 999  # halves of a stacking point; every other unit here weighs nothing


class _Island(Island):
    def __init__(self, terrain: str, features: frozenset[str], across: Sequence[Place]) -> None:
        self.terrain, self.features = {HEX: terrain}, {HEX: features}
        self.urban, self.cities = frozenset([HEX] * (terrain == "urban")), frozenset([HEX] * ("city" in features))
        self.stacking = dict.fromkeys((HEX, *RING), 0)
        self._rivers = {(hex, HEX) for hex in across}


class _Display(Display):
    def __init__(self) -> None:
        self.lands, self.sea_boxes = (PENGHU,), {PENGHU: STRAIT}


class _Kit(Kit):
    def __init__(self, tables: Tables, advanced: bool, island: Island, surprise: bool, units: list[Unit]) -> None:
        self.tables, self.numbers, self.advanced, self.procedures = tables, tables.numbers, advanced, STANDARD
        self.terms = ScenarioFile("taiwan", surprise_turns=int(surprise))
        self.switches = switches({"us_unprepared": True})  # only the units that it is to touch are of the US Army
        self.island, self.display = island, _Display()
        self.units = [*map(self._with_options, units)]
        self.faces = [unit.faces for unit in self.units]
        self.unit_numbers = {unit.id: n for n, unit in enumerate(units)}
        self.ground, self.hqs = self._by_side("ground"), {PRC: [], ALLIES: []}


class Sketch:
    """The PRC attacks the ROC. Nameless units of no strength make up the hexes, nationalities and formations."""

    def __init__(self, tables: Tables, advanced: bool, given: Given) -> None:
        self._given, self._units, self._at = given, list[Unit](), list[Place]()
        self._status: list[int] = []
        self._damage: dict[UnitNumber, int] = {}
        ashore = given["terrain"] == LAND_AREA
        self.place = PENGHU if ashore else HEX
        ring = (PENGHU,) * len(RING) if ashore else RING
        crosses = given["attacker"][0][
            "river"
        ]  # the lead stands in the first hex, and any on the other bank in the second
        attackers = self._force("attacker", PRC, [ring[each["river"] != crosses] for each in given["attacker"]])
        defenders = self._force("defender", ALLIES, [self.place] * len(given["defender"]))
        hexes, nations, formations = given["hexes"], given["nationalities"], given.get("formations", 1)
        for n in range(1, max(hexes, nations, formations)):
            hex, nation = ring[max(1, min(n, hexes - 1))], NATIONS[n * (n < nations)]
            attackers += (self._add(_nobody(PRC, nation, str(n * (n < formations))), hex),)
        if given["attacker_mixed"]:
            self._add(_nobody(PRC, "MA"), ring[0])
        if given["defender_mixed"]:
            self._add(_nobody(ALLIES, "US"), self.place)
        hqs = self._hqs("attacker", PRC), self._hqs("defender", ALLIES)
        features = frozenset(id for id in FEATURES if given[id])
        island = _Island(given["terrain"], features, [RING[not crosses]])
        self.state = self._state(_Kit(tables, advanced, island, given["surprise"], self._units))
        counted = tuple(n for n, each in zip(defenders, given["defender"], strict=True) if not each["excess"])
        self._tally = partial(strengths.tally, self.state, self.place, attackers, 0, counted, defenders[0], hqs=hqs)

    def tally(self, support: tuple[int, int]) -> Tally:
        def named(shares: tuple[Share, ...]) -> tuple[Share, ...]:
            return tuple(share for share in shares if self._units[share.unit].name)

        tally = self._tally(support=support)
        return replace(tally, attack=named(tally.attack), defence=named(tally.defence))

    def _add(self, unit: Unit, place: Place, entry: Given | None = None) -> UnitNumber:
        n, entry = len(self._units), entry or {}
        self._units.append(replace(unit, id=str(n)))
        self._at.append(place)
        self._status.append(sum(flag for id, flag in STATUSES.items() if entry.get(id)))
        if entry.get("damage"):
            self._damage[n] = entry["damage"]
        return n

    def _force(self, role: str, side: Side, places: Sequence[Place]) -> Units:
        given, units = self._given, []
        crowded = given[f"{role}_overstacked"] or any(each.get("excess") for each in given[role])
        for n, (each, place) in enumerate(zip(given[role], places, strict=True)):
            face = Face(
                each["strength"], each["strength"], 0, given[f"{role}_efficiency"], TOO_HEAVY * (crowded and not n)
            )
            unit = replace(
                _nobody(side, "PRC" if side == PRC else "ROC"),
                name=f"{role.capitalize()} {n + 1}",
                type=each["type"],
                gait=TYPES.get(each["type"], TYPES["infantry"])[1],
                faces=(face,) * each.get("steps", 2),
                traits=frozenset(["army"] * (given[f"{role}_us_unprepared"] and not n)),
            )
            units.append(self._add(unit, place, each))
        return tuple(units)

    def _hqs(self, role: str, side: Side) -> Units:
        hq = replace(_nobody(side, "PRC"), name=f"{role.capitalize()}'s HQ", type="hq")
        return tuple(
            self._add(replace(hq, faces=(Face(each["value"]),)), STRAIT, each)
            for each in self._given.get(f"{role}_hq", ())
        )

    def _state(self, kit: Kit) -> State:
        given, weather = self._given, self._given.get("weather", "clear")
        state = State(
            turn=1,
            step=strengths.EXPLOITATION if given["exploitation"] else "basic_combat",
            season="spring",
            skies={STRAIT: weather},
            initiative=PRC,
            first=PRC,
            alerted=True,
            vp={},
            turn_vp={},
            at=self._at,
            status=self._status,
            aboard={},
            damage=self._damage,
            missions={},
            due={},
            control={self.place: PRC} if given["clearing"] else {},
            clearing={self.place: Marker(ALLIES)} if given["clearing"] else {},
            beachheads={},
            overrun=(),
            mines={},
            sites={},
            air_level=AIR_LEVELS.get(given.get("air_superiority", ""), 0),
            air_points={},
            air_strength={},
            air_lost={},
            submarines={},
            airmobile={},
            airmobile_used={},
            sea_lift={},
            replacements={},
            left={},
            lifted={},
            unloaded={},
            assaults={0: self.place} if given["amphibious"] else {},
        )
        stacks = {place: tuple(n for n, at in enumerate(self._at) if at == place) for place in self._at}
        state.kit, state.index = kit, Index(stacks, {}, {}, {}, NO_BRIDGES)
        return state


def _nobody(side: Side, nation: Nation, formation: str = "0") -> Unit:
    return Unit("", "", "ground", nation, side, "infantry", (Face(),), frozenset(), (), "owner", formation)
