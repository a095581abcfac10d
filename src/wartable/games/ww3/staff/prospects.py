"""Who is winning: which army will break first, and who leads if the clock runs out before either does."""

import math

from wartable.games.ww3.rules import morale
from wartable.games.ww3.sides import BLUE, NAMES, RED
from wartable.games.ww3.state import OUT, TURN, State

REPULSED, PINNED, MARKER = 0.55, 0.12, 0.05  # of a stand lost
RETEST = 0.6  # stands lost between one morale test and the next
ENDURANCE, FIRE = 1.0, 1.0  # the weights of the logarithms of the two ratios
PACE = 0.5  # stands that an army loses in a round, for each group that it has left
SUREST = 0.95  # before the end


def standing(state: State) -> float:
    """For Blue, from -1 to 1."""
    if state.result:
        return {NAMES[BLUE]: 1, NAMES[RED]: -1}.get(state.result.winner or "", 0)
    if state.phase not in TURN:
        return 0
    (blue, blue_groups), (red, red_groups) = _endurance(state, BLUE), _endurance(state, RED)
    fight = math.tanh(ENDURANCE * math.log(blue / red) + FIRE * math.log(_fire(state, BLUE) / _fire(state, RED)))
    rounds = state.kit.terms.rounds - state.turn + (1 if state.phasing == state.first else 0.5)
    needed = min(blue / blue_groups, red / red_groups) / PACE
    undecided = math.exp(-((rounds / needed) ** 2))
    return SUREST * ((1 - undecided) * fight + undecided * _at_the_limit(state, rounds))


def _endurance(state: State, side: int) -> tuple[float, int]:
    """The stands that it can still lose, and the groups that must break. The weakest are likeliest to."""
    failed, enough = morale.broken_groups(state, side)
    groups = sorted(_of_group(state, group) for group in state.groups_of(side) if not state.commands[group].broken)
    wanted = max(1, enough - failed)
    return max(0.1, (sum(groups[:wanted]) + wanted * sum(groups) / max(1, len(groups))) / 2), wanted


def _of_group(state: State, group: int) -> float:
    lost = 0.0
    for stand in state.members(group):
        if stand.place in OUT:
            lost += stand.place == "destroyed" and (1 if state.kit.terms.losses_count else PINNED)
        else:
            lost += (REPULSED if stand.repulsed else PINNED * stand.pinned) + MARKER * min(stand.markers, 4)
    fails = max(1, state.kit.charts.grades[state.groups[group].grade].morale - 1) / 6
    return max(0.5, state.kit.numbers.test_repulsed - lost) + RETEST * (1 / fails - 1)


def _fire(state: State, side: int) -> float:
    """The points that can still fight."""
    price, total = state.kit.armoury.price, 1.0
    for stand in state.stands_of(side):
        if stand.place not in OUT and not state.command(stand).broken:
            fit = 1 - REPULSED * stand.repulsed - PINNED * stand.pinned
            total += price(state.make(stand), state.group(stand).grade) * fit
    return total


def _at_the_limit(state: State, rounds: float) -> float:
    """house-a, less sure with each round that is left."""
    if (holder := state.kit.terms.wins_at_limit) is not None:
        return 1 if holder == BLUE else -1
    lead, margin = morale.share_lost(state, RED) - morale.share_lost(state, BLUE), state.kit.numbers.draw_margin
    doubt = 5 * math.sqrt(rounds)
    return (math.tanh((lead - margin) / doubt) + math.tanh((lead + margin) / doubt)) / 2
