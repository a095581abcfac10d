"""The chances of a battle or a strike, from the same totals and tables that resolve it."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from wartable.board.grid import Hex
from wartable.engine.views import Column, Odds, Outcome, Term
from wartable.engine.wording import capital
from wartable.games.ipw.events.air import strike_words, table_of
from wartable.games.ipw.events.combat import MODIFIERS, result_words, share_words
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.charts import LandResult, StrikeResult, Table
from wartable.games.ipw.kit.tables import CRT_NAMES, Crt
from wartable.games.ipw.rules import damage, intervention, stacking, strengths, strikes
from wartable.games.ipw.state import Share, State, Tally

R = TypeVar("R")
Favours = Literal["attacker", "defender", "neither"]

FACES = range(1, 7)
CLASH = "A superpower would be attacking the other, which risks a world war (16.1-g)."


def _column(table: Table[R], number: int, drm: int, describe: Callable[[R], tuple[str, Favours]]) -> Column:
    faces: dict[R, list[int]] = {}
    for die in FACES:
        faces.setdefault(table.result(number, die + drm), []).append(die)
    outcomes = [
        Outcome(str(result), capital(words), dice, len(dice) / len(FACES), favours)
        for result, dice in faces.items()
        for words, favours in [describe(result)]
    ]
    return Column(number, table.heading(number), outcomes)


def _land_outcome(result: LandResult) -> tuple[str, Favours]:
    favours: Favours = "neither"
    if (result.attacker == "-") != (result.defender == "-"):
        favours = "attacker" if result.attacker == "-" else "defender"
    return result_words(*result), favours


def of_tally(state: State, tally: Tally, other: Tally | None = None, choices: Sequence[str] = ()) -> Odds:
    """`other` is the same battle with the defender's `choices` made the other way."""
    kit, table, last = state.kit, state.kit.tables.crts[tally.crt], (other or tally).column

    def terms(shares: Sequence[Share]) -> list[Term]:
        return [Term(share_words(kit, share), share.value, share.value, share.rule) for share in shares]

    low, high = sorted((tally.column, last))
    notes = list(choices)
    if intervention.would_clash(state, *([share.unit for share in side] for side in (tally.attack, tally.defence))):
        notes.append(CLASH)
    return Odds(
        attack=terms(tally.attack),
        defence=terms(tally.defence),
        differential=None,
        terrain=f"{CRT_NAMES[tally.crt]} table",
        terrain_rule="8.2-b" if tally.crt == "air_ground" else "8.2-c",
        columns=[_column(table, number, tally.drm, _land_outcome) for number in range(low, high + 1)],
        likely=(tally.column, tally.column),
        notes=notes,
        ratio=table.heading(tally.column),
        modifiers=[Term(MODIFIERS[id][0], drm, drm, MODIFIERS[id][1]) for id, drm in tally.modifiers],
    )


def of_attack(state: State, hex: Hex, attackers: Sequence[UnitNumber], crt: Crt) -> Odds:
    """Excess units that have yet to be named are taken to be the weakest."""
    limit, units = state.kit.numbers.stacking, state.kit.units
    origins = sorted({state.at[unit] for unit in attackers if units[unit].land})

    def strongest_first(there: Hex) -> list[UnitNumber]:
        def strength(unit: UnitNumber) -> int:
            if there == hex:
                return strengths.defending(state, unit, hex, origins).value
            return state.face(unit).combat * (unit in attackers)

        return sorted(stacking.counted(state, there), key=strength, reverse=True)

    ours, theirs = [unit for origin in origins for unit in strongest_first(origin)[limit:]], strongest_first(hex)
    tally = strengths.tally(state, hex, attackers, crt, ours + theirs[limit:])
    aircraft = strengths.provocative(state, hex, attackers)
    choices = ["The defender will name the excess units; the weakest are assumed (6.1-b)."] * bool(theirs[limit:])
    choices += ["The defender may hold back its superpower's aircraft (14.3-c)."] * bool(aircraft)
    other = strengths.tally(state, hex, attackers, crt, ours + theirs[:-limit] + aircraft) if choices else None
    return of_tally(state, tally, other, choices)


def of_blow(state: State, hex: Hex, blow: strikes.Blow) -> Odds:
    kit, aim, (_, rule) = state.kit, strikes.aim(state, hex, blow), strikes.RULES[blow.weapon]
    victims, works = damage.victims(state, hex), damage.has_works(state, hex)

    def outcome(result: StrikeResult) -> tuple[str, Favours]:
        felt = StrikeResult(result.losses if victims else "", result.marker if works else "", result.contaminates)
        return strike_words(felt), "attacker" if any(felt) else "neither"

    notes = [CLASH] * intervention.would_clash(state, blow.firers, victims)
    if points := damage.prize(state, hex):
        notes.append(f"Destroying it scores {points} (11.0-a).")
    if parked := [str(kit.units[unit]) for unit in victims if kit.units[unit].aircraft]:
        notes.append(f"Parked here, and lost if the airfield is destroyed: {', '.join(parked)} (12.2-l).")
    return Odds(
        attack=[Term(str(kit.units[unit]), strength, strength, rule) for unit, strength in aim.strengths],
        defence=[],
        differential=None,
        terrain="Strike table" if blow.weapon == "strike" else "Stand-off table",
        terrain_rule=rule,
        columns=[_column(table_of(kit, blow.weapon), aim.column, aim.drm, outcome)],
        likely=(aim.column, aim.column),
        notes=notes,
        modifiers=[Term("Irregulars in friendly country", aim.drm, aim.drm, "10.1-f")] * bool(aim.drm),
    )
