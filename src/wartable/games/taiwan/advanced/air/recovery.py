"""S22.7: air units recover."""

from wartable.engine.wording import count
from wartable.games.taiwan.advanced.air import bases
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.rules import dice
from wartable.games.taiwan.sides import ENEMY
from wartable.games.taiwan.state import State


async def recover(state: State) -> bool:
    """S22.7-a."""
    for side in (state.first, ENEMY[state.first]):
        boxes = {unit: state.air_box(unit) for unit in state.kit.aircraft[side]}
        if flown := [unit for unit, box in boxes.items() if box in ("flown", "superiority")]:
            state.tell(News("S22.7-a", "air_ready", side, word=count(len(flown), "air unit")))
        for unit, box in boxes.items():
            if unit in flown:
                bases.put(state, unit, "ready")
            elif box == "aborted":
                terms = state.kit.tables.terms("aborted_recovery", pilot=state.kit.units[unit].pilot)
                if await dice.on_chart(state, "S22.7-a", "aborted_recovery", side, terms, units=(unit,)) == "ready":
                    bases.put(state, unit, "ready")
        if resting := tuple(unit for unit, box in boxes.items() if box == "recovery"):
            state.tell(News("S22.7-a", "out_of_recovery", side, resting))
            for unit in resting:
                bases.put(state, unit, "flown")
    return True
