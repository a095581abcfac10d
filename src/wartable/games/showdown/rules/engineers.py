"""14.1 and 14.2: repairs and temporary bridges."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse
from typing import Literal

from msgspec import Struct

from wartable.board import grid
from wartable.board.answers import refuse
from wartable.board.grid import Hexside
from wartable.engine.decisions import Option, ask, roll
from wartable.errors import IllegalAction
from wartable.games.showdown.events.bridges import BridgeLaid, BridgeRemoved, RepairRolled
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.bridges import within_range
from wartable.games.showdown.sides import INDIA, PAKISTAN
from wartable.games.showdown.state import ADVANCED, BRIDGED, LAID, PINNED, REPAIRED, State, TemporaryBridge
from wartable.packs.words import hex_number

Job = Literal["repair", "lay"]
JOBS: dict[Job, str] = {"repair": "Repair a bridge", "lay": "Lay a temporary bridge"}


class Work(Struct, frozen=True):
    job: Job | Literal["lift"]
    engineer: UnitNumber


def standing(state: State, engineer: UnitNumber) -> TemporaryBridge | None:
    for bridge in state.temporary:
        if bridge.engineer == engineer:
            return bridge
    return None


def jobs(state: State) -> list[Option[Work]]:
    if state.phasing != INDIA or state.moves_begun:
        return []
    return [
        Option(f"{job}:{state.id(engineer)}", f"{words} with {state.id(engineer)}", Work(job, engineer))
        for engineer in state.kit.engineers
        for job, words in JOBS.items()
        if (job == "lay" or state.blown) and not _why_idle(state, job, engineer) and any(_sites(state, job, engineer))
    ]


def lifts(state: State) -> list[Option[Work]]:
    """14.2-q: offered beside India's choice of what to do next, in any of its phases."""
    if not state.temporary or state.phasing != INDIA:
        return []
    options = [
        Option(
            f"lift:{state.id(bridge.engineer)}",
            f"Take up the temporary bridge {state.kit.hexside_label(bridge.side)}",
            Work("lift", bridge.engineer),
            anytime=not _could_shift(state, bridge.engineer),
        )
        for bridge in state.temporary
    ]
    return sorted(options, key=lambda option: option.anytime)


def _could_shift(state: State, engineer: UnitNumber) -> bool:
    """Taking the bridge up would let the engineer lay another now, so India is asked even with no unit to move."""
    at_start = state.phase in ("movement", "mobile_movement") and not state.moves_begun
    return at_start and not state.status[engineer] & (LAID | ADVANCED) and any(_sites(state, "lay", engineer))


def sites(state: State, job: Job, engineer: UnitNumber) -> list[Hexside]:
    found = _sites(state, job, engineer)
    return list(found) if job == "repair" else sorted(set(found))


def _sites(state: State, job: Job, engineer: UnitNumber) -> Iterator[Hexside]:
    if not (at := state.at[engineer]):
        return
    near = grid.within(at, state.face(engineer).move)
    candidates: Iterable[Hexside] = state.blown
    if job == "lay":
        indians = map(state.at.__getitem__, state.kit.armies[INDIA])
        candidates = chain.from_iterable(filter(None, map(state.kit.going.unbridged_at.get, indians)))
    for side in filterfalse(near.isdisjoint, candidates):
        if not _why_not_site(state, job, engineer, side):
            yield side


def _why_idle(state: State, job: Job, engineer: UnitNumber) -> IllegalAction | None:
    id, status = state.id(engineer), state.status[engineer]
    if not state.at[engineer]:
        return refuse(f"{id} is not on the map", "14.1-b" if job == "repair" else "14.2-c")
    if state.phasing != INDIA or state.moves_begun:
        rule = "14.1-a" if job == "repair" else "14.2-a"
        return refuse("Engineers work at the start of an Indian movement phase, before any unit moves", rule)
    if status & ADVANCED:
        return refuse(f"{id} advanced after combat and does nothing more this turn", "8.5-l")
    if status & REPAIRED if job == "lay" else status & BRIDGED or standing(state, engineer):
        return refuse(f"{id} cannot both repair and work a temporary bridge in one game turn", "14.2-f")
    if job == "lay" and status & LAID:
        return refuse(f"{id} has already laid a bridge in this game turn", "14.2-b")
    if job == "lay" and standing(state, engineer):
        return refuse(f"{id} must take up its temporary bridge before it lays another", "14.2-e")
    return None


def _why_not_site(state: State, job: Job, engineer: UnitNumber, side: Hexside) -> IllegalAction | None:
    going, name, repair = state.kit.going, grid.hexside_name(side), job == "repair"
    if repair and side not in state.blown:
        return refuse(f"There is no blown bridge at {name}", "14.1-a", side[0])
    if repair and side in state.repair_tried:
        return refuse(f"The bridge {name} has had its repair try in this game turn", "14.1-e", side[0])
    if not repair:
        if side in state.blown:
            return refuse("A temporary bridge cannot stand in for a blown one", "14.2-o", side[0])
        if side not in going.rivers or side in going.bridges or state.temporary_over(*side):
            return refuse(f"{name} is not an unbridged river hexside", "14.2-a", side[0])
        if all(state.unit_at(hex, INDIA) is None for hex in side):
            return refuse(f"No Indian unit holds a bank of {name}", "14.2-d", side[0])
    if not within_range(state, engineer, side):
        reach = f"{name} is more than {state.face(engineer).move} hexes from {state.id(engineer)}"
        return refuse(reach, "14.1-b" if repair else "14.2-c", side[0])
    for hex in side:
        if state.unit_at(hex, PAKISTAN) is not None or state.in_enemy_zone(hex, INDIA):
            held = f"The bank at {grid.name(hex)} holds a Pakistani unit or lies in a Pakistani zone"
            return refuse(held, "14.1-c" if repair else "14.2-g", hex)
    return None


def hindrances(state: State, engineer: UnitNumber) -> list[tuple[str, IllegalAction]]:
    """Each job that an engineer cannot do now, in words, with the reason."""
    return [
        (words, _why_idle(state, job, engineer) or _why_no_site(state, job, engineer))
        for job, words in JOBS.items()
        if _why_idle(state, job, engineer) or not sites(state, job, engineer)
    ]


def why_no_job(state: State, answer: str) -> IllegalAction | None:
    word, _, id = answer.partition(":")
    engineer = state.kit.unit_numbers.get(id)
    for job in JOBS:
        if word == job and engineer is not None and engineer in state.kit.engineers:
            return _why_idle(state, job, engineer) or _why_no_site(state, job, engineer)
    return None


def _why_no_site(state: State, job: Job, engineer: UnitNumber) -> IllegalAction:
    """The reason for the likeliest hexside in range: one with an Indian unit on a bank, and then the nearest."""

    def likeliest(side: Hexside) -> tuple[bool, int, Hexside]:
        unheld = all(state.unit_at(hex, INDIA) is None for hex in side)
        return unheld, min(grid.distance(state.at[engineer], hex) for hex in side), side

    going, repair = state.kit.going, job == "repair"
    candidates = state.blown if repair else going.rivers.difference(going.bridges)
    near = [side for side in candidates if within_range(state, engineer, side)]
    refusal = _why_not_site(state, job, engineer, min(near, key=likeliest)) if near else None
    nowhere = f"{state.id(engineer)} has no {'blown bridge' if repair else 'unbridged river hexside'} in range"
    return refusal or refuse(nowhere, "14.1-b" if repair else "14.2-c")


async def work(state: State, task: Work) -> None:
    """14.1-d: a try at one bridge does not stop a try at another. 14.2-p: a laid bridge is kept by its hexside."""
    job, engineer = task.job, task.engineer
    if job == "lift":
        _remove(state, standing(state, engineer), "14.2-q")
        return

    def why(answer: str) -> IllegalAction | None:
        a, b = (hex_number(text) for text in answer.removeprefix("hexside:").partition("-")[::2])
        if a in state.kit.neighbours and b in state.kit.neighbours and a and b:
            return _why_not_site(state, job, engineer, grid.hexside(a, b))
        return refuse("Choose one of the marked hexsides", "14.1-b" if job == "repair" else "14.2-c")

    side = await ask(
        INDIA,
        job,
        "14.1-a" if job == "repair" else "14.2-a",
        f"{JOBS[job]} with {state.id(engineer)}: choose the hexside",
        lambda: [
            Option(f"hexside:{grid.hexside_name(side)}", state.kit.hexside_label(side), side)
            for side in sites(state, job, engineer)
        ],
        why,
        about=engineer,
        confirm=True,
    )
    if job == "lay":
        state.temporary += (TemporaryBridge(engineer, side),)
        state.status[engineer] |= LAID | BRIDGED
        state.tell(BridgeLaid("14.2-a", engineer, side))
        return
    die = await roll(6, "14.1-f", f"Repair of the bridge {grid.hexside_name(side)}")
    mended = die >= state.kit.numbers.repair_from
    state.status[engineer] |= PINNED | REPAIRED
    state.repair_tried += (side,)
    if mended:
        state.blown = tuple(other for other in state.blown if other != side)
        state.mended += (side,)
    state.tell(RepairRolled("14.1-f", engineer, side, die, mended))


def _remove(state: State, bridge: TemporaryBridge | None, rule: str) -> None:
    if bridge:
        if state.moves_begun:
            state.status[bridge.engineer] |= BRIDGED
        state.temporary = tuple(other for other in state.temporary if other != bridge)
        state.tell(BridgeRemoved(rule, bridge.engineer, bridge.side))


def check_range(state: State, unit: UnitNumber) -> None:
    """14.2-i: the bridge goes when its engineer is lost or comes to rest out of range."""
    if state.temporary and (bridge := standing(state, unit)) and not within_range(state, unit, bridge.side):
        _remove(state, bridge, "14.2-i")


def remove_used(state: State, used: list[TemporaryBridge]) -> None:
    """14.2-l: a bridge that Pakistani units attacked or advanced over goes when that combat is over."""
    for bridge in used:
        if bridge in state.temporary:
            _remove(state, bridge, "14.2-l")


def close_phase(state: State) -> None:
    """14.2-n, and 14.2-f: an engineer whose bridge has stood through a phase is working it."""
    for bridge in state.temporary:
        state.status[bridge.engineer] |= BRIDGED
        if any(state.unit_at(hex, PAKISTAN) is not None for hex in bridge.side):
            _remove(state, bridge, "14.2-n")
