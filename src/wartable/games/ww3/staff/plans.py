"""The general's plans. Each is a set of weights for the staff, with a line that says what it is after."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from wartable.engine.strategy import Plan
from wartable.games.ww3.rules import command, morale
from wartable.games.ww3.rules.roster import group_name
from wartable.games.ww3.staff.stakes import elapsed
from wartable.games.ww3.staff.weights import Weights
from wartable.games.ww3.state import State

WARY = Weights(daring=0.8, caution=1.5, crossfire=0.6, corners=1, rush=1.2, lurking=1, reply=1.1)
APPROACH = Plan("Come up to the enemy, and keep out of its crossfire", WARY)
SKIRMISH = Plan("Let the enemy come on, and strike from cover at whatever moves", replace(WARY, daring=0))
STALK = Plan(
    "Keep to cover, and let the enemy come on to the guns",
    replace(WARY, caution=2.2, prospect=0.1, cover=0.25, ambush=0.7, nooks=5),
)
WAIT = Plan("Lie in wait, and shoot at whatever moves", replace(STALK.posture, daring=0))
PRESS = Plan("Press forward from cover to cover", Weights(caution=1, crossfire=0.45, corners=0.5, rush=0.8, reply=0.8))
ADVANCE = Plan("Advance to where the shots are best", Weights())
ASSAULT = Plan("Close with the enemy, and accept the losses", Weights(daring=1.6, wavering=0.7))

# Shares of the game after which a side that is not winning stops waiting, against an enemy that moves and one that
# does not, and after which it stops being careful.
PATIENCE, SUSPICION, LAST_CHANCE = 0.65, 0.15, 0.8
CONTACT = 2  # times the distance at which marches stop
# A rehearsal sees one turn of each side, and what a stance is worth shows only later.
OTHER_AIM, OTHER_STANCE = -0.25, -0.6
VARIED = "caution", "pull", "prospect", "reply", "silencing"


def stances(state: State, side: int) -> list[Plan[Weights]]:
    """The one that the score and the clock call for is first."""
    terms, gone = state.kit.terms, elapsed(state)
    if terms.wins_at_limit == 1 - side:
        return [APPROACH, PRESS, ADVANCE] if gone <= LAST_CHANCE else [PRESS, ADVANCE, ASSAULT]
    lead = morale.share_lost(state, 1 - side) - morale.share_lost(state, side)
    if terms.wins_at_limit == side or lead > state.kit.numbers.draw_margin:
        return [*_wary(state, side), PRESS]
    if gone > LAST_CHANCE:
        return [ADVANCE, PRESS, ASSAULT]
    coming = any(stand.moved for stand in state.stands_of(1 - side))
    if gone <= (PATIENCE if coming else SUSPICION):
        return [*_wary(state, side), PRESS]
    return [PRESS, ADVANCE, _wary(state, side)[0]]


def _wary(state: State, side: int) -> list[Plan[Weights]]:
    """Stands that cannot move and fire in one turn must be in cover before the enemy comes."""
    standing = [stand for stand in state.stands_of(side) if stand.place == "table"]
    nimble = [not command.cannot_afford(state, replace(stand, spent=0), "C") for stand in standing]
    if 2 * sum(nimble) <= len(nimble):
        return [STALK, WAIT]
    contact = any(state.near(1 - side, stand.at, CONTACT * state.kit.numbers.march_ban_m) for stand in standing)
    return [SKIRMISH, APPROACH] if contact else [APPROACH, SKIRMISH]


def plans(state: State, side: int) -> list[Plan[Weights]]:
    first, *others = stances(state, side)
    aimed = [Plan(idea, posture, OTHER_AIM) for idea, posture in _aims(state, side, first.posture)]
    others = [replace(plan, merit=OTHER_STANCE if n else OTHER_AIM) for n, plan in enumerate(others)]
    return [first, others[0], *aimed[:1], *others[1:], *aimed[1:]]


def _aims(state: State, side: int, posture: Weights) -> Iterator[tuple[str, Weights]]:
    groups = [n for n in state.groups_of(1 - side) if not (state.commands[n].broken or state.groups[n].support)]
    if len(groups) > 1:
        weakest = max(groups, key=lambda group: (morale.shaken(state, group), state.groups[group].grade))
        yield f"Mass against {group_name(state.groups[weakest])}", replace(posture, quarry=weakest)
    for flank, name in ((-1, "west"), (1, "east")) if state.kit.terms.wins_at_limit != side else ():
        yield f"Work round the {name} end of the enemy's line", replace(posture, flank=flank)
    ready = (stand for stand in state.stands_of(side) if stand.place == "reserve" and not state.command(stand).broken)
    if any(state.make(stand).kind == "aircraft" for stand in ready):
        yield "Throw in the aircraft now", replace(posture, sortie=0.2, point=0.1)
        yield "Keep the command points for the guns and the gunships", replace(posture, point=0.6)


def variations(plan: Plan[Weights], random: Random) -> list[Plan[Weights]]:
    """One weight, half as much again and a third less."""
    name = random.choice(VARIED)
    postures = (replace(plan.posture, **{name: getattr(plan.posture, name) * times}) for times in (1.5, 1 / 1.5))
    return [Plan(plan.idea, posture, plan.merit + OTHER_AIM) for posture in postures]
