"""Pinned, repulsed and destroyed stands, and the retreat of the repulsed."""

from __future__ import annotations

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from wartable.board.plane import Path, bearing, distance, path_length, step
from wartable.engine.decisions import Option
from wartable.engine.wording import count
from wartable.games.ww3.events.moves import Moved
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.ground.sight import sightline
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.kit.charts import Effect
from wartable.games.ww3.rules import gaits, movement, obstacles, room
from wartable.games.ww3.rules.questions import Reading, put
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import NOWHERE, Stand, State

BEARINGS = 16


class Retreat(Struct, frozen=True):
    heading: int
    path: Path
    whole: bool
    covered: bool
    clear: int  # from the nearest enemy


async def suffer(state: State, hits: Sequence[tuple[int, Effect]]) -> list[int]:
    """results-k to results-v. Gives the groups that are the worse for it."""
    struck = [(stand, effect, stand.n != n) for n, effect in hits for stand in _with_riders(state, state.stands[n])]
    places = [state.point_of(stand) for stand, _, _ in struck]
    for (stand, effect, rider), at in zip(struck, places, strict=True):
        if effect == "destroyed":
            wreck = at if at and stand.place in ("table", "carried") else NOWHERE
            state.put(Stand(stand.n, "destroyed", wreck, stand.facing))
        _mark(state, state.stands[stand.n], effect, "results-u" if stand.place == "carried" else "tactical-o" * rider)
    for stand, effect, _ in struck:
        if effect == "repulsed" and stand.place == "table":
            await _retreat(state, state.stands[stand.n])
        elif effect == "repulsed" and state.stands[stand.n].repulsed and stand.place == "reserve":
            state.tell(
                Befell("results-n", NAMES[state.side(stand)], state.name(stand), "is off the table, and stays put")
            )
    hurt = [stand for stand, effect, _ in struck if effect and (effect != "repulsed" or state.stands[stand.n].repulsed)]
    return list(dict.fromkeys(state.units[stand.n].group for stand in hurt))


def _with_riders(state: State, stand: Stand) -> list[Stand]:
    """results-u, tactical-o."""
    return [stand, *(foot for foot in state.members(state.units[stand.n].group) if foot.carrier == stand.n)]


def _mark(state: State, stand: Stand, effect: Effect, shared: str) -> None:
    numbers, side, name = state.kit.numbers, NAMES[state.side(stand)], state.name(stand)
    also = "shares its carrier's result and " * bool(shared)
    if effect == "destroyed":
        state.tell(Befell(shared or "results-v", side, name, f"{also}is destroyed"))
    elif not effect:
        if stand.pinned:
            state.put(replace(stand, pinned=False))
            state.tell(Befell("results-r", side, name, "is no longer pinned, since that shot had no effect"))
    elif effect == "repulsed" and state.make(stand).kind == "aircraft":
        markers = stand.markers + numbers.repulsed_markers
        state.put(replace(stand, place="reserve", at=NOWHERE, markers=markers, pinned=False, done=True))
        words = f"is driven off with {count(markers, 'suppression marker')}, and does not count as lost (results-t)"
        state.tell(Befell("results-s", side, name, words))
    else:
        pinned = effect == "pinned"
        markers = stand.markers + (numbers.pinned_markers if pinned else numbers.repulsed_markers)
        flags = {"pinned": stand.pinned or pinned, "repulsed": stand.repulsed or not pinned}
        state.put(replace(stand, markers=markers, hit=True, **flags))
        more = " in all (results-m)" * bool(stand.markers)
        words = f"{also}is {effect}, with {count(markers, 'suppression marker')}{more}"
        state.tell(Befell(shared or ("results-k" if pinned else "results-l"), side, name, words))


def retreat_on(state: State, stand: Stand, heading: int) -> Retreat | None:
    """results-n: it ignores the going, and stops short of what it cannot enter. None if it gets no further away."""
    metres, side = state.kit.numbers.retreat_m, state.side(stand)
    pace = replace(gaits.pace(state, stand), metres=(metres, metres))
    fences = [*movement.enemy_fences(state, stand, metres), *obstacles.fences_for(state, stand)]
    x, y = step(stand.at, heading, metres)  # in whole metres this can be one too near or too far
    goal = min(
        (x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1), key=lambda at: abs(distance(stand.at, at) - metres)
    )
    walked = room.to_a_free_spot(state, (stand.at, goal), pace, 1, fences, (stand.n,))
    end = walked.path[-1]
    enemy = state.nearest_enemy(side, end)
    if distance(end, enemy) <= distance(stand.at, state.nearest_enemy(side, stand.at)):
        return None
    kind = "helicopter" * (state.make(stand).kind == "helicopter")
    covered = bool(state.ground.place(end)[1]) or sightline(state.ground, end, enemy, (kind, "")).masked[0]
    return Retreat(heading, walked.path, not walked.stop, covered, distance(end, enemy))


def retreats(state: State, stand: Stand) -> list[Retreat]:
    """results-o: the whole way if it can, and then into cover if it can. The furthest from the enemy is first."""
    away = bearing(state.nearest_enemy(state.side(stand), stand.at), stand.at)
    headings = [(away + round(360 * n / BEARINGS)) % 360 for n in range(BEARINGS)]
    headings += [bearing(stand.at, end) for line in state.ground.roads.at(stand.at) for end in line if end != stand.at]
    found = [way for heading in dict.fromkeys(headings) if (way := retreat_on(state, stand, heading))]
    best = max(((way.whole, way.covered) for way in found), default=None)
    return sorted((way for way in found if (way.whole, way.covered) == best), key=lambda way: -way.clear)


def option(way: Retreat) -> Option[Retreat]:
    label = f"Fall back {path_length(way.path)} m on {way.heading}°{' into cover' * way.covered}"
    return Option(f"retreat:{way.heading}", label, way)


async def _retreat(state: State, stand: Stand) -> None:
    side, name, ways = state.side(stand), state.name(stand), retreats(state, stand)
    if not ways:
        state.tell(Befell("results-n", NAMES[side], name, "has nowhere to fall back to"))
        return

    def read(id: str) -> Reading[Retreat]:
        if not (match := re.fullmatch(r"retreat:([0-9]{1,3})", id)) or int(match[1]) >= 360:
            return None
        if not (way := retreat_on(state, stand, int(match[1]))):
            return Bar("A repulsed stand must end further from the enemy.", "results-n")
        if way.whole < ways[0].whole:
            return Bar(f"It must go the whole {state.kit.numbers.retreat_m} m if it can.", "results-n")
        if (way.whole, way.covered) < (ways[0].whole, ways[0].covered):
            return Bar("It must fall back into cover if it can.", "results-o")
        return option(way)

    way = ways[0]
    if state.asks_retreat(stand.n):
        prompt = f"Where does {name} fall back?"
        way = await put(state, side, "retreat", "results-n", prompt, lambda: [*map(option, ways)], read, about=stand)
    verb = "falls back into cover," if way.covered else "falls back"
    trip = movement.trip(state, stand, way.path, stand.facing)
    state.tell(Moved("results-o" if way.covered else "results-n", NAMES[side], trip, verb))
    movement.part_company(state, movement.go(state, stand, way.path, stand.facing))
