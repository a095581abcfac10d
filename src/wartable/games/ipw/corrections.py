"""What the players of Indo-Pakistani Wars may correct by agreement."""

from wartable.board.grid import NOWHERE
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
from wartable.games.ipw.boxes import BOX_NAMES, ELIMINATED, LAST_BOX, Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.sides import ENEMY, SIDES
from wartable.games.ipw.soundness import misplaced
from wartable.games.ipw.state import State
from wartable.packs.words import hex_number

STEPS = {"effective": "Effective", "broken": "Broken"}
DAMAGE = {"none": "Undamaged", "interdicted": "Interdicted", "destroyed": "Destroyed"}
MOST_POINTS = 9_999


def corrections(state: State) -> list[Correction]:
    kit, units = state.kit, list(zip(state.kit.units, state.at, strict=True))
    in_play = {unit.id: f"{unit}, in {kit.label(at)}" for unit, at in units if at not in (NOWHERE, ELIMINATED)}
    lost = {unit.id: str(unit) for unit, at in units if at == ELIMINATED}
    where = [place_blank("place", "Hex or box", "Such as 3116, or Central India")]
    step = [choice("step", "State", STEPS)]
    damage = place_blank("place", "Hex", "Its number, such as 3116"), choice("damage", "Marker", DAMAGE)
    figures = {
        f"points:{side}": Figure(
            f"{side}'s points for losses and penalties",
            state.points[side],
            -MOST_POINTS,
            MOST_POINTS,
            put_in("points", side),
        )
        for side in SIDES
    } | {
        f"specials:{side}": Figure(f"{side}'s special attacks", state.specials[side], 0, 99, put_in("specials", side))
        for side in SIDES
    }
    return [
        *counter_forms(in_play, lost, where, step, move=_move, change=_change, remove=_remove, restore=_restore),
        correction("damage", "Set a hex's damage marker", "No unit is harmed.", _damage, *damage),
        set_a_figure(figures),
    ]


def _unit(state: State, values: Values) -> UnitNumber:
    return state.kit.unit_numbers[values["counter"]]


def _place(state: State, values: Values) -> Place:
    boxes = {name.lower(): box for box, name in BOX_NAMES.items() if box != ELIMINATED}
    if box := boxes.get(values["place"].lower()):
        return box
    hex = hex_number(values["place"])
    if hex is None or hex not in state.kit.theatre.ground:
        raise ValueError(f"{values['place']!r} is no hex or box of this scenario")
    return hex


def _put(state: State, unit: UnitNumber, place: Place) -> None:
    counter = state.kit.units[unit]
    if problem := misplaced(state.kit, counter, place, unit in state.flying):
        raise ValueError(problem)
    if unit not in state.flying and state.stack(place, ENEMY[counter.side]):
        raise ValueError(f"the enemy is in {state.kit.label(place)}")
    state.place(unit, place)


def _move(state: State, values: Values) -> str:
    unit, place, kit = _unit(state, values), _place(state, values), state.kit
    text = f"{kit.units[unit]} moves from {kit.label(state.at[unit])} to {kit.label(place)}"
    _put(state, unit, place)
    return text


def _change(state: State, values: Values) -> str:
    unit = _unit(state, values)
    if state.broken(unit) != (values["step"] == "broken"):
        state.turn_over(unit)
    return f"{state.kit.units[unit]} is {values['step']}"


def _remove(state: State, values: Values) -> str:
    unit, kit = _unit(state, values), state.kit
    text = f"{kit.units[unit]}, in {kit.label(state.at[unit])}, is taken out of play. No points are scored"
    state.place(unit, ELIMINATED)
    state.flying.pop(unit, None)
    state.status[unit] = 0
    return text


def _restore(state: State, values: Values) -> str:
    unit, place = _unit(state, values), _place(state, values)
    _put(state, unit, place)
    return f"{state.kit.units[unit]} returns to play in {state.kit.label(place)}. The scores stay as they are"


def _damage(state: State, values: Values) -> str:
    hex = _place(state, values)
    if hex <= LAST_BOX:
        raise ValueError("a box takes no damage")
    for field in ("interdicted", "destroyed"):
        marked = getattr(state, field)
        if (hex in marked) != (values["damage"] == field):
            setattr(state, field, tuple(sorted({*marked} ^ {hex})))
    return f"{state.kit.label(hex)} is {DAMAGE[values['damage']].lower()}"
