"""The exact chances of a shot and of an exchange."""

from functools import lru_cache
from itertools import product

from wartable.games.ww3.events.wording import Mods, total
from wartable.games.ww3.kit.charts import Charts, Effect
from wartable.games.ww3.rules.aiming import Aim, Shot, initiative
from wartable.games.ww3.state import State

Chances = tuple[float, float, float, float]  # no effect, pinned, repulsed, destroyed
EFFECTS: tuple[Effect, ...] = ("", "pinned", "repulsed", "destroyed")
THROWS = tuple(product(range(1, 7), repeat=2))


def margin(charts: Charts, face: int, needed: int) -> Mods:
    """results-c, results-d."""
    key = "excess" if face > needed else "shortfall"
    return ((key, charts.modifiers[key] * abs(face - needed)),) if face != needed else ()


@lru_cache(maxsize=4096)
def _chances(charts: Charts, grade: str, needed: int, bonus: int) -> Chances:
    effects = [charts.result(grade, second + bonus + total(margin(charts, first, needed))) for first, second in THROWS]
    nothing, pinned, repulsed, destroyed = (effects.count(effect) / len(THROWS) for effect in EFFECTS)
    return nothing, pinned, repulsed, destroyed


def of_shot(state: State, aim: Aim, shot: Shot) -> Chances:
    """Once it is fired."""
    return _chances(state.kit.charts, state.group(aim.target).grade, shot.needed, total(shot.result))


def entitled(charts: Charts, lead: int) -> tuple[bool, bool]:
    """initiative-i, initiative-j: who may shoot when the first stand leads by this much."""
    return lead > -charts.numbers.sole_lead, lead < charts.numbers.sole_lead


@lru_cache(maxsize=4096)
def _who_fires(charts: Charts, sees: tuple[float, float], lead: int) -> tuple[float, float, float]:
    first = second = both = 0.0
    for one, other in product((True, False), repeat=2):
        chance = (sees[0] if one else 1 - sees[0]) * (sees[1] if other else 1 - sees[1]) / len(THROWS)
        for a, b in THROWS:
            may = entitled(charts, lead + a - b + (one - other) * charts.modifiers["detected"])
            first += chance * (one and may[0])
            second += chance * (other and may[1])
            both += chance * (one and other and all(may))
    return first, second, both


def who_fires(state: State, out: Aim, back: Aim) -> tuple[float, float, float]:
    """The chance that the first stand fires, that the second does, and that both do, if neither declines."""
    lead = total(initiative(state, out.shooter, out.target)) - total(initiative(state, back.shooter, back.target))
    first, second, both = _who_fires(state.kit.charts, (out.look.chance, back.look.chance), lead)
    return first * bool(out.shots), second * bool(back.shots), both * bool(out.shots and back.shots)
