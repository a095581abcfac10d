"""Which fighters go up for air superiority, and where aircraft are based."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from statistics import fmean

from wartable.games.taiwan.advanced.air import bases, sorties, superiority
from wartable.games.taiwan.advanced.air.bases import Base
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import STRAIT, TAIWAN
from wartable.games.taiwan.rules.boarding import Board
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.staff.air_war import duels, weights
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.state import Units

TURNOUTS = ((0.4, 0.2), (0.75, 0.5), (1.0, 0.3))  # shares of its fighters that the enemy may send, and their chances
SAMPLE = 6  # the enemy fighters that stand for them all


def _elsewhere(assets: Assets, unit: UnitNumber) -> float:
    """What a fighter would do if it stayed down."""
    return assets.as_bomber(unit) * bases.reaches(assets.state, unit, TAIWAN) * assets.weights.tomorrow


def _keenest(assets: Assets, side: Side) -> list[UnitNumber]:
    units = sorties.fighters(assets.state, side)
    return sorted(units, key=lambda unit: _elsewhere(assets, unit) / 2 - assets.as_fighter(unit))


@lru_cache(maxsize=4096)
def _survivors(sent: int, out: float) -> tuple[int, ...]:
    """Three counts that are about as likely as each other."""
    spread = 1.2 * sqrt(max(0, out * (1 - out / sent))) if sent else 0
    return tuple(max(0, min(round(sent - out + luck), sent)) for luck in (-spread, 0, spread))


def _sky(assets: Assets, ours: Sequence[int], theirs: Sequence[int]) -> float:
    """What the level and the patrols are worth, on average."""
    levels = [superiority.level_of(assets.state, we, they) for we in ours for they in theirs]
    held = sum(weights.LEVELS[abs(level)] * assets.weights.sky * (1 if level > 0 else -1) for level in levels) / len(
        levels
    )
    patrols = min(ours[1], weights.PATROLS) - min(theirs[1], weights.PATROLS)
    return held * (1 if assets.turns_left else assets.weights.tomorrow / 2) + assets.weights.patrol * patrols


def _prospects(assets: Assets, ours: Sequence[UnitNumber], theirs: Sequence[UnitNumber]) -> list[float]:
    """The worth of sending none of our fighters, the first, the first two, and so on."""
    state, sample = assets.state, theirs[:: max(1, len(theirs) // SAMPLE)]
    zeal, sums = assets.stakes.whim(f"sky {state.turn}"), [0.0] * 4
    found, rows = [_sky(assets, (0,) * 3, (len(theirs),) * 3) * zeal], dict[object, list[float]]()
    for sent, unit in enumerate(ours, 1):
        if (make := duels.make(state, unit)) not in rows:
            each = [
                (we.out, they.out, duels.loss(assets, unit, we, 0), duels.loss(assets, foe, they, 0))
                for foe in sample
                for we, they in [duels.duel(state, unit, foe)]
            ]
            rows[make] = [fmean(column) for column in zip(*each, strict=True)] or [0.0] * 4
        sums = [before + more for before, more in zip(sums, rows[make], strict=True)]
        pairs = min(sent, len(theirs))
        helpers, hunters = min(sent - pairs, pairs), min(len(theirs) - pairs, pairs)
        taken = (pairs + hunters / 2 - helpers * (1 - weights.CROWDED)) / sent
        given = (pairs + helpers / 2 - hunters * (1 - weights.CROWDED)) / sent
        left = _survivors(sent, round(min(sums[0] * taken, 0.9 * sent), 1))
        foes = _survivors(len(theirs), round(min(sums[1] * given, 0.9 * len(theirs)), 1))
        found.append(_sky(assets, left, foes) * zeal + sums[3] * given - sums[2] * taken)
    return found


def fighters_to_send(assets: Assets) -> Units:
    """Judged from what the enemy could send, and never from what it has."""
    ours, theirs = _keenest(assets, assets.side), _keenest(assets, assets.enemy)
    worths = [-sum(_elsewhere(assets, unit) for unit in ours[:sent]) for sent in range(len(ours) + 1)]
    for share, chance in TURNOUTS:
        prospects = _prospects(assets, ours, theirs[: round(share * len(theirs))])
        worths = [before + chance * more for before, more in zip(worths, prospects, strict=True)]
    return tuple(ours[: worths.index(max(worths))])


def usefulness(assets: Assets, unit: UnitNumber, base: Base) -> float:
    """What an air unit would do in a turn from a base, less what it would stake there."""
    state, display = assets.state, assets.kit.display
    here, reach = state.at[base.ship] if isinstance(base, Board) else base, assets.kit.units[unit].range
    away = {sky: bases.boxes_between(display, here, sky) for sky in (STRAIT, *bases.CONTESTED_SKIES)}
    fighting = assets.as_fighter(unit) * (min(away.values()) <= reach)
    use = assets.use(unit) if away[STRAIT] <= reach else fighting * assets.weights.tomorrow
    exposed = base == TAIWAN or isinstance(base, Board)
    return use - assets.weights.base_hazard * assets.use(unit) * exposed


def best_base(assets: Assets, unit: UnitNumber, offered: Sequence[Base]) -> Base:
    return max(offered, key=lambda base: (usefulness(assets, unit, base), not isinstance(base, Board)))


def should_move(assets: Assets, unit: UnitNumber) -> bool:
    """If the turns to come repay the one that is lost. A carrier's own aircraft sail with it."""
    state = assets.state
    if unit in state.aboard and "naval_air" in assets.kit.units[unit].traits:
        return False
    now = usefulness(assets, unit, bases.base_of(state, unit))
    then = usefulness(assets, unit, best_base(assets, unit, sorties.new_bases(state, unit)))
    return (then - now) * assets.horizon > max(now, 0) + weights.WORTHWHILE
