"""S7.4.4: laying mines, and clearing them. `voyages` has their effect on a move at sea."""

from __future__ import annotations

from wartable.engine.decisions import ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.places import INSHORE
from wartable.games.taiwan.rules import dice
from wartable.games.taiwan.rules.questions import about_place, place_options
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import State


async def lay(state: State) -> bool:
    """S7.4.4-a: one marker an act. Any assault hex of a zone stands for the whole of it."""
    island, left = state.kit.island, state.kit.terms.mines_to_lay - sum(state.mines.values())
    hexes = sorted(island.assault_hexes & island.in_play)
    if left <= 0 or not hexes:
        return True
    why = about_place(state, lambda _: ("is not an assault hex in the play area", "S7.4.4-a"))
    prompt = f"Choose an invasion zone to mine: {left} to lay"
    hex = await ask(ALLIES, "mines", "S7.4.4-a", prompt, lambda: place_options(state, hexes), why)
    zone = island.zones[hex]
    state.mines[zone] = state.mines.get(zone, 0) + 1
    state.tell(News("S7.4.4-a", "mined", ALLIES, place=hex, number=state.mines[zone], word=island.zone_name(zone)))
    return left == 1


async def clear(state: State) -> bool:
    """S7.4.4-b."""
    kit, island = state.kit, state.kit.island
    lying = sorted(state.at[ship] for ship in kit.ships[PRC] if state.at[ship] in island.assault_hexes)
    mined = {island.zones[hex]: hex for hex in lying if state.mines.get(island.zones[hex])}
    terms = kit.tables.terms("mine_clearing", own_inshore=state.owner(INSHORE) == PRC, storm=state.stormy())
    for zone, hex in mined.items():
        if await dice.on_chart(state, "S7.4.4-b", "mine_clearing", PRC, terms, place=hex) == "cleared":
            state.mines[zone] -= 1
    return True
