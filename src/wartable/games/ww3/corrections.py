"""What the players of World War 3 may correct by agreement."""

from collections.abc import Callable

from msgspec.structs import replace

from wartable.engine.forms import Blank, Correction, Figure, Values, choice, counter_forms, set_a_figure
from wartable.engine.wording import count
from wartable.games.ww3.rules import movement
from wartable.games.ww3.sides import NAMES
from wartable.games.ww3.soundness import PLACES
from wartable.games.ww3.state import NOWHERE, OUT, TURN, Stand, State

CONDITIONS = {"steady": "Neither pinned nor repulsed", "pinned": "Pinned", "repulsed": "Repulsed"}
MOST = 99  # markers, or command points


def corrections(state: State) -> list[Correction]:
    if state.phase not in TURN:
        return []
    in_play = {state.units[each.n].id: _named(state, each) for each in state.stands if each.place not in OUT}
    lost = {state.units[each.n].id: _named(state, each) for each in state.stands if each.place in OUT}
    where = [
        Blank("x", "Metres from the west edge", "number", high=state.layout.width, pointed="x"),
        Blank("y", "Metres from the south edge", "number", high=state.layout.depth, pointed="y"),
        Blank("facing", "Facing", "number", high=359, hint="In degrees: 0 is north, and 90 east", pointed="facing"),
    ]
    step = [choice("condition", "State", CONDITIONS), Blank("markers", "Suppression markers", "number", high=MOST)]
    figures = {
        f"points:{group.id}": Figure(f"The command points of {group.name} {group.id}", command.points, 0, MOST, _pay(n))
        for n, (group, command) in enumerate(zip(state.groups, state.commands, strict=True))
    }
    return [
        *counter_forms(in_play, lost, where, step, move=_move, change=_change, remove=_remove, restore=_restore),
        set_a_figure(figures),
    ]


def _pay(group: int) -> Callable[[State, int], None]:
    def put(state: State, points: int) -> None:
        state.commands[group] = replace(state.commands[group], points=points)

    return put


def _named(state: State, stand: Stand) -> str:
    return f"{NAMES[state.side(stand)]}'s {state.name(stand)}"


def _stand(state: State, values: Values) -> Stand:
    return state.stands[state.index.numbers[values["counter"]]]


def _dismounted(state: State, stand: Stand) -> Stand:
    if stand.carrier is not None and (carrier := state.stands[stand.carrier]).passenger == stand.n:
        state.put(replace(carrier, passenger=None))
    return replace(stand, carrier=None)


def _set_down(state: State, stand: Stand, values: Values) -> str:
    at, facing = (int(values["x"]), int(values["y"])), int(values["facing"])
    if bar := movement.no_room(state, stand, at):
        raise ValueError(bar.reason)
    stand = state.put(replace(_dismounted(state, stand), place="table", at=at, facing=facing))
    movement.part_company(state, stand)
    return f"{at[0]:,} m east and {at[1]:,} m north, facing {facing}°"


def _move(state: State, values: Values) -> str:
    stand = _stand(state, values)
    if stand.place not in ("table", "carried"):
        raise ValueError(f"{state.name(stand)} is not on the table")
    return f"{_named(state, stand)} moves to {_set_down(state, stand, values)}"


def _change(state: State, values: Values) -> str:
    stand, condition, markers = _stand(state, values), values["condition"], int(values["markers"])
    if condition == "repulsed" and state.make(stand).kind == "aircraft":
        raise ValueError("an aircraft is driven off, and never stays repulsed")
    state.put(replace(stand, pinned=condition == "pinned", repulsed=condition == "repulsed", markers=markers))
    return f"{_named(state, stand)} is {CONDITIONS[condition].lower()}, with {count(markers, 'suppression marker')}"


def _remove(state: State, values: Values) -> str:
    stand = _stand(state, values)
    if stand.passenger is not None:
        raise ValueError(f"{state.name(stand)} carries {state.name(state.stands[stand.passenger])}: move that first")
    _dismounted(state, stand)
    wreck = state.put(Stand(stand.n, "destroyed", stand.at if stand.place == "table" else NOWHERE, stand.facing))
    movement.part_company(state, wreck)
    return f"{_named(state, stand)} is taken out of play, and counts as destroyed"


def _restore(state: State, values: Values) -> str:
    stand = Stand(_stand(state, values).n, "reserve")
    if "table" in PLACES[state.make(stand).kind]:
        return f"{_named(state, stand)} returns to play at {_set_down(state, stand, values)}"
    state.put(stand)
    return f"{_named(state, stand)} returns to play, off the table"
