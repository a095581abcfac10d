"""Phase 1, and what things cost in command points and tactical points."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec.structs import replace

from wartable.engine.decisions import Option
from wartable.games.ww3.events.turn import COMMAND_RULES, Befell, CommandDiced, HqNamed, MarkersDiced, Rallied
from wartable.games.ww3.events.wording import Mods, total
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules.questions import dice, die, pick, put
from wartable.games.ww3.rules.roster import group_name
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import OUT, Stand, State

BEST_OF = 3  # dice, for grade A under that option


async def act(state: State) -> None:
    """sequence-a to sequence-c."""
    side = state.phasing
    for stand in state.stands_of(side):
        if stand.moved or stand.spent or stand.marched or stand.unloaded or stand.done:
            state.put(replace(stand, moved=False, spent=0, marched=False, unloaded=False, done=False))
    groups = [group for group in state.groups_of(side) if any(s.place not in OUT for s in state.members(group))]
    renamed = [await _name_hq(state, group) for group in groups]
    for group, halved in zip(groups, renamed, strict=True):
        await _dice_for_points(state, group, halved)
    for stand in state.stands_of(side):
        if stand.place not in OUT and (stand.repulsed or stand.markers or stand.pinned or stand.hit):
            await _recover(state, stand)


async def _name_hq(state: State, group: int) -> bool:
    """house-b."""
    command = state.commands[group]
    if state.stands[command.hq].place not in OUT or command.broken:
        return False
    left = [stand for stand in state.members(group) if stand.place not in OUT]
    grounded = [stand for stand in left if state.point_of(stand) and state.make(stand).kind != "helicopter"]

    def options() -> list[Option[Stand]]:
        return [pick(state, stand) for stand in grounded or left]

    name = group_name(state.groups[group])
    hq = await put(state, state.phasing, "hq", "house-b", f"Name a new HQ for {name}", options, about=group)
    state.commands[group] = replace(command, hq=hq.n)
    state.tell(HqNamed("house-b", NAMES[state.phasing], state.name(hq), name))
    return True


async def _dice_for_points(state: State, number: int, halved: bool) -> None:
    """command-a, command-e to command-k. grades.csv has the dice: command-f, command-g, command-h."""
    group, charts = state.groups[number], state.kit.charts
    grade, rule, name = charts.grades[group.grade], COMMAND_RULES[group.grade], group_name(group)
    best = group.grade == "A" and state.kit.terms.best_of_three
    thrown = await dice(BEST_OF if best else grade.dice, rule, f"Command points for {name}")
    kept = thrown if len(thrown) <= grade.kept else tuple(sorted(thrown, reverse=best)[: grade.kept])
    radio = await dice(int("no_radio" in group.traits), "command-i", f"{name} has no radios")
    mods: Mods = tuple((trait, charts.modifiers[trait]) for trait in ("mobile", "cautious") if trait in group.traits)
    mods += tuple(("no_radio", -(face // charts.numbers.no_radio_divisor)) for face in radio)
    points = max(0, sum(kept) + total(mods)) // (2 if halved else 1)
    state.commands[number] = replace(state.commands[number], points=points, finished=False)
    state.tell(CommandDiced(rule, NAMES[group.side], name, thrown, kept, radio, mods, halved, points))


async def _recover(state: State, stand: Stand) -> None:
    """sequence-b, sequence-c, results-p, results-r."""
    side, name = NAMES[state.phasing], state.name(stand)
    if stand.repulsed:
        score = state.kit.charts.grades[state.group(stand).grade].morale
        face = await die("sequence-b", f"{name} tries to recover")
        stand = state.put(replace(stand, repulsed=face < score))
        state.tell(Rallied("sequence-b", side, name, face, score))
    if stand.markers:
        faces = await dice(stand.markers, "sequence-c", f"A suppression marker of {name}")
        removed = sum(face >= state.kit.numbers.marker_score for face in faces)
        stand = state.put(replace(stand, markers=stand.markers - removed))
        state.tell(MarkersDiced("sequence-c", side, name, faces, removed))
    if stand.pinned and not stand.hit:
        state.tell(Befell("results-r", side, name, "has been left alone, and is no longer pinned"))
    state.put(replace(stand, pinned=stand.pinned and stand.hit, hit=False))


def surcharge(state: State, stands: Iterable[Stand], action: str) -> int:
    """sequence-j, tactical-d: by whichever stand is nearest the HQ. Nothing is paid from or to off the table."""
    step, least = state.kit.charts.costs[action].step, None
    for stand in stands:
        hq = state.point_of(state.stands[state.commands[state.units[stand.n].group].hq])
        gap = state.gap(stand.at, hq) if hq and stand.place == "table" else 0
        if not step or gap < step:
            return 0
        least = gap if least is None else min(least, gap)
    return (least or 0) // step


def cost(state: State, stands: Iterable[Stand], action: str) -> int:
    return state.kit.charts.costs[action].points + surcharge(state, stands, action)


def too_dear(state: State, stand: Stand, points: int, rule: str) -> Bar | None:
    if (left := state.command(stand).points) >= points:
        return None
    return Bar(f"That costs {points} CP, and {group_name(state.group(stand))} has {left} left.", rule)


def pay(state: State, stand: Stand, points: int) -> None:
    group = state.units[stand.n].group
    state.commands[group] = replace(state.commands[group], points=state.commands[group].points - points)


def tactical_points(state: State, stand: Stand) -> int:
    """tactical-b, tactical-e, tactical-q: what the stand has for its next option."""
    group, charts = state.groups[state.units[stand.n].group], state.kit.charts
    allowance = charts.grades[group.grade].tactical_points + charts.mobile_points * ("mobile" in group.traits)
    return allowance if state.kit.terms.points_refill else allowance - stand.spent


def cannot_afford(state: State, stand: Stand, option: str) -> Bar | None:
    needed, left = state.kit.charts.tactics[option].points, tactical_points(state, stand)
    if needed <= left:
        return None
    rule = "tactical-q" if state.kit.terms.points_refill else "tactical-c" if stand.spent else "tactical-b"
    return Bar(f"Option {option} takes {needed} tactical points, and {state.name(stand)} has {max(0, left)}.", rule)
