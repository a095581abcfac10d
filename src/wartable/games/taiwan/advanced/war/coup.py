"""17.17: the PRC seizes land areas before play."""

from wartable.board.grid import NOWHERE
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.advanced.war import nations
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.places import PRC_BOX, Place
from wartable.games.taiwan.rules import control, losses, scoring
from wartable.games.taiwan.rules.questions import about_place, choose_place, place_options
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import REMOVED, State

BRIGADE = "PRC-MAR1"
ENOUGH: Option[None] = Option("end", "Seize no more", None)


def _at_home(state: State, units: list[UnitNumber]) -> list[UnitNumber]:
    return [unit for unit in units if state.at[unit] in (NOWHERE, PRC_BOX) and unit not in state.due]


async def _pick(state: State, most: int) -> list[Place]:
    """17.17-a: each needs a counter of the brigade, and an AMPH."""
    picked: list[Place] = []

    def options() -> list[Option[Place | None]]:
        return [*place_options(state, (land for land in state.kit.display.lands if land not in picked)), ENOUGH]

    why = about_place(state, lambda place: ("is seized already" if place in picked else "is no land area", "17.17-a"))
    prompt = "Choose a land area to seize"
    while len(picked) < most and (land := await ask(PRC, "coup", "17.17-a", prompt, options, why, about=(*picked,))):
        picked.append(land)
        state.tell(News("17.17-a", "seized", PRC, place=land))
    return picked


async def _share_out(state: State, marines: list[UnitNumber], picked: list[Place]) -> None:
    """17.17-b."""
    for placed, unit in enumerate(marines):
        empty = [land for land in picked if not state.stack(land, PRC)]
        choices = (
            empty if len(empty) == len(marines) - placed else sorted(picked, key=lambda at: len(state.stack(at, PRC)))
        )
        prompt, otherwise = f"Choose where {state.kit.units[unit]} lands", "is not a seized area that can take it"
        land = await choose_place(state, unit, "coup_landing", "17.17-b", prompt, choices, otherwise)
        state.place(unit, land)
        state.tell(News("17.17-b", "set_up", PRC, (unit,), land))


async def seize(state: State) -> bool:
    """17.17-c, 17.17-d, 17.17-e, 17.17-f, 17.17-g."""
    kit = state.kit
    marines = _at_home(state, [unit for unit in kit.ground[PRC] if kit.units[unit].formation == BRIGADE])
    ships = _at_home(state, [ship for ship in kit.ships[PRC] if state.face(ship).capacity])
    if not (picked := await _pick(state, min(len(marines), len(ships)))):
        return True
    for land, ship in zip(picked, ships, strict=False):
        for unit in state.stack(land, ALLIES):
            losses.eliminate(state, unit, "17.17-d")
            state.status[unit] |= REMOVED
        control.take(state, PRC, land, "17.17-f")
        scoring.score(state, "17.17-g", ALLIES, kit.diplomacy.figures.coup, "coup", place=land)
        state.place(ship, kit.display.waters_of(land))
        state.tell(News("17.17-c", "set_up", PRC, (ship,), state.at[ship]))
    await _share_out(state, marines, picked)
    await nations.roll_for_neighbours(state)
    return True
