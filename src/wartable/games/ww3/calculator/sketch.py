"""Two stands on a bare table, as a form describes them."""

from msgspec.structs import replace

from wartable.board.plane import Point
from wartable.engine.odds.forms import Given
from wartable.games.ww3.calculator.forms import FARTHEST, FITTINGS, OWN, VEHICLE, makes
from wartable.games.ww3.ground.features import Feature, FeatureKind, Layout
from wartable.games.ww3.kit import Kit, Terms
from wartable.games.ww3.kit.makes import Make
from wartable.games.ww3.sides import BLUE, RED
from wartable.games.ww3.state import NOWHERE, Command, Group, Index, Place, Screen, Stand, State, Unit
from wartable.packs.pack import Pack

SHOOTER, TARGET, SPOTTER, HQ = range(4)
WIDTH, DEPTH = 6000, 2 * FARTHEST
SMALL = 50  # metres: a wood or a light of this size is one stand's alone
SHELTERS: tuple[FeatureKind, ...] = ("MBUA", "BUA", "LFA", "wood")
TURNS = {"front": 0, "flank": 90, "rear": 180}
OFF_THE_TABLE: tuple[Place, ...] = ("reserve", "station")


def kit_for(pack: Pack) -> Kit:
    flags = ("traits", "river", "jungle", "smoke", "illumination", "time_of_day", "weather", "best_of_three")
    off = dict.fromkeys((*flags, "points_refill", "losses_count", "ask"), False)
    return Kit(pack, Terms(rounds=1, points=0, defender=None, wins_at_limit=None, lays_out=None, **off))


def _make(kit: Kit, stand: Given) -> Make:
    make, weapon, armour = makes(kit.armoury)[stand["type"]], stand.get("weapon", OWN), stand.get("armour", OWN)
    return replace(
        make,
        weapons=make.weapons if weapon == OWN else (weapon.upper(),),
        column=make.column if armour == OWN else armour.upper(),
        features=(*make.features, *(id for id in FITTINGS if stand.get(id))),
    )


def _place(make: Make) -> Place:
    if make.kind == "aircraft":
        return "station" if {"AS", "EWAC"}.intersection(make.weapons) else "raid"
    return "reserve" if make.kind == "battery" else "table"


def _points(kit: Kit, gap: int, off: tuple[bool, bool]) -> tuple[Point, Point]:
    """The shooter is to the south. A stand off the table is measured from its base edge."""
    apart = gap + kit.numbers.stand_m // (2 if any(off) else 1)
    south = 0 if off[0] else DEPTH - apart if off[1] else DEPTH // 4
    return (WIDTH // 2, south), (WIDTH // 2, south + apart)


def position(kit: Kit, given: Given) -> State:
    """The spotter stands where a battery's range is measured from, and the shooter's HQ near enough to call it."""
    entries = given["shooter"][0], given["target"][0]
    both = [_make(kit, each) for each in entries]
    places = [*map(_place, both)]
    points = _points(kit, given["range"], (places[0] == "station", places[1] in OFF_THE_TABLE))
    stands = [
        Stand(
            n,
            place,
            NOWHERE if place in OFF_THE_TABLE else at,
            (180 * n + TURNS[each.get("arc", "front")]) % 360,
            markers=each.get("markers", 0),
            pinned=each.get("pinned", False),
            repulsed=each.get("repulsed", False),
            fire=each.get("fire", False),
            has_fired=True,
            moved=each.get("moved", False),
        )
        for n, (each, place, at) in enumerate(zip(entries, places, points, strict=True))
    ]
    x, y = points[TARGET]
    if entries[SHOOTER].get("spotted") and places[SHOOTER] == "table":  # it is for the player to say that they reach
        stands[SHOOTER] = replace(stands[SHOOTER], at=(x - kit.numbers.stand_m, y))
    stands += [Stand(SPOTTER, "table", points[SHOOTER]), Stand(HQ, "table", (x, y - kit.numbers.stand_m))]
    observer = replace(VEHICLE, name="The", kind="foot", weapons=())
    units = (
        Unit("(shooter)", BLUE, 0, both[SHOOTER]),
        Unit("(target)", RED, 1, both[TARGET]),
        Unit("spotter", BLUE, 0, observer),
        Unit("HQ", BLUE, 0, observer),
    )
    grades = [each.get("grade", "c").upper() for each in entries]
    present = [(each, stand.at) for each, stand in zip(entries, stands, strict=False) if stand.at != NOWHERE]
    covers = {kit.charts.terrain[kind].cover: kind for kind in SHELTERS}
    features = [
        Feature(covers[cover], at, SMALL, SMALL) for each, at in present if (cover := each.get("cover")) in covers
    ]
    state = State(
        phase="tactical",
        turn=1,
        layout=Layout(WIDTH, DEPTH, "temperate", tuple(features)),
        light=given["light"],
        adverse=given.get("adverse", False),
        groups=(
            Group("B1", BLUE, "", grades[0], (), (SHOOTER, SPOTTER, HQ), entries[SHOOTER].get("support", False), False),
            Group("R1", RED, "", grades[1], (), (TARGET,), False, False),
        ),
        units=units,
        stands=stands,
        commands=[Command(HQ), Command(TARGET)],
        screens=[Screen("light", at, SMALL, SMALL) for each, at in present if each.get("lit")],
    )
    state.kit, state.index, state.events = kit, Index.of(state, kit), []
    return state
