"""Whom a stand may open fire on, directly or through a spotter."""

from msgspec.structs import replace

from wartable.board.plane import Point, bearing
from wartable.games.ww3.events.fire import SupportCalled
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import aiming, spotting
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.questions import die, stand_named
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State


def hqs(state: State, stand: Stand) -> list[tuple[int, Point]]:
    """army-g, army-h: the groups that may call on a stand, and where their HQs are."""
    groups = state.groups_of(state.side(stand)) if state.group(stand).support else [state.units[stand.n].group]
    found = []
    for group in groups:
        hq = state.stands[state.commands[group].hq]
        if hq.place in ("table", "carried") and not state.commands[group].broken and (at := state.point_of(hq)):
            found.append((group, at))
    return found


def callers(state: State, stand: Stand, point: Point) -> list[int] | Bar:
    """army-g, army-h, detection-i."""
    reach = state.kit.numbers.call_m
    if found := [group for group, at in hqs(state, stand) if state.gap(at, point) <= reach]:
        return found
    if state.group(stand).support:
        return Bar(f"That is not within {reach:,} m of any friendly HQ.", "army-h")
    return Bar(f"That is not within {reach:,} m of the HQ of {state.name(stand)}.", "army-g")


def spotters(state: State, groups: list[int]) -> list[Stand]:
    return [stand for group in groups for stand in state.members(group) if stand.place == "table"]


def enemy_named(state: State, shooter: Stand, id: str) -> Stand | Bar:
    if isinstance(target := stand_named(state, id), Bar):
        return target
    if state.side(target) == state.side(shooter):
        return Bar(f"{state.name(target)} is a friend.", "initiative-a")
    if target.place == "carried":
        return Bar(f"{state.name(target)} is in its carrier: shoot at that.", "results-u")
    if target.place in ("destroyed", "gone"):
        return Bar(f"{state.name(target)} is out of the battle.", "results-v")
    return target


def direct(state: State, shooter: Stand, target: Stand, option: str, facing: int | None = None) -> Aim | Bar:
    """The shooter turns to its target, unless a facing is given."""
    make = state.make(shooter)
    if make.kind == "battery":
        return Bar("A battery fires through a spotter.", "types-q")
    if target.place == "station" and make.kind != "aircraft":
        return Bar("Only a flight on station can open fire on another.", "sequence-l")
    if isinstance(weapons := aiming.usable(state, shooter, target, spotting.gap_between(state, shooter, target)), Bar):
        return weapons
    if make.supports and target.place == "table" and isinstance(called := callers(state, shooter, target.at), Bar):
        return called
    if shooter.place == "table":
        shooter = replace(shooter, facing=bearing(*spotting.ends(state, shooter, target)) if facing is None else facing)
    if option not in ("", "B"):
        shooter = replace(shooter, moved=True)
    aim = aiming.aim(state, shooter, target, option)
    return aim.bar or aim


def indirect(state: State, battery: Stand, target: Stand) -> Aim | Bar:
    """A barrage, with the spotter that has the best chance. types-s: counter-battery fire needs none."""
    make = state.make(battery)
    if make.special != "ART":
        return Bar(f"{state.name(battery)} is not a battery.", "detection-i")
    if isinstance(weapons := aiming.usable(state, battery, target, spotting.gap_between(state, battery, target)), Bar):
        return weapons
    groups = callers(state, battery, target.at) if target.place == "table" else []
    if isinstance(groups, Bar):
        return groups
    if "C_BATTERY" in make.weapons:
        if not target.has_fired:
            return Bar(f"{state.name(target)} has not fired yet.", "types-s")
        looks = [aiming.look(state, battery, target)]
    else:
        far = spotting.bands(state, make, target, bool(spotting.cover_of(state, target, make, False)))[1]
        near = [stand for stand in spotters(state, groups) if state.gap(stand.at, target.at) <= far]
        looks = [spotting.spot(state, stand, target) for stand in near]
    best = max(looks, key=lambda look: (look.chance, not look.cover), default=None)
    if not best or not best.chance:
        return Bar(f"No stand of a group that may call the fire can detect {state.name(target)}.", "detection-a")
    aim = aiming.aim(state, battery, target, "B", best)
    return aim.bar or aim


def within_call(state: State, stand: Stand) -> list[Stand]:
    """The enemies on the table that an HQ could call it against."""
    enemy, reach = 1 - state.side(stand), state.kit.numbers.call_m
    return list({found.n: found for _, at in hqs(state, stand) for found in state.near(enemy, at, reach)}.values())


def enemy_reserve(state: State, stand: Stand) -> list[Stand]:
    return [enemy for enemy in state.stands_of(1 - state.side(stand)) if enemy.place == "reserve"]


def might_hit(state: State, shooter: Stand, target: Stand) -> bool:
    """A quick test, for two stands on the table, that spares `direct` the wording of most of its refusals."""
    make, gap = state.make(shooter), state.gap(shooter.at, target.at)
    if gap > aiming.reach_against(state.kit.charts, make, state.make(target)):
        return False
    if state.make(target).kind == "helicopter" or spotting.locates(state, shooter):
        return True
    far = spotting.bands(state, make, target, True)[1]
    if gap > far and (
        spotting.cover_of(state, target, make, False) or gap > spotting.bands(state, make, target, False)[1]
    ):
        return False
    return not spotting.sight(state, shooter, target).blocker


def direct_targets(state: State, shooter: Stand, option: str) -> list[Aim]:
    make, charts, side = state.make(shooter), state.kit.charts, state.side(shooter)
    if not make.weapons or make.kind == "battery":
        return []
    if shooter.place == "table":
        reach = max([charts.weapons[weapon].range or 0 for weapon in make.weapons])
        near = [enemy for enemy in state.near(1 - side, shooter.at, reach) if might_hit(state, shooter, enemy)]
    elif make.kind == "helicopter":
        near = []
    else:
        near = [enemy for enemy in state.stands_of(1 - side) if enemy.place in ("table", "station", "reserve")]
        near = [enemy for enemy in near if aiming.column_for(state, make.weapons[0], enemy)]
    return [aim for enemy in near if isinstance(aim := direct(state, shooter, enemy, option), Aim)]


def indirect_targets(state: State, battery: Stand) -> list[Aim]:
    if state.make(battery).special != "ART":
        return []
    near = within_call(state, battery)
    if "C_BATTERY" in state.make(battery).weapons:
        near = [enemy for enemy in (*near, *enemy_reserve(state, battery)) if enemy.has_fired]
    return [aim for enemy in near if isinstance(aim := indirect(state, battery, enemy), Aim)]


async def answers_the_call(state: State, stand: Stand) -> bool:
    """army-i."""
    if not state.group(stand).support:
        return True
    face = await die("army-i", f"Does {state.name(stand)} answer the call?")
    state.tell(SupportCalled("army-i", NAMES[state.side(stand)], state.name(stand), face))
    return face >= state.kit.numbers.support_score
