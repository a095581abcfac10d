"""The exact chances of a shot, an exchange and a raid."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from wartable.games.ww3.events.wording import Mods, total
from wartable.games.ww3.kit.charts import Charts, Effect
from wartable.games.ww3.rules import aiming, spotting
from wartable.games.ww3.rules.aiming import Aim, Shot, initiative
from wartable.games.ww3.state import Stand, State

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


def _lead_over(state: State, defender: Stand, flight: Stand) -> int:
    located = state.kit.charts.modifiers["detected"] * spotting.locates(state, defender)
    return located + total(initiative(state, defender, flight)) - total(initiative(state, flight, defender))


def _ahead(lead: int) -> float:
    return sum(lead + a > b for a, b in THROWS) / len(THROWS)


def beats(state: State, shot: Aim) -> float:
    """types-v: the chance that a stand off the table has its shot at a raid there."""
    return _ahead(_lead_over(state, shot.shooter, shot.target))


class _Guard(Struct, frozen=True):
    detects: float
    lead: int | None  # off the table
    needed: int
    bonus: int
    is_target: bool


class Raid(Struct, frozen=True):
    destroyed: float
    driven_off: float
    attacks: tuple[tuple[float, Aim], ...]  # each state in which it may come through, with its chance


@lru_cache(maxsize=1024)
def _gauntlet(
    charts: Charts, grade: str, was_pinned: bool, guards: tuple[_Guard, ...]
) -> tuple[float, float, dict[tuple[bool, bool], float]]:
    """A case is the flight's new markers, whether it is pinned, and whether its target has fired at it."""
    cases, lost, driven, values = {(0, was_pinned, False): 1.0}, 0.0, 0.0, charts.modifiers
    for guard in guards:
        after: dict[tuple[int, bool, bool], float] = defaultdict(float)
        for (markers, pinned, fired), chance in cases.items():
            fires = guard.detects if guard.lead is None else _ahead(guard.lead - markers * values["own_suppression"])
            bonus = guard.bonus + markers * values["target_suppression"]
            nothing, pins, repulses, destroys = _chances(charts, grade, guard.needed, bonus)
            after[markers, pinned, fired] += chance * (1 - fires)
            after[markers, False, fired or guard.is_target] += chance * fires * nothing
            after[markers + charts.numbers.pinned_markers, True, fired or guard.is_target] += chance * fires * pins
            lost, driven = lost + chance * fires * destroys, driven + chance * fires * repulses
        cases = {case: chance for case, chance in after.items() if chance}
    through: dict[tuple[bool, bool], float] = defaultdict(float)
    for (_, pinned, fired), chance in cases.items():
        through[pinned, fired] += chance
    return lost, driven, through


def of_raid(state: State, attack: Aim, defenders: Sequence[Aim]) -> Raid:
    """sequence-n, sequence-o: if every defender takes its shot, in that order."""
    flight, target = attack.shooter, attack.target
    guards = tuple(
        _Guard(
            shot.look.chance,
            None if target.place == "table" else _lead_over(state, shot.shooter, flight),
            shot.shots[0].needed,
            total(shot.shots[0].result),
            shot.shooter.n == target.n,
        )
        for shot in defenders
    )
    lost, driven, through = _gauntlet(state.kit.charts, state.group(flight).grade, flight.pinned, guards)
    attacks = [
        (chance, aiming.aim(state, replace(flight, pinned=pinned), replace(target, fire=target.fire or fired)))
        for (pinned, fired), chance in through.items()
    ]
    return Raid(lost, driven, tuple(attacks))
