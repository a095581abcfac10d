"""Each question of the air war, and the part of the air staff that answers it."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from wartable.ai.options import values, with_value
from wartable.engine.groups import Group, Regroup, only
from wartable.games.taiwan.advanced.strikes import naval, odds, shots, targets
from wartable.games.taiwan.advanced.strikes.shots import Strike
from wartable.games.taiwan.advanced.strikes.special_forces import Errand
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.staff.air_war import duels, fires, sorties, support
from wartable.games.taiwan.staff.air_war.assets import Assets
from wartable.games.taiwan.staff.air_war.harm import Harm
from wartable.games.taiwan.staff.air_war.strikes import Planner
from wartable.games.taiwan.staff.air_war.teams import Teams
from wartable.games.taiwan.staff.replies import Answer, Asked, regroup
from wartable.games.taiwan.staff.stakes import Stakes

Reply = Answer | None
Aiming = Callable[[Harm, Any, Sequence[Target]], Target | None]  # given what the question is about


def _regroup(asked: Asked, wanted: Collection[UnitNumber]) -> Reply:
    """The whole party at once, so that it need not be planned again for each change."""
    group: Group = asked.about
    if {*wanted} == {*group.chosen}:
        return None
    return asked.find(only([group.members[unit] for unit in sorted(wanted)])) or regroup(asked, wanted)


def _send(asked: Asked, wanted: Collection[UnitNumber], commit: str) -> Reply:
    return (_regroup(asked, wanted) or asked.find(commit)) if wanted else asked.find("none")


def _sorties(assets: Assets, asked: Asked) -> Reply:
    return _regroup(asked, sorties.fighters_to_send(assets)) or asked.find("fly")


def _pair(assets: Assets, asked: Asked) -> Reply:
    return with_value(asked, duels.best_pair(assets, *asked.about)[asked.kind == "opponent"])


def _prey(assets: Assets, asked: Asked) -> Reply:
    gain, unit = duels.prey(assets, asked.about, values(asked))
    return (asked.find("none") if gain < 0 else None) or with_value(asked, unit)


def _intercept(assets: Assets, asked: Asked) -> Reply:
    return _send(asked, duels.interception(assets, asked.about.purpose, [*asked.about.members])[1], "intercept")


def _escort(assets: Assets, asked: Asked) -> Reply:
    mission = asked.about.purpose
    _, escort = duels.escorted(assets, mission, odds.risk(assets.state, mission).early, [*asked.about.members])
    return _regroup(asked, escort) or asked.find("go")


def _support(assets: Assets, asked: Asked) -> Reply:
    return _send(asked, support.commitment(assets, asked.about.subject, [*asked.about.members]), "commit")


def _mission(assets: Assets, asked: Asked) -> Reply:
    plan = Planner(Harm(assets)).plan(asked.about.purpose)
    return _regroup(asked, plan.units) or asked.find("standoff" if plan.standoff else "launch")


def _either(worth: Callable[[Assets, UnitNumber], float]) -> Callable[[Assets, Asked], Reply]:
    """The least of our own units, or the greatest of the enemy's."""

    def answer(assets: Assets, asked: Asked) -> Reply:
        units = values(asked)
        pick = min if assets.kit.units[units[0]].side == assets.side else max
        return with_value(asked, pick(units, key=lambda unit: worth(assets, unit)))

    return answer


def _rebase(assets: Assets, asked: Asked) -> Reply:
    return with_value(asked, next((unit for unit in values(asked) if sorties.should_move(assets, unit)), None))


def _arrival(assets: Assets, asked: Asked) -> Reply:
    """The first squadron goes to its best base, with those that would choose the same."""
    offered = [option.value for option in asked.options if not isinstance(option.value, Regroup)]
    wishes = {unit: sorties.best_base(assets, unit, offered) for unit in asked.about.members}
    base = next(iter(wishes.values()))
    return _regroup(asked, [unit for unit in wishes if wishes[unit] == base]) or with_value(asked, base)


def _ride_out(assets: Assets, asked: Asked) -> Reply:
    return _regroup(asked, [*filter(assets.rides_out, asked.about.members)]) or asked.find("go")


AIMING: dict[str, Aiming] = {
    "missile": lambda harm, _, offered: fires.missile_target(harm, offered),
    "air_strike": lambda harm, _, offered: Planner(harm).best(offered)[1],
    "gun_strike": lambda harm, _, offered: fires.gun_target(harm, offered),
    "salvo": fires.salvo_target,
    "bombard": fires.shore_target,
    "team_target": lambda harm, errand, offered: Teams(harm).best(errand, harm.shortlist(offered, len(offered)))[1],
}


def _target(assets: Assets, asked: Asked) -> Reply:
    harm, interdict = Harm(assets), asked.find(targets.INTERDICT.id)
    offered = [*values(asked, Target), *(harm.choke_points() if interdict else ())]
    if asked.kind == "bombard":
        offered = [each for each in offered if not naval.no_bombardment(assets.state, asked.about, each)]
    target = AIMING[asked.kind](harm, asked.about, offered)
    return interdict if target and target.kind == "hex" else with_value(asked, target)


def _choke_point(assets: Assets, asked: Asked) -> Reply:
    (kind, about), harm, hexes = asked.about, Harm(assets), values(asked)
    busy = [each for each in harm.choke_points() if each.place in hexes]
    return with_value(asked, (AIMING[kind](harm, about, busy) or busy[0]).place) if busy else None


def _track(assets: Assets, asked: Asked) -> Reply:
    harm, state = Harm(assets), assets.state
    gains = {each: harm.gain(each, shots.chances(state, Strike(each, asked.about))) for each in values(asked, Target)}
    return with_value(asked, max(gains, key=gains.__getitem__))


def _gunner(assets: Assets, asked: Asked) -> Reply:
    harm = Harm(assets)
    return with_value(asked, max(values(asked), key=lambda unit: fires.gun_gain(harm, unit, asked.about)))


_ANSWERS: dict[str, Callable[[Assets, Asked], Reply]] = {
    "air_ground": _either(Assets.use),
    "air_loss": _either(Assets.step),
    "air_rebase": _rebase,
    "air_base": lambda assets, asked: with_value(asked, sorties.best_base(assets, asked.about, values(asked, object))),
    "sorties": _sorties,
    **dict.fromkeys(("engage", "opponent"), _pair),
    "gang_up": lambda assets, asked: with_value(asked, duels.victim(assets, asked.about, values(asked))),
    "air_target": lambda assets, asked: with_value(asked, duels.target(assets, asked.about, values(asked))),
    "intercept": _intercept,
    "prey": _prey,
    "escort": _escort,
    "air_support": _support,
    **dict.fromkeys(AIMING, _target),
    "choke_point": _choke_point,
    "mission": _mission,
    "track": _track,
    "launcher": _either(fires.launch_cost),
    "gunner": _gunner,
    "listen": lambda assets, asked: with_value(asked, fires.hq_to_find(Harm(assets), values(asked))),
    "team": lambda assets, asked: with_value(asked, Teams(Harm(assets)).errand(values(asked, Errand))),
    "deny_sea": lambda assets, asked: with_value(asked, fires.denies_sea(assets, asked.about)),
    "deny_passage": lambda assets, asked: with_value(asked, fires.denies_passage(assets, asked.about)),
    "divert": _either(lambda assets, ship: assets.ship(ship) - assets.state.damage.get(ship, 0)),
    "ride_out": _ride_out,
    "air_arrival": _arrival,
}


def _with_assets(answer: Callable[[Assets, Asked], Reply]) -> Callable[[object, Stakes, Asked], Reply]:
    return lambda staff, stakes, asked: answer(Assets(stakes), asked)


ANSWERS = {kind: _with_assets(answer) for kind, answer in _ANSWERS.items()}
