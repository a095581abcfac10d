"""What a wider war would cost the PRC, and whether a side gains by fighting on."""

from __future__ import annotations

from operator import mul
from statistics import NormalDist
from typing import TYPE_CHECKING

from wartable.games.taiwan.advanced.war import nations, un
from wartable.games.taiwan.places import PENGHU, SENKAKUS, Place
from wartable.games.taiwan.politics import AIR_AND_SEA, ALL_OUT
from wartable.games.taiwan.rules import scoring
from wartable.games.taiwan.sides import ALLIES, PRC
from wartable.games.taiwan.state import State

if TYPE_CHECKING:
    from wartable.games.taiwan.staff.stakes import Stakes

# Victory points a turn.
US_LEVELS = (0.0, 0.3, 5.0, 6.5, 7.5)  # what the US takes from the PRC at each level
JAPAN_AT_WAR = 3.0
NEIGHBOUR = 0.7
SCORING = {"ground": 6.0, "air": 1.7, "time": 7.0, "us_out": 2.0}  # what each brings the PRC, from self-play
# What the PRC gains in each turn that is left, as weights on its `omens`. benchmarks/taiwan_campaigns.py fits them.
FORECAST = (-20.2, 25.5, 13.1, 15.9)
DOUBT = (17.0, 9.0)  # how far a turn's points stray from that, with the US in the war and out of it
POINTS_TO_A_WIN = 100  # of margin count for as much as a win instead of a draw


def _turns_after_this(stakes: Stakes) -> int:
    state = stakes.state
    return (state.politics.last_turn or stakes.kit.terms.turns) - state.turn


def price_of_provoking_japan(stakes: Stakes) -> float:
    state = stakes.state
    if state.politics.japan_provoked:
        return 0
    us = state.level("US")
    rise = US_LEVELS[min(ALL_OUT, us + stakes.kit.diplomacy.figures.us_rise)] - US_LEVELS[us]
    return (rise + JAPAN_AT_WAR / (3 if state.level("JPN") >= AIR_AND_SEA else 1)) * _turns_after_this(stakes)


def price_of_landing(stakes: Stakes, land: Place) -> float:
    """In new enemies, of a side's troops setting foot on a land area."""
    state = stakes.state
    if stakes.side != PRC or land == PENGHU or not stakes.kit.advanced or state.stack(land, PRC):
        return 0
    neutrals = sum(not state.level(nation) for nation in nations.NEIGHBOURS)
    if land == SENKAKUS:
        return price_of_provoking_japan(stakes)
    return NEIGHBOUR * neutrals * _turns_after_this(stakes) * (land not in state.politics.tested)


def lands_to_seize(stakes: Stakes, lands: list[Place]) -> list[Place]:
    """Before play. The Allies are paid for each, so it must be worth more than its points."""
    state, kit = stakes.state, stakes.kit

    def gain(land: Place) -> float:
        garrison = sum(scoring.worth_of_unit(kit, kit.units[unit]) for unit in state.stack(land, ALLIES))
        points = scoring.worth_of_place(kit, land) + garrison - kit.diplomacy.figures.coup
        return points + stakes.weights.strait * (land == PENGHU) - price_of_landing(stakes, land)

    return sorted((land for land in lands if gain(land) > 0), key=gain, reverse=True)


def drift(stakes: Stakes) -> float:
    """How much the side's lead is expected to grow in a turn."""
    state = stakes.state
    prc, allied = (sum(state.face(unit).attack for unit in stakes.ashore(side)) for side in (PRC, ALLIES))
    edges = {
        "ground": (prc - allied) / max(1, prc + allied),
        "air": state.air(PRC),
        "time": 1 - 2 * state.turn / stakes.kit.terms.turns,
        "us_out": 1 if state.level("US") < AIR_AND_SEA else -1,
    }
    return sum(SCORING[name] * edge for name, edge in edges.items()) * (1 if stakes.side == PRC else -1)


def _may_still_gain(stakes: Stakes) -> bool:
    lead = stakes.state.vp[stakes.side] - stakes.state.vp[stakes.enemy]
    return lead < stakes.kit.victory_levels[-1][0] and _turns_after_this(stakes) > 0


def _refund(stakes: Stakes) -> float:
    """Under a mandate the PRC is paid for defying the UN, and the US goes a level further."""
    if stakes.side != PRC or not stakes.kit.switches.un_mandate:
        return 0
    us = stakes.state.level("US")
    rise = US_LEVELS[min(ALL_OUT, us + 1)] - US_LEVELS[us]
    return stakes.kit.diplomacy.figures.mandate - rise * _turns_after_this(stakes)


def omens(state: State) -> tuple[float, ...]:
    """A constant, the US out of the war, the US surprised and sending no troops, and the time left if it is in."""
    us, terms = state.level("US"), state.kit.terms
    us_out, caught_out = us < AIR_AND_SEA, us == AIR_AND_SEA and terms.warning == "strategic_surprise"
    return 1, us_out, caught_out, (terms.turns - state.turn) / terms.turns * (not us_out)


def _hopes(stakes: Stakes, lead: float, turns: int) -> float:
    """The chance of a win less that of a defeat, for a side that expects a lead after this turn and so many more."""
    needed = min((least for least, _ in stakes.kit.victory_levels if least), default=1)
    final = NormalDist(lead, DOUBT[stakes.state.level("US") < AIR_AND_SEA] * (1 + turns) ** 0.5)
    return 1 - final.cdf(needed) - final.cdf(-needed) + lead / POINTS_TO_A_WIN


def _better_to_the_end(stakes: Stakes, cost: int) -> bool:
    state, turns = stakes.state, _turns_after_this(stakes)
    lead = state.vp[stakes.side] - state.vp[stakes.enemy]
    gain = turns * sum(map(mul, FORECAST, omens(state))) * (1 if stakes.side == PRC else -1)
    return _hopes(stakes, lead + gain + _refund(stakes) - cost, turns) > _hopes(stakes, lead, 0)


def vetoes(stakes: Stakes, cost: int) -> bool:
    """If the turns until the next resolution will repay it, or for a farsighted staff the rest of the war."""
    if stakes.weights.farsighted:
        return _may_still_gain(stakes) and _better_to_the_end(stakes, cost)
    turns = min(_turns_after_this(stakes), 1 / max(0.1, un.chance(stakes.state, stakes.state.turn + 1)))
    return _may_still_gain(stakes) and drift(stakes) * turns + _refund(stakes) > cost


def fights_on(stakes: Stakes, cost: int) -> bool:
    return _may_still_gain(stakes) and drift(stakes) + _refund(stakes) > cost


def keeps_group(stakes: Stakes, letter: str, cost: int) -> bool:
    """From Korea: if its pieces are worth the points in the turns that are left."""
    state, kit = stakes.state, stakes.kit
    members = [kit.units[unit] for unit, due in state.due.items() if due.group == letter]
    worth = sum(scoring.worth_of_unit(kit, unit) + 1 for unit in members)
    return worth * _turns_after_this(stakes) / kit.terms.turns > cost
