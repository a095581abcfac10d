"""The worth of a shot, from the game's own odds: the harm done, less the harm of the reply."""

from msgspec import Struct

from wartable.games.ww3.rules import aiming, odds, spotting, targets
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.staff.stakes import Stakes, expected
from wartable.games.ww3.state import Stand, State

NOTHING: odds.Chances = (1, 0, 0, 0)


class Duel(Struct, frozen=True, gc=False):
    """The chance of each result on the target and on the shooter, with detection and initiative counted in."""

    dealt: odds.Chances
    taken: odds.Chances = NOTHING


def _scaled(chances: odds.Chances, share: float) -> odds.Chances:
    return 1 - share * (1 - chances[0]), share * chances[1], share * chances[2], share * chances[3]


def answered(state: State, stand: Stand) -> float:
    """army-i."""
    return (7 - state.kit.numbers.support_score) / 6 if state.group(stand).support else 1


def exchange(state: State, out: Aim) -> Duel:
    back = aiming.aim(state, out.target, out.shooter)
    first, second, _ = odds.who_fires(state, out, back)
    taken = _scaled(odds.of_shot(state, back, back.shots[0]), second) if back.shots else NOTHING
    return Duel(_scaled(odds.of_shot(state, out, out.shots[0]), first), taken)


def barrage(state: State, aim: Aim) -> Duel:
    return Duel(_scaled(odds.of_shot(state, aim, aim.shots[0]), aim.look.chance))


def worth(stakes: Stakes, shooter: Stand, target: Stand, duel: Duel) -> float:
    gain = expected(duel.dealt, stakes.harm(target))
    if duel.taken is not NOTHING:
        gain -= expected(duel.taken, stakes.harm(shooter)) * stakes.weights.reply / max(1, stakes.boldness)
    return gain * answered(stakes.state, shooter)


class Gunnery:
    """Keeps the duels that it has worked out, for as long as neither stand nor the screens change."""

    def __init__(self, stakes: Stakes) -> None:
        self.stakes = stakes
        self._duels: dict[object, Duel | None] = {}

    def best_shot(self, shooter: Stand, option: str) -> tuple[float, Stand | None]:
        state = self.stakes.state
        make, best = state.make(shooter), (0.0, None)
        if shooter.place != "table":
            aims = targets.direct_targets(state, shooter, option)
            duels = [(aim.target, exchange(state, aim)) for aim in aims]
        else:
            reach = max((state.kit.charts.weapons[weapon].range or 0 for weapon in make.weapons), default=0)
            hq = state.point_of(state.stands[state.command(shooter).hq]) if make.supports else None
            duels = [
                (target, duel)
                for target in state.near(1 - state.side(shooter), shooter.at, reach)
                if not state.command(target).broken and (duel := self._direct(shooter, target, option, hq))
            ]
        return self._best(shooter, duels) if duels else best

    def _direct(self, shooter: Stand, target: Stand, option: str, hq: object) -> Duel | None:
        state = self.stakes.state
        if (key := (shooter, target, option, hq, *state.screens)) not in self._duels:
            aim = targets.might_hit(state, shooter, target) and targets.direct(state, shooter, target, option)
            self._duels[key] = exchange(state, aim) if isinstance(aim, Aim) else None
        return self._duels[key]

    def best_barrage(self, battery: Stand) -> tuple[float, Stand | None]:
        state = self.stakes.state
        if state.make(battery).special != "ART":
            return 0, None
        if "C_BATTERY" in state.make(battery).weapons:
            return self._best(
                battery, [(a.target, barrage(state, a)) for a in targets.indirect_targets(state, battery)]
            )
        duels, side = [], state.side(battery)
        for target in targets.within_call(state, battery):
            if state.command(target).broken:
                continue
            covered = bool(spotting.cover_of(state, target, state.make(battery), False))
            far = spotting.bands(state, state.make(battery), target, covered)[1]
            if not (eyes := state.index.crowds[side].within(target.at, far + state.kit.numbers.stand_m)):
                continue
            like = battery.at, battery.pinned, battery.repulsed, state.make(battery), state.units[battery.n].group
            if (key := (like, target, *(state.stands[n].at for n in eyes), *state.screens)) not in self._duels:
                aim = targets.indirect(state, battery, target)
                self._duels[key] = barrage(state, aim) if isinstance(aim, Aim) else None
            if duel := self._duels[key]:
                duels.append((target, duel))
        return self._best(battery, duels)

    def _best(self, shooter: Stand, duels: list[tuple[Stand, Duel]]) -> tuple[float, Stand | None]:
        valued = ((worth(self.stakes, shooter, target, duel), target) for target, duel in duels)
        return max(valued, key=lambda pair: pair[0], default=(0, None))
