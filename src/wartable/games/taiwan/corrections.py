"""What the players of Taiwan may correct by agreement."""

from collections.abc import Callable

from msgspec.structs import replace

from wartable.engine.forms import (
    Correction,
    Figure,
    Values,
    choice,
    correction,
    counter_forms,
    place_blank,
    put_in,
    set_a_figure,
)
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import SUPREMACY
from wartable.games.taiwan.missions import TRACKS, Track
from wartable.games.taiwan.places import ELIMINATED, LAST_AREA, Place
from wartable.games.taiwan.rules import control
from wartable.games.taiwan.sides import ENEMY, SIDES, Side
from wartable.games.taiwan.soundness import TOP_DEFENCE, can_be
from wartable.games.taiwan.state import FLIPPED, State
from wartable.packs.words import hex_number

STEPS = {"front": "Full strength", "back": "Reduced, or an AMPH as a SAG"}
MOST = 9_999
SIDE_TRACKS = {
    "vp": "Victory points",
    "turn_vp": "This turn's victory points",
    "air_points": "Air points",
    "submarines": "Submarine threat or ASW level",
    "supply_points": "Supply points",
    "missiles": "Missile points",
    "replacements": "Replacement points",
    "airmobile": "Airmobile points",
}


def corrections(state: State) -> list[Correction]:
    kit, busy = state.kit, {order.unit for order in state.orders}
    # Between the secret choice of sorties and their take-off, a change to an air unit could betray it.
    units = [
        (n, unit)
        for n, unit in enumerate(kit.units)
        if n not in busy and not (unit.kind == "air" and state.step in ("sorties", "take_off"))
    ]
    in_play = {unit.id: f"{unit}, in {kit.label(state.whereabouts(n))}" for n, unit in units if state.in_play(n)}
    lost = {unit.id: str(unit) for n, unit in units if state.at[n] == ELIMINATED}
    where = [place_blank("place", "Hex or box", "Such as 1513, or Taiwan Strait")]
    owner = choice("side", "Side", {side: side for side in SIDES})
    return [
        *counter_forms(
            in_play,
            lost,
            where,
            [choice("step", "State", STEPS)],
            move=_move,
            change=_change,
            remove=_remove,
            restore=_restore,
        ),
        correction("control", "Set who controls a hex or area", "No points are scored.", _control, *where, owner),
        set_a_figure(_figures(state)),
    ]


def _figures(state: State) -> dict[str, Figure]:
    figures = {
        f"{field}:{whose}": Figure(f"{name}, {whose}", value, 0, MOST, put_in(field, whose))
        for field, name in SIDE_TRACKS.items()
        for whose, value in getattr(state, field).items()
    }
    level = "The PRC's air superiority; below 0, the Allies'"
    figures["air_level"] = Figure(level, state.air_level, -SUPREMACY, SUPREMACY, put_in("air_level"))
    for side, defences in state.defences.items():
        for track in TRACKS:
            name = f"{'Detection' if track == 'detection' else track.upper()} track, {side}"
            figures[f"{track}:{side}"] = Figure(name, defences.level(track), 0, TOP_DEFENCE, _defence(side, track))
    return figures


def _defence(side: Side, track: Track) -> Callable[[State, int], None]:
    def put(state: State, level: int) -> None:
        state.defences[side] = replace(state.defences[side], **{track: level})

    return put


def _unit(state: State, values: Values) -> UnitNumber:
    return state.kit.unit_numbers[values["counter"]]


def _place(state: State, values: Values) -> Place:
    kit, text = state.kit, values["place"]
    areas = {kit.label(place).lower(): place for place in kit.options if place <= LAST_AREA}
    hex = hex_number(text)
    place = areas.get(text.lower()) or (hex if hex and hex > LAST_AREA else None)
    if place is None or place not in kit.options:
        raise ValueError(f"{text!r} is no hex or box of this scenario")
    return place


def _put(state: State, unit: UnitNumber, place: Place) -> None:
    counter, left = state.kit.units[unit], state.at[unit]
    if not can_be(state.kit, counter, place):
        raise ValueError(f"{counter} cannot be in {state.kit.label(place)}")
    if place > LAST_AREA and state.stack(place, ENEMY[counter.side]):
        raise ValueError(f"the enemy is in {state.kit.label(place)}")
    state.place(unit, place)
    state.assaults.pop(unit, None)
    control.review(state, left)


def _move(state: State, values: Values) -> str:
    unit, place, kit = _unit(state, values), _place(state, values), state.kit
    text = f"{kit.units[unit]} moves from {kit.label(state.whereabouts(unit))} to {kit.label(place)}"
    _put(state, unit, place)
    return text


def _change(state: State, values: Values) -> str:
    unit, back = _unit(state, values), values["step"] == "back"
    counter = state.kit.units[unit]
    if len(counter.faces) == 1:
        raise ValueError(f"{counter} has only one side")
    if bool(state.status[unit] & FLIPPED) != back:
        state.turn_over(unit)
    words = ("an AMPH", "a SAG") if counter.kind == "ship" else ("at full strength", "reduced")
    return f"{counter} is {words[back]}"


def _remove(state: State, values: Values) -> str:
    unit, kit = _unit(state, values), state.kit
    if aboard := state.cargo(unit) + state.wing(unit):
        raise ValueError(f"{kit.units[aboard[0]]} is aboard {kit.units[unit]}: move that first")
    text = f"{kit.units[unit]}, in {kit.label(state.whereabouts(unit))}, is taken out of play. No points are scored"
    _put(state, unit, ELIMINATED)
    state.status[unit] = 0
    for noted in (state.left, state.damage, state.missions, state.air_boxes, state.contacts):
        noted.pop(unit, None)
    state.marks.pop(kit.units[unit].id, None)
    return text


def _restore(state: State, values: Values) -> str:
    unit, place = _unit(state, values), _place(state, values)
    state.status[unit] = 0
    _put(state, unit, place)
    return f"{state.kit.units[unit]} returns to play in {state.kit.label(place)}. The scores stay as they are"


def _control(state: State, values: Values) -> str:
    place, kit = _place(state, values), state.kit
    side = next(side for side in SIDES if side == values["side"])
    if place not in kit.island.land and kit.display.kind.get(place) not in ("land", "sea", "inshore"):
        raise ValueError(f"{kit.label(place)} cannot change hands")
    if state.owner(place) != side:
        state.control[place] = side
        if state.clearing.pop(place, None):
            state.restack(place)
    return f"{kit.label(place)} is controlled by the {side}"
