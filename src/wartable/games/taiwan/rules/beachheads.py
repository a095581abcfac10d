"""S8.5.8-f: placing, lifting and losing beachheads."""

from __future__ import annotations

from wartable.board.grid import Hex
from wartable.engine.decisions import Option, ask
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.rules import access
from wartable.games.taiwan.rules.installations import site_key
from wartable.games.taiwan.sides import ALLIES, Side
from wartable.games.taiwan.state import State


async def offer(state: State, side: Side, beach: Hex) -> None:
    kit, placed = state.kit, access.beachheads(state, side)
    options: list[Option[Hex | None]] = [Option("beachhead", "Place a beachhead", beach)]
    if len(placed) >= kit.numbers.beachheads:
        options = [Option(f"move:{hex:04d}", f"Move the beachhead from {kit.label(hex)}", hex) for hex in placed]
    options.append(Option("none", "No beachhead", None))
    prompt = f"Place a beachhead at {kit.label(beach)}?"
    taken = await ask(side, "beachhead", "S8.5.8-f", prompt, lambda: options, about=beach)
    if taken:
        if taken != beach:
            if site := state.sites.get(site_key(taken, "beachhead")):  # S27.2-a
                state.sites[site_key(beach, "beachhead")] = site
            lift(state, taken)
        state.beachheads[beach] = side
        state.tell(News("S8.5.8-f", "beachhead", side, place=beach))


def remove(state: State, hex: Hex) -> None:
    """With its damage and its Target marker."""
    del state.beachheads[hex]
    state.sites.pop(site_key(hex, "beachhead"), None)
    state.marks.pop(site_key(hex, "beachhead"), None)


def lift(state: State, hex: Hex) -> None:
    state.tell(News("S8.5.8-f", "beachhead_lifted", state.beachheads[hex], place=hex))
    remove(state, hex)


def overrun(state: State, side: Side, hex: Hex) -> None:
    """A side's troops have entered a hex."""
    if state.beachheads.get(hex, side) != side:
        remove(state, hex)
        if side == ALLIES:
            state.overrun = tuple(sorted({*state.overrun, hex}))
        state.tell(News("S8.5.8-f", "beachhead_overrun", side, place=hex))
