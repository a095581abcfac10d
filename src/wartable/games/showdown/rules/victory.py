"""17.0: victory."""

from wartable.board.grid import Hex
from wartable.engine.views import Result
from wartable.games.showdown.sides import INDIA, PAKISTAN, Side
from wartable.games.showdown.state import State


def held(state: State, side: Side) -> list[Hex]:
    """The side's objectives in which one of its units, other than a SAM, stands now.

    17.0-e: India's objectives are cities alone.
    """
    occupant, units = state.index.occupant, state.kit.units
    return [
        hex
        for hex in filter(occupant.__contains__, state.kit.objectives[side])
        if (unit := units[occupant[hex]]).side == side and unit.type != "sam"
    ]


def scores(state: State) -> dict[str, int]:
    """Ours, for the margin: a city is 1 to India and an Indian town or city 2 to Pakistan, so each side needs 4."""
    return {INDIA: len(held(state, INDIA)), PAKISTAN: 2 * len(held(state, PAKISTAN))}


def verdict(state: State) -> tuple[str, Result]:
    """The rule that judges the position, and its judgment."""
    cities, places, needs = len(held(state, INDIA)), len(held(state, PAKISTAN)), state.kit.numbers
    winner: Side | None
    if cities >= needs.india_needs:
        rule, winner, level = ("17.0-c", None, "draw") if places else ("17.0-b", INDIA, "victory")
    elif places >= needs.pakistan_needs:
        rule, winner, level = "17.0-d", PAKISTAN, "victory"
    else:
        rule, winner, level = "17.0-a", None, "stalemate"
    reason = (
        f"India occupies {cities} Pakistani {'city' if cities == 1 else 'cities'}, "
        f"and Pakistan {places} Indian {'town or city' if places == 1 else 'towns or cities'}."
    )
    return rule, Result(winner, level, scores(state), reason)


def end_game(state: State) -> None:
    state.finish(*verdict(state))
