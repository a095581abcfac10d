"""Illumination: worth the shots that it opens for the rest of the turn."""

from wartable.board.plane import Point
from wartable.engine.decisions import Option
from wartable.games.ww3.rules import command, screens, tactical, targets
from wartable.games.ww3.staff.gunnery import answered
from wartable.games.ww3.staff.moves import Deed
from wartable.games.ww3.staff.situation import Situation
from wartable.games.ww3.state import Stand

TRIED = 3  # the nearest enemies


def _fire(situation: Situation, shooters: list[Stand], points: int) -> float:
    gunnery = situation.gunnery
    shots = [max(gunnery.best_shot(stand, "B")[0], gunnery.best_barrage(stand)[0], 0) for stand in shooters]
    return sum(sorted(shots, reverse=True)[:points])


def best_mission(situation: Situation, battery: Stand) -> Deed | None:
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
            lit = state.copy()
            lit.kit, lit.index, lit.screens = state.kit, state.index, [*state.screens, option.value.screen]
            situation.stakes.follow(lit)
            gain = _fire(situation, shooters, points)
            situation.stakes.follow(state)
            gain = (gain - _fire(situation, shooters, points)) * answered(state, battery)
            if not best or gain > best.worth:
                best = Deed(gain, option.id, barrage=True)
    return best
