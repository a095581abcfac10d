"""3.2: the small Marine HQs, which give way to I MEF and come back for a landing."""

from __future__ import annotations

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import at_place
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import control, headquarters, stacking, supply
from wartable.games.taiwan.rules.questions import about_unit
from wartable.games.taiwan.sides import ALLIES
from wartable.games.taiwan.state import MOVED, STOCKED, STOOD_DOWN, State, Units

NO_HQ: Option[None] = Option("none", "No HQ", None)


def superseded(state: State, hq: UnitNumber, place: Place) -> bool:
    """3.2-d, 9.1-a: in a hex it would be within range of the HQ above it, with a line to it."""
    parent = state.kit.unit_numbers.get(state.kit.units[hq].parent)
    if parent is None or min(place, state.at[parent]) <= LAST_AREA or not headquarters.in_reach(state, parent, place):
        return False
    return supply.line(state, ALLIES, place, (state.at[parent],)) is not None


def stand_down(state: State) -> None:
    """3.2-d."""
    for hq in state.kit.hqs[ALLIES]:
        counter, place = state.kit.units[hq], state.at[hq]
        if counter.parent and "usmc" in counter.traits and superseded(state, hq, place):
            state.set_aside(hq)
            state.status[hq] = STOOD_DOWN
            parent = state.kit.units[state.kit.unit_numbers[counter.parent]]
            state.tell(News("3.2-d", "stood_down", ALLIES, (hq,), place, word=parent.name))
            control.review(state, place)


async def bring_back(state: State, landed: Units, place: Place) -> None:
    """3.2-e: after an assault has put units ashore."""
    kit = state.kit
    if place == TAIWAN or not any("usmc" in kit.units[unit].traits for unit in state.troops(landed)):
        return
    waiting = [hq for hq in kit.hqs[ALLIES] if state.status[hq] & STOOD_DOWN and stacking.fits(state, (hq,), place)]

    def options() -> list[Option[UnitNumber | None]]:
        return [*[kit.unit_options[hq] for hq in waiting if not superseded(state, hq, place)], NO_HQ]

    why = about_unit(state, ALLIES, lambda _: ("is not a Marine HQ that waits off the map and fits here", "3.2-e"))
    prompt = f"Bring a Marine HQ back {at_place(kit, place)}?"
    hq = await ask(ALLIES, "marine_hq", "3.2-e", prompt, options, why, about=place) if waiting else None
    if hq is not None:
        state.status[hq] = MOVED | STOCKED
        state.place(hq, place)
        state.tell(News("3.2-e", "hq_returns", ALLIES, (hq,), place))
