"""Deployment. An army is first drawn up soundly, and its player may then change anything."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Box, Point, distance
from wartable.engine.decisions import Option, roll
from wartable.games.ww3.advice import line_up
from wartable.games.ww3.events.preparation import Chose, ObstacleTyped, Placed
from wartable.games.ww3.events.wording import where
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import carriers, movement
from wartable.games.ww3.rules.questions import Reading, named, one_point, put
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import NOWHERE, Obstacle, ObstacleKind, Stand, State

KINDS: tuple[ObstacleKind, ...] = ("anti-tank", "anti-personnel")


class Change(Struct, frozen=True):
    rule: str
    deed: str  # with {} for the stands that are named
    named: tuple[Stand, ...]  # as they will be
    others: tuple[Stand, ...] = ()


class Works(Struct, frozen=True):
    number: int
    at: Point | None = None
    kind: ObstacleKind | None = None


Step = Change | Works | None
READY: Option[Step] = Option("end", "The army is deployed", None)


async def draw_up(state: State) -> None:
    side = state.phasing
    line_up.army(state, side)
    for at in line_up.obstacles(state, side):
        kind = KINDS[await roll(6, "engineering-d", "An obstacle's type: anti-personnel on 5 or 6", secret=True) > 4]
        state.tell(ObstacleTyped("engineering-d", NAMES[side], len(state.obstacles), kind))
        state.obstacles.append(Obstacle(at))
        state.obstacle_kinds.append(kind)


async def act(state: State) -> bool:
    """deploy-a, deploy-b, engineering-b, engineering-d. False when the player has finished."""
    side, name = state.phasing, NAMES[state.phasing]
    prompt = f"Deploy within {state.kit.numbers.deploy_m:,} m of your base edge"
    secret = bool(state.armies[side].obstacles)
    step = await put(
        state, side, "deploy", "deploy-a", prompt, lambda: [READY], lambda id: _read(state, id), private=secret
    )
    if isinstance(step, Change):
        for stand in (*step.named, *step.others):
            state.put(stand)
        state.tell(Placed(step.rule, name, tuple(map(state.name, step.named)), step.deed))
    elif step and step.at:
        state.obstacles[step.number] = Obstacle(step.at)
        state.tell(Placed("engineering-d", name, (), f"moves obstacle {step.number + 1} to {where(step.at)}"))
    elif step and step.kind:
        state.obstacle_kinds[step.number] = step.kind
        state.tell(ObstacleTyped("engineering-d", name, step.number, step.kind))
    else:
        depth = state.kit.numbers.rear_zone_m
        behind = sum(stand.place == "reserve" for stand in state.stands_of(side))
        rear = f", with {behind} off the table (deploy-b), up to {depth:,} m to the rear (deploy-c)"
        state.tell(Chose("deploy-a", name, f"has deployed{rear * bool(behind)}"))
    return step is not None


def zone(state: State, side: int, depth: int | None = None) -> Box:
    """deploy-a."""
    depth, layout = state.kit.numbers.deploy_m if depth is None else depth, state.layout
    return (0, 0, layout.width, depth) if side == state.south else (0, layout.depth - depth, layout.width, layout.depth)


def _read(state: State, id: str) -> Reading[Step]:
    """`place:x,y@facing+ID+ID`, `board:FOOT:CARRIER`, `reserve:ID`, `dig:ID`, `obstacle:N:x,y` or `obstacle:N:KIND`."""
    verb, _, rest = id.partition(":")
    if verb == "obstacle":
        works = _works(state, *rest.partition(":")[::2])
        return works if isinstance(works, Bar) else Option(id, "Change the obstacle", works)
    if verb not in ("place", "board", "reserve", "dig"):
        return READY if id == READY.id else None
    spot, *ids = rest.split("+") if verb == "place" else ("", *rest.split(":"))
    stands = named(state, ids)
    if isinstance(stands, Bar) or not stands or any(state.side(stand) != state.phasing for stand in stands):
        return Bar("Deploy your own stands.", "deploy-a")
    if verb == "place":
        change = found if isinstance(found := one_point(spot), Bar) else _placing(state, stands, *found)
    elif len(stands) != (2 if verb == "board" else 1):
        return None
    else:
        change = (
            _boarding(state, *stands)
            if verb == "board"
            else (_digging if verb == "dig" else _withdrawing)(state, stands[0])
        )
    return change if isinstance(change, Bar) else Option(id, "Change the deployment", change)


def _placing(state: State, stands: Sequence[Stand], at: Point, facing: int | None) -> Change | Bar:
    """The first goes to the point, and the rest keep their places beside it."""
    first, moving, placed = stands[0], [stand.n for stand in stands], []
    for stand in stands:
        if state.make(stand).kind not in ("foot", "vehicle"):
            return Bar(f"{state.name(stand)} begins off the table.", "deploy-b")
        if len(stands) > 1 and stand.place != "table":
            return Bar(f"{state.name(stand)} must be put on the table by itself.", "deploy-a")
        point = at[0] + stand.at[0] - first.at[0], at[1] + stand.at[1] - first.at[1]
        if bar := movement.no_room(state, stand, point, moving):
            return bar if len(stands) == 1 else Bar(f"{state.name(stand)}: {bar.reason}", bar.rule)
        if abs(point[1] - state.edge(state.phasing)) > state.kit.numbers.deploy_m:
            return Bar(f"Stands deploy within {state.kit.numbers.deploy_m:,} m of their base edge.", "deploy-a")
        placed.append(
            replace(stand, place="table", at=point, facing=stand.facing if facing is None else facing, carrier=None)
        )
    return Change("deploy-a", f"puts {{}} at {where(at)}", tuple(placed), _vacated(state, first))


def _vacated(state: State, stand: Stand) -> tuple[Stand, ...]:
    return () if stand.carrier is None else (replace(state.stands[stand.carrier], passenger=None),)


def _needed_on_table(state: State, stand: Stand) -> Bar | None:
    needed = state.command(stand).hq == stand.n
    return Bar("A group that fights on the ground needs its HQ there.", "army-c") if needed else None


def _boarding(state: State, foot: Stand, carrier: Stand) -> Change | Bar:
    if bar := carriers.cannot_carry(state, carrier, foot) or (
        carrier.place != "table" and _needed_on_table(state, foot)
    ):
        return bar
    if carrier.place != "table" and state.make(carrier).kind != "helicopter":
        return Bar(f"{state.name(carrier)} will stay off the table.", "deploy-b")
    riding = replace(foot, place="carried", at=NOWHERE, carrier=carrier.n, dug_in=False)
    others = (*_vacated(state, foot), replace(carrier, passenger=foot.n))
    return Change("vehicles-b", f"puts {{}} in {state.units[carrier.n].id}", (riding,), others)


def _withdrawing(state: State, stand: Stand) -> Change | Bar:
    if not state.make(stand).air_defence or stand.passenger is not None or stand.place == "reserve":
        return Bar("Only AAA and SAM stands, with no passengers, may choose to stay off the table.", "deploy-b")
    behind = replace(stand, place="reserve", at=NOWHERE, carrier=None, dug_in=False)
    return _needed_on_table(state, stand) or Change(
        "deploy-b", "keeps {} off the table", (behind,), _vacated(state, stand)
    )


def dug_in_left(state: State, side: int) -> int:
    return state.armies[side].dug_in - sum(stand.dug_in for stand in state.stands_of(side))


def _digging(state: State, stand: Stand) -> Change | Bar:
    if stand.place != "table" or not (stand.dug_in or dug_in_left(state, state.phasing) > 0):
        bought = state.armies[state.phasing].dug_in
        return Bar(f"The army has paid to dig in {bought} of its stands on the table.", "engineering-b")
    return Change(
        "engineering-b",
        "fills in the position of {}" if stand.dug_in else "digs in {}",
        (replace(stand, dug_in=not stand.dug_in),),
    )


def _works(state: State, which: str, what: str) -> Works | Bar:
    if (
        state.phasing != state.kit.terms.defender
        or not re.fullmatch("[0-9]{1,3}", which)
        or int(which) >= len(state.obstacles)
    ):
        return Bar("You have no such obstacle.", "engineering-d")
    if kind := next((kind for kind in KINDS if kind == what), None):
        return Works(int(which), kind=kind)
    if isinstance(found := one_point(what), Bar):
        return found
    at, size = found[0], state.kit.numbers.stand_m
    if not state.ground.holds(at) or abs(at[1] - state.edge(state.phasing)) > state.layout.depth // 2:
        return Bar("Obstacles go in the defender's half of the table.", "engineering-d")
    if any(distance(at, other.at) < size for n, other in enumerate(state.obstacles) if n != int(which)):
        return Bar("Another obstacle is there.", "engineering-j")
    return Works(int(which), at)
