"""Light is worth the shots that it opens in this turn, and smoke those that it takes from the enemy in the next."""

from collections.abc import Iterator
from contextlib import contextmanager

from wartable.board.plane import Point, bearing, length, step
from wartable.engine.decisions import Option
from wartable.games.ww3.rules import command, screens, tactical, targets
from wartable.games.ww3.staff.gunnery import answered
from wartable.games.ww3.staff.moves import Deed
from wartable.games.ww3.staff.outlook import Outlook, View
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.state import Screen, Stand

TRIED = 3  # the nearest enemies, or the friends in most danger


@contextmanager
def _imagining(situation: Situation, screen: Screen) -> Iterator[None]:
    state = situation.state
    other = state.copy()
    other.kit, other.index, other.screens = state.kit, state.index, [*state.screens, screen]
    situation.stakes.follow(other)
    try:
        yield
    finally:
        situation.stakes.follow(state)


def _fire(situation: Situation, shooters: list[Stand], points: int) -> float:
    gunnery = situation.gunnery
    shots = [max(gunnery.best_shot(stand, "B")[0], gunnery.best_barrage(stand)[0], 0) for stand in shooters]
    return sum(sorted(shots, reverse=True)[:points])


def best_light(situation: Situation, battery: Stand) -> Deed | None:
    state = situation.state
    if state.light == "day" or "light" not in screens.useful(state, battery) or state.group(battery).support:
        return None
    group = state.units[battery.n].group
    shooters = [
        s for s in tactical.ready(state, group) if s.n != battery.n and not command.cannot_afford(state, s, "B")
    ]
    points, best = state.commands[group].points - 1, None
    enemies = [enemy.at for enemy in targets.within_call(state, battery) if not state.command(enemy).broken]

    def range_to(at: Point) -> int:
        return min((state.gap(at, stand.at) for stand in shooters if stand.place == "table"), default=0)

    for at in sorted(enemies, key=range_to)[:TRIED] if points > 0 else ():
        if isinstance(option := screens.laying(state, battery, "light", at, None), Option):
            with _imagining(situation, option.value.screen):
                gain = _fire(situation, shooters, points)
            gain = (gain - _fire(situation, shooters, points)) * answered(state, battery)
            if not best or gain > best.worth:
                best = Deed(gain, option.id, barrage=True)
    return best


def best_smoke(situation: Situation, group: int) -> tuple[Stand, Deed] | None:
    """Across the line from a stand in danger to its worst enemy, near one end or the other."""
    state, weights, best = situation.state, situation.weights, None
    ready = (stand for stand in state.members(group) if stand.place in ("table", "reserve"))
    batteries = [
        stand
        for stand in ready
        if "smoke" in screens.useful(state, stand)
        and not (command.cannot_afford(state, stand, "B") or tactical.cannot_act(state, stand))
    ]

    def view(stand: Stand) -> View:
        return Outlook(situation.stakes, stand, stand.at).at(stand.at, stand.moved)

    views = [(stand, view(stand)) for stand in state.members(group) if batteries and stand.place == "table"]
    exposed = sorted(((seen.danger, seen.threat, s) for s, seen in views if seen.threat), key=lambda each: -each[0])
    for _, threat, friend in exposed[:TRIED]:
        way, apart, size = bearing(friend.at, threat), length(friend.at, threat), state.kit.numbers.stand_m
        for at in (step(friend.at, way, metres) for metres in (size, apart - size) if apart > 2 * size):
            for battery in batteries:
                if isinstance(option := screens.laying(state, battery, "smoke", at, way), Option):
                    with _imagining(situation, option.value.screen):
                        saved = sum(danger - view(stand).danger for danger, _, stand in exposed)
                    gain = saved * weights.caution * weights.smoke / max(1, situation.stakes.boldness)
                    if gain > (best[1].worth if best else weights.smoke_least):
                        best = battery, Deed(gain, option.id)
    return best
