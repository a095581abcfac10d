"""S1.0-a, S1.0-b: the ten-sided die, and the two ways of reading it."""

from collections.abc import Callable

from wartable.engine.decisions import Decision, roll
from wartable.games.taiwan.events.rolls import Rolled
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import FACES, Terms, total
from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Side
from wartable.games.taiwan.state import State, Units

TITLES = {
    "standard_adf": "Air defence fire",
    "sam": "SAM fire",
    "aaa": "AAA fire",
    "electronic": "Electronic detection",
    "recon": "Reconnaissance",
    "raid_track": "Raid",
    "survival": "The team's return",
    "collateral": "Collateral damage",
    "un_resolution": "UN resolution",
}


def die(rule: str, prompt: str) -> Decision[int]:
    return roll(len(FACES), rule, prompt, lowest=FACES[0])


def _prompt(state: State, table: str, place: Place) -> str:
    title = TITLES.get(table) or table.replace("_", " ").capitalize()
    return f"{title}: {state.kit.label(place)}" if place else title


async def on_chart(
    state: State,
    rule: str,
    table: str,
    side: Side | None,
    terms: Terms = (),
    *,
    units: Units = (),
    place: Place = 0,
    column: str = "all",
    word: str = "",
) -> str:
    face = await die(rule, _prompt(state, table, place))
    result = state.kit.tables.read(table, face + total(terms), column)
    state.tell(
        Rolled(rule, table, side, face, result, terms, units, place, "" if column == "all" else column, word=word)
    )
    return result


async def against(
    state: State,
    rule: str,
    table: str,
    side: Side,
    passes: Callable[[int, int], bool],
    need: int,
    terms: Terms = (),
    *,
    units: Units = (),
    place: Place = 0,
    word: str = "",
) -> bool:
    """`passes` compares the modified die with the number that is needed."""
    face = await die(rule, _prompt(state, table, place))
    passed = passes(face + total(terms), need)
    state.tell(Rolled(rule, table, side, face, "yes" if passed else "no", terms, units, place, need=need, word=word))
    return passed


async def even(state: State, rule: str, side: Side, unit: UnitNumber) -> bool:
    """18.3.7-l, 18.3.7-m: whether the war on the ground can spare a unit."""
    return await against(state, rule, "availability", side, lambda face, _: not face % 2, 0, units=(unit,))
