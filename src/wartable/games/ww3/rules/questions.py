"""How questions are put, and how answers spell stands, points and facings."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct

from wartable.board.plane import Path, Point
from wartable.engine.decisions import Option, ask, roll
from wartable.errors import IllegalAction
from wartable.games.ww3.events.preparation import ORDERS, Ordered
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Order, Stand, State

T = TypeVar("T")
Reading = Option[T] | Bar | None  # what an answer means, why it is refused, or that it is no answer at all

MOST_POINTS = 200
POINT = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})")
BAD_POINTS = Bar("Points are whole metres, as x,y;x,y and a facing is whole degrees from 0 to 359, after @.", "house-c")
STANDING: dict[str, str] = {
    "orders:reply": "reply",
    "orders:hold": "hold",
    "orders:ask": "ask",
    "retreats:auto": "auto",
    "retreats:ask": "pick",
}


class Orders(Struct, frozen=True):
    order: str
    stands: tuple[int, ...]


async def put(
    state: State,
    side: int,
    kind: str,
    rule: str,
    prompt: str,
    options: Callable[[], list[Option[T]]],
    read: Callable[[str], Reading[T]] | None = None,
    *,
    about: Any = None,
    private: bool = False,
) -> T:
    """With `read`, which judges every answer, the options are only candidates. Standing orders may be given too."""

    def reading(id: str) -> Reading[Any]:
        return _orders(state, side, id) or (read(id) if read else None)

    def free_form(id: str) -> Option[Any] | None:
        return found if isinstance(found := reading(id), Option) else None

    def why(id: str) -> IllegalAction | None:
        return IllegalAction(found.reason, found.rule) if isinstance(found := reading(id), Bar) else None

    name, listed = NAMES[side], read is not None
    while isinstance(
        value := await ask(
            name, kind, rule, prompt, options, why, free_form=free_form, about=about, private=private, candidates=listed
        ),
        Orders,
    ):
        _give(state, side, value)
    return value


def _orders(state: State, side: int, id: str) -> Reading[Orders]:
    head, _, names = id.rpartition(":")
    if head not in STANDING:
        return None
    stands = named(state, names.split("+"))
    if isinstance(stands, Bar) or any(state.side(stand) != side for stand in stands):
        return Bar("Standing orders are for your own stands.", "house-d")
    return Option(
        id, f"These stands {ORDERS[STANDING[head]]}", Orders(STANDING[head], tuple(s.n for s in stands)), secret=True
    )


def _give(state: State, side: int, orders: Orders) -> None:
    fire: dict[str, Order] = {"reply": "reply", "hold": "hold", "ask": "ask"}
    for n in orders.stands:
        if orders.order in fire:
            state.orders[n] = fire[orders.order]
        else:
            state.picks_retreat[n] = orders.order == "pick"
    state.tell(Ordered("house-d", NAMES[side], tuple(state.units[n].name for n in orders.stands), orders.order))


async def dice(count: int, rule: str, prompt: str) -> tuple[int, ...]:
    return tuple([await die(rule, prompt) for _ in range(count)])


async def die(rule: str, prompt: str) -> int:
    """dice-a."""
    return await roll(6, rule, prompt)


def stand_named(state: State, id: str) -> Stand | Bar:
    n = state.index.numbers.get(id)
    return Bar(f"There is no stand called {id[:40]!r}.", "army-d") if n is None else state.stands[n]


def named(state: State, ids: Sequence[str]) -> list[Stand] | Bar:
    stands = []
    for id in dict.fromkeys(ids):
        if isinstance(stand := stand_named(state, id), Bar):
            return stand
        stands.append(stand)
    return stands


def picking(state: State, id: str, bar: Callable[[Stand], Bar | None]) -> Reading[Stand]:
    """Reads `unit:ID` as one of the phasing side's stands."""
    if not id.startswith("unit:"):
        return None
    if isinstance(stand := stand_named(state, id[5:]), Bar):
        return stand
    if state.side(stand) != state.phasing:
        return Bar(f"{state.name(stand)} is the enemy's.", "time-a")
    if stand.place in ("destroyed", "gone"):
        return Bar(f"{state.name(stand)} is out of the battle.", "results-v")
    return bar(stand) or pick(state, stand)


def pick(state: State, stand: Stand) -> Option[Stand]:
    unit = state.units[stand.n]
    return Option(f"unit:{unit.id}", unit.name, stand)


def spell(points: Sequence[Point], facing: int | None = None) -> str:
    return ";".join([f"{x},{y}" for x, y in points]) + ("" if facing is None else f"@{facing}")


def faced(text: str) -> tuple[str, int | None] | Bar:
    """Splits off a facing."""
    rest, at, facing = text.partition("@")
    if at and not (re.fullmatch("[0-9]{1,3}", facing) and int(facing) < 360):
        return BAD_POINTS
    return rest, int(facing) if at else None


def spelt(text: str) -> tuple[Path, int | None] | Bar:
    """The points and the facing of `x,y;x,y@facing`. Either may be missing."""
    if isinstance(split := faced(text), Bar):
        return split
    parts = split[0].split(";") if split[0] else []
    if len(parts) > MOST_POINTS:
        return Bar(f"A path has at most {MOST_POINTS} points.", "house-c")
    matches = [match for part in parts if (match := POINT.fullmatch(part))]
    return (tuple((int(m[1]), int(m[2])) for m in matches), split[1]) if len(matches) == len(parts) else BAD_POINTS


def one_point(text: str) -> tuple[Point, int | None] | Bar:
    if isinstance(found := spelt(text), Bar):
        return found
    return (found[0][0], found[1]) if len(found[0]) == 1 else BAD_POINTS
