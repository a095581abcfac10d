"""Battle group morale, and the end of the game."""

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.engine.views import Result
from wartable.games.ww3.events.preparation import Chose
from wartable.games.ww3.events.turn import Befell, MoraleTested
from wartable.games.ww3.rules.questions import die
from wartable.games.ww3.rules.roster import group_name
from wartable.games.ww3.sides import BLUE, NAMES, RED, SIDES
from wartable.games.ww3.state import OUT, State


def shaken(state: State, group: int) -> tuple[int, int]:
    """The stands that count as repulsed, and those that count as pinned or repulsed."""
    members = state.members(group)
    lost = sum(stand.place == "destroyed" for stand in members) if state.kit.terms.losses_count else 0
    left = [stand for stand in members if stand.place not in OUT]
    return lost + sum(stand.repulsed for stand in left), lost + sum(stand.repulsed or stand.pinned for stand in left)


def wiped_out(state: State, group: int) -> bool:
    """Nothing is left of it. Flights that have used their attacks are no losses, so most must have been destroyed."""
    places = [stand.place for stand in state.members(group)]
    return all(place in OUT for place in places) and places.count("destroyed") > places.count("gone")


async def react(state: State, hurt: Iterable[int]) -> None:
    """morale-a, morale-b, morale-c, morale-d, morale-e, for the groups that an exchange has hurt, and then morale-j."""
    numbers, failed = state.kit.numbers, False
    for number in dict.fromkeys(hurt):
        group, (repulsed, pinned) = state.groups[number], shaken(state, number)
        side, name, score = NAMES[group.side], group_name(group), state.kit.charts.grades[group.grade].morale
        if state.commands[number].broken:
            continue
        if wiped_out(state, number):
            state.tell(Chose("morale-j", side, f"has lost the whole of {name}, which counts as broken"))
        elif repulsed >= numbers.test_repulsed or pinned >= numbers.test_pinned:
            rule, stands = ("morale-a", repulsed) if repulsed >= numbers.test_repulsed else ("morale-b", pinned)
            face = await die("morale-d", f"The morale of {name}")
            state.tell(MoraleTested(rule, side, name, stands, face, score))
            if face >= score:
                continue
        else:
            continue
        state.commands[number], failed = replace(state.commands[number], broken=True), True
        for stand in state.members(number):
            if stand.place == "station":
                state.put(replace(stand, place="reserve"))
                state.tell(Befell("morale-g", side, state.name(stand), "leaves its station"))
    if failed and (result := by_morale(state)):
        state.finish("morale-j", result)


def broken_groups(state: State, side: int) -> tuple[int, int]:
    """How many have failed, and how many would lose the game."""
    groups = state.groups_of(side)
    return sum(state.commands[group].broken for group in groups), (len(groups) + 1) // 2


def beaten(state: State, side: int) -> bool:
    failed, enough = broken_groups(state, side)
    return failed >= enough


def by_morale(state: State) -> Result | None:
    """morale-j."""
    losers = [side for side in SIDES if beaten(state, side)]
    if len(losers) == len(SIDES):
        return Result(None, "draw", scores(state), "Both armies broke at once.")
    for side in losers:
        failed, total = broken_groups(state, side)[0], len(state.groups_of(side))
        reason = (
            f"{failed} of {NAMES[side]}'s {total} battle groups broke."
            if total > 1
            else f"{NAMES[side]}'s battle group broke."
        )
        return Result(NAMES[1 - side], "victory by morale", scores(state), reason)
    return None


def share_lost(state: State, side: int) -> float:
    """house-a: of its points, in hundredths. A broken group is lost in full."""
    armoury, lost, whole = state.kit.armoury, 0.0, 0.0
    for number in state.groups_of(side):
        grade, broken = state.groups[number].grade, state.commands[number].broken
        for stand in state.members(number):
            price = armoury.price(state.make(stand), grade)
            whole += price
            lost += price * (broken or stand.place == "destroyed")
    return 100 * lost / whole if whole else 0


def scores(state: State) -> dict[str, int]:
    """Each side scores the share that the other has lost, and all of an army that has broken."""
    return {
        NAMES[side]: 100 if state.units and beaten(state, 1 - side) else round(share_lost(state, 1 - side))
        for side in SIDES
    }


def at_the_limit(state: State) -> Result:
    """house-a."""
    if (holder := state.kit.terms.wins_at_limit) is not None:
        return Result(NAMES[holder], "victory by holding out", scores(state), f"{NAMES[holder]} held out to the end.")
    blue, red = share_lost(state, BLUE), share_lost(state, RED)
    reason = f"Blue has lost {round(blue, 1):g}% of its points and Red {round(red, 1):g}%."
    if abs(blue - red) <= state.kit.numbers.draw_margin + 1e-9:
        return Result(None, "draw", scores(state), reason)
    return Result(NAMES[BLUE if blue < red else RED], "victory on losses", scores(state), reason)
