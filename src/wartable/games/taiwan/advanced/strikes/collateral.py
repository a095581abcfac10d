"""S27.5: collateral damage at air bases, and to helicopters."""

from collections import Counter

from wartable.games.taiwan.advanced.air import bases, choices
from wartable.games.taiwan.advanced.strikes import boxes, shots, targets
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.counters import HALVES
from wartable.games.taiwan.kit.tables import Terms
from wartable.games.taiwan.missions import Target
from wartable.games.taiwan.places import LAST_AREA, TAIWAN
from wartable.games.taiwan.rules import dice, losses
from wartable.games.taiwan.sides import ALLIES, ENEMY, Nation, Side
from wartable.games.taiwan.state import State


def reading(state: State, target: Target, points: int) -> tuple[str, Terms]:
    """S27.5-b, 14.0-b: the column and modifiers."""
    terms = state.kit.tables.terms("collateral", hardened=shots.hardened(state, target))
    return f"{target.site or 'helicopter'}_{'12x'[min(points, 3) - 1]}", terms


async def roll_for_hits(state: State) -> None:
    """S27.5-a, S27.5-b: once for each target, on all that it has taken."""
    totals: Counter[Target] = Counter()
    for target, points in state.hits:
        totals[target] += points
    state.hits = ()
    for target, points in totals.items():
        if target.kind == "unit" and not state.in_play(target.unit):
            continue
        (column, terms), words = reading(state, target, points), targets.name(state, target)
        result = await dice.on_chart(
            state, "S27.5-a", "collateral", ENEMY[target.side], terms, place=target.place, column=column, word=words
        )
        for loss in result.split("_"):
            await _lose(state, target, loss)


async def _lose(state: State, target: Target, loss: str) -> None:
    """S27.5-c."""
    if loss in ("step", "elim") and target.kind == "unit":
        (losses.lose_step if loss == "step" else losses.eliminate)(state, target.unit, "S27.5-c")
    elif loss == "airmobile":
        _lose_airmobile_point(state, target)
    elif loss in ("air", "picked"):
        await _lose_air_step(state, target, target.side if loss == "air" else ENEMY[target.side])


async def _lose_air_step(state: State, target: Target, chooser: Side) -> None:
    base = TAIWAN if target.place > LAST_AREA else target.place
    if units := bases.at_base(state, base, target.side):
        prompt = f"Collateral damage at {targets.name(state, target)}: choose an air unit to lose a step"
        losses.lose_step(state, await choices.choose(state, chooser, "air_loss", "S27.5-c", prompt, units), "S27.5-c")


def _lose_airmobile_point(state: State, target: Target) -> None:
    """A point of the nation whose base it is, or failing that of the US, which shares the Allies' bases."""
    base = TAIWAN if target.place > LAST_AREA else target.place
    hosts = [nation for nation, home in bases.HOMES.items() if home == base]
    owners: list[Nation] = [*hosts, "US"] if target.side == ALLIES else ["PRC"] if base == TAIWAN else hosts
    if nation := next((nation for nation in owners if state.airmobile.get(nation)), None):
        state.airmobile[nation] -= 1
        if nation in state.airmobile_used:
            state.airmobile_used[nation] = min(state.airmobile_used[nation], HALVES * state.airmobile[nation])
        state.tell(News("S27.5-c", "airmobile_point_lost", target.side, word=f"The {nation}"))


async def close_the_phase(state: State) -> bool:
    """S16.2-a, 18.3.4-k."""
    await roll_for_hits(state)
    await boxes.cash_in(state)
    return True
