"""15.1.3: the PRC spends cruise missile points to deny the seas."""

from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.advanced.strikes import missiles
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.events.wording import named, the_place
from wartable.games.taiwan.places import SENKAKUS, Place
from wartable.games.taiwan.rules.voyages import Voyage
from wartable.games.taiwan.sides import PRC
from wartable.games.taiwan.state import State

OPTIONS = [Option("none", "Keep the point", False), Option("spend", "Spend a missile point", True)]


async def _spend(state: State, kind: str, rule: str, what: str, about: Voyage | Place) -> bool:
    """15.1.3-a."""
    if not state.missiles[PRC]:
        return False
    if spent := await ask(PRC, kind, rule, f"Spend a cruise missile point against {what}?", OPTIONS.copy, about=about):
        state.missiles[PRC] -= 1
        state.tell(News(rule, "missile_denial", PRC, number=state.missiles[PRC], word=what))
    return spent


def can_deny(state: State, voyage: Voyage) -> bool:
    """15.1.3.1-b."""
    display = state.kit.display
    waters = [
        area for area in (display.waters_of(voyage.origin), *voyage.waters) if display.kind[area] in ("sea", "inshore")
    ]
    return voyage.side != PRC and state.missiles[PRC] > 0 and any(missiles.in_prc_reach(state, area) for area in waters)


async def deny_passage(state: State, voyage: Voyage) -> bool:
    """15.1.3.1-a."""
    what = f"the passage of {named(state.kit, voyage.units)} to {the_place(state.kit, voyage.goal)}"
    return can_deny(state, voyage) and await _spend(state, "deny_passage", "15.1.3.1-a", what, voyage)


def worth(state: State, area: Place) -> int:
    """15.1.3.2-a, 15.1.3.2-b, 15.1.3.2-c: what a point takes from an area's roll."""
    return state.kit.display.areas[area].denial[state.owner(SENKAKUS) == PRC]


async def deny_sea(state: State, area: Place) -> int:
    points = worth(state, area)
    what = f"Allied control of {the_place(state.kit, area)} (-{points} to the roll)"
    return points if points and await _spend(state, "deny_sea", "15.1.3.2-a", what, area) else 0
