"""The position as one viewer may see it."""

from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from wartable.engine.layout import COUNTERS_KEPT
from wartable.engine.views import Counter, Goal, Position, Standing
from wartable.engine.views.tabletop import Field, GroupStatus, Mark, Stance
from wartable.engine.wording import count
from wartable.games.ww3.events.wording import PHASES, clock
from wartable.games.ww3.kit.makes import TRAITS
from wartable.games.ww3.rules import command, links, morale, raids
from wartable.games.ww3.rules.roster import group_name
from wartable.games.ww3.sides import NAMES, SIDES
from wartable.games.ww3.state import NOWHERE, OUT, TURN, Army, Group, Screen, Stand, State, Unit
from wartable.games.ww3.view import table

BOXES = {
    "waiting": "Still to deploy",
    "reserve": "Off table",
    "station": "On station",
    "carried": "Carried",
    "destroyed": "Destroyed",
    "gone": "Left play",
}
PREPARATION = ["Army lists", "Terrain", "Base edges", "Deployment"]
LIGHTS = {"day": "daylight", "twilight": "twilight", "night": "night"}


def position(state: State, viewer: str | None) -> Position:
    playing = state.phase in TURN
    return Position(
        turn=state.turn,
        last_turn=state.kit.terms.rounds,
        turns=state.kit.terms.rounds,
        phasing=NAMES[state.phasing],
        phase=PHASES[state.phase],
        phases=[PHASES[phase] for phase in TURN] if playing else PREPARATION,
        counters=[counter(state, stand, viewer) for stand in state.stands],
        markers=[],
        panels=[],
        standing=standing(state),
        battle=None,
        date="" if state.start is None else clock(state.minutes),
        field=field(state, viewer),
    )


def with_secrets(public: Position, state: State, side: str) -> Position:
    shown = zip(public.counters, state.stands, strict=True)
    counters = [counter(state, stand, side) if seen.side == side else seen for seen, stand in shown]
    return replace(public, counters=counters, field=field(state, side))


def _spent(state: State, stand: Stand) -> bool:
    """A quick test, for the look of the stand: the question says exactly who can act."""
    orders = state.command(stand)
    if state.phase == "march":
        return orders.points < state.kit.charts.costs["march"].points or bool(links.cannot_march(state, stand))
    if state.phase != "tactical" or stand.done or orders.finished:
        return stand.done or state.phase == "tactical"
    least = state.kit.charts.tactics["G" if stand.passenger is not None else "A"].points
    return not orders.broken and (not orders.points or command.tactical_points(state, stand) < least)


def counter(state: State, stand: Stand, viewer: str | None) -> Counter:
    unit = state.units[stand.n]
    orders, moving = (
        state.commands[unit.group],
        state.phase in TURN and unit.side == state.phasing and stand.place not in OUT,
    )
    own = viewer == NAMES[unit.side] and stand.place not in OUT
    attacks = raids.terms(state, stand)[2] if {"STRIKE", "CAS"} & {*unit.make.weapons} else 0
    return _counter(
        unit,
        state.groups[unit.group],
        state.armies[unit.side],
        stand,
        orders.hq == stand.n,
        orders.broken,
        moving and _spent(state, stand),
        max(0, command.tactical_points(state, stand)) if moving and unit.make.kind != "aircraft" else None,
        (state.order(stand.n), "ask" if state.asks_retreat(stand.n) else "auto") if own else None,
        None if stand.carrier is None else state.units[stand.carrier].id,
        None if stand.passenger is None else state.units[stand.passenger].id,
        attacks,
    )


@lru_cache(maxsize=COUNTERS_KEPT)
def _counter(
    unit: Unit,
    group: Group,
    army: Army,
    stand: Stand,
    hq: bool,
    broken: bool,
    spent: bool,
    points: int | None,
    orders: tuple[str, str] | None,
    carrier: str | None,
    passenger: str | None,
    attacks: int,
) -> Counter:
    flags = {
        "HQ": hq,
        "Pinned": stand.pinned,
        "Repulsed": stand.repulsed,
        count(stand.markers, "suppression marker"): stand.markers,
        "FIRE": stand.fire,
        "Moving": stand.moved,
        "Dug in": stand.dug_in,
        "Broken": broken,
    }
    detail = [
        ", ".join(
            [f"{group_name(group)}: grade {group.grade}", *(TRAITS.get(trait, trait).lower() for trait in group.traits)]
        )
    ]
    if carrier:
        detail.append(
            f"Rides in {carrier}" if stand.place == "carried" else f"Shares the results of {carrier} (tactical-o)"
        )
    detail += [f"Carries {passenger}"] * bool(passenger)
    detail += [f"{attacks - stand.sorties} of {count(attacks, 'attack')} left"] * bool(attacks)
    detail += [
        f"Has fired {what} in {count(len(used), 'turn')}"
        for what, used in (("smoke", stand.smoke), ("lights", stand.light))
        if used
    ]
    stance = Stance(
        kind=table.kind_id(unit),
        group=group.id,
        grade=group.grade,
        at=None if stand.at == NOWHERE else stand.at,
        facing=stand.facing,
        hq=("model" if group.command_stand else "flag") if hq else None,
        insignia=army.insignia,
        suppression=stand.markers,
        pinned=stand.pinned,
        repulsed=stand.repulsed,
        fire=stand.fire,
        moving=stand.moved,
        dug_in=stand.dug_in,
        destroyed=stand.place == "destroyed",
        broken=broken,
        carrier=carrier,
        passenger=passenger,
        tactical_points=points,
        orders=orders,
    )
    return Counter(
        id=unit.id,
        side=NAMES[unit.side],
        name=unit.name,
        hex=None,
        box=BOXES.get(stand.place),
        symbol=table.model(unit.make),
        size="",
        ratings=[],
        boxed=False,
        reduced=False,
        badge=None,
        spent=spent,
        tags=[tag for tag, on in flags.items() if on],
        detail=detail,
        label=unit.id[1:] if unit.id.startswith(f"{group.id}-") else unit.id[:5],
        stance=stance,
    )


def field(state: State, viewer: str | None) -> Field:
    defender, size = state.kit.terms.defender, state.kit.numbers.stand_m
    marks = [screen_mark(state, screen) for screen in state.screens]
    for n, (obstacle, kind) in enumerate(zip(state.obstacles, state.obstacle_kinds, strict=True)):
        owner = NAMES[defender or 0]
        shown: Literal["obstacle", "anti-tank", "anti-personnel"] = (
            kind if obstacle.known or viewer == owner else "obstacle"
        )
        label = f"Obstacle {n + 1}: {'type unknown' if shown == 'obstacle' else shown}"
        marks.append(Mark(shown, label, owner, obstacle.at, size, size, number=n))
    time = [] if state.start is None else [clock(state.minutes)]
    words = [*time, state.season, LIGHTS[state.light], "adverse weather" * bool(state.adverse)]
    return Field(
        key=table.key(state),
        edges={NAMES[side]: "south" if side == state.south else "north" for side in SIDES},
        armies={name: army.name for name, army in zip(NAMES, state.armies, strict=False)},
        groups=[_group(state, number) for number in range(len(state.groups))],
        marks=marks,
        light=state.light,
        adverse=bool(state.adverse),
        conditions=", ".join(filter(None, words)).capitalize(),
    )


def screen_mark(state: State, screen: Screen) -> Mark:
    label = "Smoke" if screen.kind == "smoke" else "Lit zone"
    owner = NAMES[state.phasing ^ screen.lingering]
    return Mark(screen.kind, label, owner, screen.at, screen.width, screen.depth, screen.angle)


def _group(state: State, number: int) -> GroupStatus:
    group, orders, numbers = state.groups[number], state.commands[number], state.kit.numbers
    repulsed, pinned = morale.shaken(state, number)
    moving = state.phase in TURN and group.side == state.phasing
    words = f"Tests morale at {numbers.test_repulsed} repulsed{' or lost' * state.kit.terms.losses_count}"
    words += f" (now {repulsed}), or at {numbers.test_pinned} counting the pinned (now {pinned})"
    return GroupStatus(
        id=group.id,
        side=NAMES[group.side],
        name=group_name(group),
        grade=group.grade,
        hq=state.units[orders.hq].id,
        command_points=orders.points if moving else None,
        shaken=repulsed,
        tests_at=numbers.test_repulsed,
        morale="Broken"
        if orders.broken
        else f"{words}. Passes on {state.kit.charts.grades[group.grade].morale} or more.",
        state="broken"
        if orders.broken
        else "acting"
        if state.acting == number
        else "finished"
        if moving and orders.finished
        else "waiting",
    )


def standing(state: State) -> Standing:
    if not state.units:
        return Standing("The armies are still to be bought.", "types-a", [], [])
    result, goals = state.result or morale.at_the_limit(state), []
    for side in SIDES:
        goals.append(Goal(NAMES[side], "Enemy battle groups broken", *morale.broken_groups(state, 1 - side), []))
        goals.append(Goal(NAMES[side], "For each 1% of the enemy lost or broken", result.scores[NAMES[side]], None, []))
    verdict = f"{result.winner}: {result.level}" if result.winner else "A draw"
    holder, margin = state.kit.terms.wins_at_limit, state.kit.numbers.draw_margin
    limit = (
        f"the side that has lost the smaller share of its points wins, by more than {margin}"
        if holder is None
        else f"{NAMES[holder]} wins"
    )
    notes = [
        "A side loses as soon as half its battle groups have broken (morale-j).",
        f"After round {state.kit.terms.rounds} {limit} (house-a).",
    ]
    return Standing(verdict, "morale-j", goals, notes)
