"""Phase 3: air superiority and electronic warfare flights on station."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from wartable.engine.decisions import END, Option
from wartable.games.ww3.events.moves import OptionTaken
from wartable.games.ww3.events.turn import Befell
from wartable.games.ww3.ground.walking import Bar
from wartable.games.ww3.rules import command, exchange, targets
from wartable.games.ww3.rules.aiming import Aim
from wartable.games.ww3.rules.questions import Reading, pick, picking, put
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.state import Stand, State

Mission = Aim | Literal["station", "rest"]

STATION: Option[Mission] = Option("station", "Go on station", "station")
REST: Option[Mission] = Option("rest", "Do nothing more with it in this turn", "rest")


def stand_down(state: State) -> None:
    """A station lasts until its owner's next phase 3."""
    for stand in [state.stands[n] for n in state.stations if state.units[n].side == state.phasing]:
        state.put(replace(stand, place="reserve"))
        state.tell(Befell("sequence-k", NAMES[state.phasing], state.name(stand), "leaves its station"))


def grounded(state: State, stand: Stand, weapons: tuple[str, ...], rule: str) -> Bar | None:
    """What keeps any flight at home."""
    if state.make(stand).kind != "aircraft" or not any(weapon in weapons for weapon in state.make(stand).weapons):
        return Bar(f"This phase is for {' and '.join(weapons)} flights.", rule)
    if state.command(stand).broken:
        return Bar("A broken group's command points only halt its stands.", "morale-h")
    return Bar(f"{state.name(stand)} has flown in this turn.", rule) if stand.done else None


def cannot_fly(state: State, stand: Stand) -> Bar | None:
    if bar := grounded(state, stand, ("AS", "EWAC"), "sequence-k"):
        return bar
    if stand.place == "station":
        return (
            None
            if targets.direct_targets(state, stand, "")
            else Bar(f"{state.name(stand)} has no target.", "sequence-l")
        )
    return command.too_dear(state, stand, state.kit.charts.costs["station_as_or_ewac"].points, "sequence-k")


def flights(state: State, bar: Callable[[State, Stand], Bar | None] = cannot_fly) -> list[Stand]:
    waiting = (stand for stand in state.stands_of(state.phasing) if stand.place in ("reserve", "station"))
    return [stand for stand in waiting if state.make(stand).kind == "aircraft" and not bar(state, stand)]


async def pick_flight(
    state: State, kind: str, rule: str, prompt: str, bar: Callable[[State, Stand], Bar | None]
) -> Stand | None:
    def listed() -> list[Option[Stand | None]]:
        return [*(pick(state, stand) for stand in flights(state, bar)), END]

    def read(id: str) -> Reading[Stand | None]:
        return END if id == END.id else picking(state, id, lambda stand: bar(state, stand))

    return await put(state, state.phasing, kind, rule, prompt, listed, read)


async def act(state: State) -> bool:
    """sequence-k, sequence-l, types-j. False when the player has finished."""
    if not (stand := await pick_flight(state, "air", "sequence-k", "Pick a flight to cover the table", cannot_fly)):
        return False
    mission, side, name = await _mission(state, stand), NAMES[state.phasing], state.name(stand)
    if mission == "station":
        points = state.kit.charts.costs["station_as_or_ewac"].points
        command.pay(state, stand, points)
        stand = state.put(replace(stand, place="station", fire=False))
        state.tell(OptionTaken("sequence-k", side, name, "goes on station", points))
        mission = await _mission(state, stand) if targets.direct_targets(state, stand, "") else "rest"
    state.put(replace(stand, done=True))
    if isinstance(mission, Aim):
        rule = "types-j" if "EWAC" in state.make(stand).weapons else "sequence-l"
        state.tell(OptionTaken(rule, side, name, "engages", 0, target=state.name(mission.target)))
        if await targets.answers_the_call(state, stand):
            await exchange.exchange(state, mission)
    return True


async def _mission(state: State, stand: Stand) -> Mission:
    def option(aim: Aim) -> Option[Mission]:
        return Option(f"fire:{state.units[aim.target.n].id}", f"Engage {state.name(aim.target)}", aim)

    def listed() -> list[Option[Mission]]:
        return [*map(option, targets.direct_targets(state, stand, "")), REST] if on_station else [STATION, REST]

    def read(id: str) -> Reading[Mission]:
        if not id.startswith("fire:"):
            return REST if id == REST.id else STATION if id == STATION.id and not on_station else None
        if not on_station:
            return Bar("A flight must go on station before it can engage.", "sequence-l")
        target = targets.enemy_named(state, stand, id[5:])
        aim = target if isinstance(target, Bar) else targets.direct(state, stand, target, "")
        return aim if isinstance(aim, Bar) else option(aim)

    on_station = stand.place == "station"
    prompt = f"Whom does {state.name(stand)} engage?" if on_station else f"Does {state.name(stand)} go on station?"
    return await put(
        state, state.phasing, "mission", "sequence-l" if on_station else "sequence-k", prompt, listed, read, about=stand
    )
