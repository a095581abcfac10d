"""18.3.4 to 18.3.6: the blows that fall before the first turn."""

from math import ceil

from wartable.engine.decisions import draw
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.advanced.phases import SET_UP
from wartable.games.taiwan.advanced.strikes import collateral, detection, missiles, special_rules
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import JAPAN, TAIWAN
from wartable.games.taiwan.procedures import Step
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import State


async def catch_on_the_ground(state: State) -> bool:
    """18.3.4-h, 18.3.4-i, 18.3.7-e."""
    kit, types, caught = state.kit, dict[str, list[UnitNumber]](), list[UnitNumber]()
    rule = special_rules.number(state, "half_flown")
    for unit in bases.at_base(state, TAIWAN, ALLIES) if kit.terms.surprise.half_flown else ():
        types.setdefault(kit.units[unit].type, []).append(unit)
    for type, units in types.items():
        for _ in range(ceil(len(units) / 2)):
            unit = await draw([(kit.unit_options[each], 1) for each in units], rule, f"An unready {type}")
            units.remove(unit)
            bases.put(state, unit, "flown")
            caught.append(unit)
    if caught:
        state.tell(News(rule, "half_flown", ALLIES, tuple(sorted(caught))))
    if kit.terms.surprise.japan_grounded and bases.at_base(state, JAPAN, ALLIES):
        state.tell(News(special_rules.number(state, "japan_grounded"), "japan_grounded", ALLIES))
    return True


def _watching(state: State) -> bool:
    return state.kit.terms.surprise.naval_detection


def _firing(state: State) -> bool:
    return state.kit.terms.surprise.missile_strikes > 0


STEPS = (
    Step("unready", SET_UP, "Unready Aircraft", "18.3.4-h", "nobody", catch_on_the_ground),
    Step(
        "opening_search", SET_UP, "Naval Detection", "18.3.4-j", "nobody", detection.search_before_play, used=_watching
    ),
    Step(missiles.BEFORE_PLAY, SET_UP, "Opening Missiles", "18.3.4-k", "PRC", missiles.declare_or_fire, used=_firing),
    Step(
        "opening_collateral",
        SET_UP,
        "Collateral Damage",
        "18.3.4-k",
        "nobody",
        collateral.close_the_phase,
        used=_firing,
    ),
)
