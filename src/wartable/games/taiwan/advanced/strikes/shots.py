"""S23.4.1, S17.2: the column and modifiers of one strike roll. The preview and the roll both come from here."""

from typing import NamedTuple

from wartable.games.taiwan.advanced.air import cover
from wartable.games.taiwan.advanced.strikes import targets
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import Terms, total
from wartable.games.taiwan.missions import NO_UNIT, POINT_DETECTED, Target
from wartable.games.taiwan.places import LAST_AREA
from wartable.games.taiwan.rules import contacts, dice, ships, stacking
from wartable.games.taiwan.rules.questions import Bar
from wartable.games.taiwan.sides import ENEMY, PRC
from wartable.games.taiwan.state import FLIPPED, State

DAMAGE = {"-": 0, "1": 1, "2": 2, "X": 3}  # S27.0-b, S23.3-d
GROUNDS = {  # S23.4.1-b
    **dict.fromkeys(("flat", "marsh"), "flat_marsh"),
    **dict.fromkeys(("highland", "highland_woods"), "highland"),
    **dict.fromkeys(("mountain", "high_mountain"), "mountain"),
    "urban": "urban",
}
STRONGEST = 6  # the chart's highest strike value


class Strike(NamedTuple):
    """One roll on the strike chart."""

    target: Target
    unit: UnitNumber = NO_UNIT  # none: a cruise missile
    standoff: bool = False
    fire: int = 0  # the + results of SAMs and AAA
    intercepted: bool = False
    bombardment: bool = False


def terrain_at(state: State, target: Target) -> str:
    """6.5.3.1-a, 6.5.3.2-a, 5.1.4.6-a."""
    if target.place > LAST_AREA:
        return state.kit.island.terrain[target.place]
    return "flat" if target.site == "port" or targets.is_ship(state, target) else "rough"


def hardened(state: State, target: Target) -> bool:
    """14.0-a."""
    return target.site == "airbase" and "hardened" in state.kit.island.features.get(target.place, ())


def through_the_tunnel(state: State, target: Target) -> bool:
    """2.4-a."""
    return target.kind == "hex" and "tunnel" in state.kit.island.features.get(target.place, ())


def on_foot(state: State, target: Target) -> bool:
    units = state.kit.units
    return target.kind == "unit" and units[target.unit].kind == "ground" and not units[target.unit].vehicle


def ground(state: State, target: Target) -> str:
    """S17.2-b, S23.4.2-a, S23.4.3-a, S26.1.3-a: the heading that a target is read under."""
    if target.kind in ("tracks", "missiles"):
        return "air_defence_track"
    if targets.is_ship(state, target):
        return "naval"
    if hardened(state, target):
        return "hardened"
    return "rough_or_woods" if target.kind == "hex" else GROUNDS.get(terrain_at(state, target), "rough_or_woods")


def _firer(state: State, strike: Strike) -> str:
    """S23.3-c, S23.4.4-a, S18.4-a, S17.3-a, 17.18-a."""
    if strike.unit == NO_UNIT:
        return "cruise_missile"
    counter, face, kind = state.kit.units[strike.unit], state.face(strike.unit), strike.target.kind
    if strike.bombardment:
        return f"air_{min(ships.support_value(state, strike.unit), STRONGEST)}"
    if counter.hq:
        return "us_hq" if counter.nation == "US" else "other_hq"
    if kind in ("tracks", "missiles") and cover.is_weasel(state, strike.unit, kind == "tracks"):
        return "wild_weasel" if face.strike or counter.kind == "helicopter" else ""
    return f"helicopter_{min(face.support, 2)}" if counter.kind == "helicopter" else f"{counter.kind}_{face.strike}"


def column(state: State, strike: Strike) -> str | None:
    """None if the chart forbids the strike."""
    return state.kit.charts.strike.get(_firer(state, strike), {}).get(ground(state, strike.target))


def too_weak(state: State, strike: Strike) -> Bar:
    return None if column(state, strike) else ("is too weak for such a target", "S23.4.1-a")


def _overstacked(state: State, target: Target) -> bool:
    return target.place > LAST_AREA and stacking.room(state, target.place, target.side) < 0


def modifiers(state: State, strike: Strike) -> Terms:
    kit, target = state.kit, strike.target
    if strike.bombardment:  # 17.18-c
        return kit.tables.terms("strike", overstacked=_overstacked(state, target))
    firer, weather = None if strike.unit == NO_UNIT else kit.units[strike.unit], state.weather(target.place)
    common = kit.tables.terms(
        "strike",
        pilot=firer.pilot if firer else 0,
        adf=strike.fire,
        intercepted=strike.intercepted,
        non_us_cruise=not firer and ENEMY[target.side] == PRC,
        overcast=weather == "overcast" and not (firer and firer.hq),
        storm=weather == "storm",
    )
    return common + (_against_a_ship if targets.is_ship(state, target) else _against_the_land)(state, strike)


def _against_a_ship(state: State, strike: Strike) -> Terms:
    """S17.2-b, 3.4-a."""
    firer = None if strike.unit == NO_UNIT else state.kit.units[strike.unit]
    return state.kit.tables.terms(
        "strike",
        point_detection=contacts.level(state, strike.target.unit) == POINT_DETECTED,
        naval_air=firer is not None and "naval_air" in firer.traits,
        close_in=firer is not None and firer.kind == "air" and not strike.standoff,
        cruise_at_ship=not firer,
        firer_damage=state.damage.get(strike.unit, 0),
    )


def _against_the_land(state: State, strike: Strike) -> Terms:
    kit, target = state.kit, strike.target
    firer = None if strike.unit == NO_UNIT else kit.units[strike.unit]
    features = kit.island.features.get(target.place, frozenset())
    return kit.tables.terms(
        "strike",
        target_marker=state.marks.get(targets.key(state, target), 0),
        overstacked=_overstacked(state, target),
        high_mountain=target.kind == "hex" and terrain_at(state, target) == "high_mountain",
        tunnel=through_the_tunnel(state, target),
        ah1z=target.kind == "tracks" and firer is not None and firer.kind == "helicopter",
        reduced_hq=firer is not None and firer.hq and state.status[strike.unit] & FLIPPED,
        cover=target.kind == "unit" and not features.isdisjoint(("city", "fortification")),
        bridge_or_beachhead=target.site.startswith(("bridge", "beachhead")),
        missile_stock=target.kind == "missiles",
        aaa_track=target.track == "aaa",
        standoff_vs_leg=strike.standoff and on_foot(state, target),
    )


def chances(state: State, strike: Strike) -> dict[int, float]:
    """Of each amount of damage."""
    if not (read := column(state, strike)):
        return {0: 1.0}
    results = state.kit.tables.chances("strike", total(modifiers(state, strike)), read)
    return {DAMAGE[result]: chance for result, chance in results.items()}


async def roll(state: State, strike: Strike, rule: str) -> int:
    """The damage. A striker that was reduced on its way may have become too weak to do any."""
    if not (read := column(state, strike)):
        state.tell(News("S23.4.1-a", "too_weak", ENEMY[strike.target.side], (strike.unit,)))
        return 0
    target, units = strike.target, (strike.unit,) * (strike.unit != NO_UNIT)
    firer = state.kit.units[strike.unit] if units else "A cruise missile"
    words = f"{firer} {'bombards' if strike.bombardment else 'strikes'} {targets.name(state, target)}"
    terms, side = modifiers(state, strike), ENEMY[target.side]
    result = await dice.on_chart(
        state, rule, "strike", side, terms, units=units, place=target.place, column=read, word=words
    )
    return DAMAGE[result]


def close_in_guns(state: State, ship: UnitNumber) -> tuple[str, Terms]:
    """S26.1-d: the column and modifiers of a ship's AAA against a missile or another ship's strike."""
    terms = cover.aaa_terms(state, state.at[ship], state.kit.units[ship].nation, None)
    return cover.column(state, cover.of_ship(state, ship), "aaa"), terms


async def roll_past_the_guns(state: State, strike: Strike, rule: str) -> int:
    """S26.1-d, S17.3-a: a missile or a ship's strike, which only a target ship's AAA can stop."""
    target = strike.target
    if targets.is_ship(state, target):
        read, terms = close_in_guns(state, target.unit)
        firer = "a cruise missile" if strike.unit == NO_UNIT else f"the salvo of {state.kit.units[strike.unit]}"
        result = await dice.on_chart(
            state, "S26.1-d", "aaa", target.side, terms, place=target.place, column=read, word=firer
        )
        if result in ("A", "X"):
            state.tell(News("S26.1-d", "stopped", target.side, (target.unit,)))
            return 0
        strike = strike._replace(fire=cover.PLUS.get(result, 0))
    return await roll(state, strike, rule)
