"""Support markers and SAMs: what to spend on a combat or a bombardment, and what to keep."""

from collections.abc import Sequence
from math import inf
from statistics import fmean

from wartable.board import grid
from wartable.board.grid import NOWHERE, Hex
from wartable.games.showdown.kit.counters import MarkerId
from wartable.games.showdown.rules import bombardment, nuclear, secrets, strengths
from wartable.games.showdown.rules.support import current, groups, through
from wartable.games.showdown.sides import INDIA
from wartable.games.showdown.staff.odds import (
    Odds,
    Spread,
    enemy_support,
    ground_odds,
    has_room,
    payoffs,
    spread_of,
    survival,
)
from wartable.games.showdown.staff.stakes import Stakes, fighters
from wartable.games.showdown.state import ADVANCED, ATTACKED, DISPLACED, FIRED, TARGETED, State

Markers = tuple[MarkerId, ...]
Volley = tuple[Markers, Spread, float]  # with what it comes to, and its price


def _coming_combats(stakes: Stakes) -> list[tuple[Hex, Odds]]:
    """The attacks that the phasing side is placed to make in this player turn."""
    state, coming = stakes.state, []
    spent = ATTACKED | ADVANCED | DISPLACED
    ready = {
        state.at[unit]: unit
        for unit in fighters(state, state.phasing)
        if not state.status[unit] & spent and (state.phase != "mobile_combat" or state.kit.units[unit].mobile)
    }
    for defender in state.on_map(stakes.enemy if state.phasing == stakes.side else stakes.side):
        hex = state.at[defender]
        if state.phase != "mobile_combat" or not state.status[defender] & TARGETED:
            attackers = sorted([ready[near] for near in stakes.atlas.beside[hex] if near in ready])
            if attackers:
                coming.append((hex, ground_odds(stakes, hex, attackers)))
    return coming


class Purse:
    """The price of a marker is what the least useful one in hand would do if it were kept."""

    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        state, weights = stakes.state, stakes.weights
        hand = state.hands[stakes.side]
        self._mean = fmean([state.kit.markers.values[marker] for marker in hand]) or 1.0
        self.attacked: list[Hex] = []  # where we mean to attack
        uses: list[float] = []
        pair, attacking = round(2 * self._mean), state.phasing == stakes.side
        for hex, odds in _coming_combats(stakes):
            theirs = enemy_support(stakes, hex)
            if attacking:
                bare, backed = (odds.over([(ours, 1.0)], theirs) for ours in (0, pair))
                uses += [(backed - max(0.0, bare)) / 2] * 2
                self.attacked += [hex] * (backed > 0)
            else:
                bare, backed = (odds.over(theirs, [(ours, 1.0)]) for ours in (0, pair))
                uses += [(bare - backed) / 2 * (bare > 0)] * 2
        at_stake = [stakes.prizes.get(state.at[unit], 0.0) for unit in self._in_contact()]
        later = (state.phase != "mobile_combat") + 2 * (state.phasing == INDIA)  # waves of attacks still to come
        for n, prize in enumerate(sorted(at_stake, reverse=True)[:later]):
            uses += [weights.reserve * 0.8**n * (1 + prize / weights.city / 2)] * 2
        if stakes.side != INDIA and not stakes.horizon and not attacking:
            uses += [weights.endgame / 20] * 4  # for the last raids
        self._uses = sorted(uses, reverse=True)

    def _in_contact(self) -> list[int]:
        state, stakes = self._stakes.state, self._stakes
        enemies, near = set(map(state.at.__getitem__, stakes.theirs)), stakes.atlas.within_two
        return [unit for unit in state.on_map(stakes.side) if not enemies.isdisjoint(near[state.at[unit]])]

    def price(self, markers: Sequence[MarkerId], survives: float) -> float:
        """Of markers that have this chance of getting past the SAMs."""
        stakes, state = self._stakes, self._stakes.state
        total, left = 0.0, len(state.hands[stakes.side])
        for marker in map(state.kit.markers.__getitem__, markers):
            left -= 1
            use = self._uses[left] if left < len(self._uses) else 0.0
            total += max(use, 0.05) * marker.value / self._mean
            if marker.sam_target and stakes.left:
                total += stakes.weights.aircraft * (1 - survives)
        return total


def _face_down(stakes: Stakes, hex: Hex) -> Spread:
    """What the enemy's markers on the table may come to: their types show, and 7.1 bounds their values."""
    state, sheet = stakes.state, stakes.state.kit.markers
    possible = secrets.possible(state, stakes.enemy)
    types = [sheet[marker].type for marker in secrets.face_down(state, stakes.enemy)]
    alike = [[marker for marker in possible if sheet[marker].type == type] or possible for type in types]
    guesses = [[markers[-1] for markers in alike], [markers[len(markers) // 2] for markers in alike]]
    return [(value, p / 2) for guess in guesses for value, p in spread_of(state, stakes.enemy, guess, hex)]


def marker_for(stakes: Stakes, step: int) -> MarkerId | None:
    """The marker to place at one of the four steps: the weaker of the best pair first, to draw a reply."""
    state, fight = stakes.state, current(stakes.state)
    odds, purse = ground_odds(stakes, fight.hex, fight.attackers), Purse(stakes)
    to_come = enemy_support(stakes, fight.hex, (2, 1, 1, 0)[step - 1])
    theirs = [(a + b, p * q) for a, p in _face_down(stakes, fight.hex) for b, q in to_come]
    placed, hand = through(fight, stakes.side), state.hands[stakes.side]
    survives = survival(state, stakes.side, fight.hex)

    def value(markers: Markers) -> float:
        ours = spread_of(state, stakes.side, placed + markers, fight.hex, survives)
        gain = odds.over(ours, theirs) if state.phasing == stakes.side else -odds.over(theirs, ours)
        return gain - purse.price(markers, survives)

    best = max([(), *groups(hand, 1), *(groups(hand, 2) if step <= 2 else ())], key=value)
    # One marker can wait for the second step, when more is known.
    return best[0] if len(best) == (2 if step <= 2 else 1) else None


def best_bombardment(stakes: Stakes, targets: list[Hex]) -> tuple[float, Hex, Markers]:
    """The bombardment that gains most over the price of its markers, which may be a loss."""
    state, purse = stakes.state, Purse(stakes)
    found = []
    volleys: dict[object, list[Volley]] = {}  # most targets offer the same ones
    for hex in targets:
        defender, friends = state.index.occupant[hex], state.beside(hex, stakes.side)
        trapped = not has_room(state, defender)
        values = payoffs(stakes, defender, friends, trapped)
        values.update(dict.fromkeys(strengths.HARMLESS_IN_BOMBARDMENT, 0.0))
        if not trapped and not stakes.prizes.get(hex):
            # A retreat would take it out of the way of our attack, and far from us it is worth little.
            near = state.any_within(hex, 2, stakes.side)
            values["D2"] = values["D3"] = (
                -1.0 if hex in purse.attacked else stakes.weights.push * (0.6 if near else 0.2)
            )
        odds = Odds(stakes, stakes.atlas.rows[hex], -strengths.defense(state, defender), values)
        usable, room = bombardment.usable(state, hex), bombardment.MARKERS_TO_A_HEX - state.bombarded.count(hex)
        survives = survival(state, stakes.side, hex)
        if (key := (*usable, room, survives, hex in state.kit.going.forts)) not in volleys:
            kinds = list(dict.fromkeys(usable))[-4:]
            volleys[key] = [
                (markers, spread_of(state, stakes.side, markers, hex, survives), purse.price(markers, survives))
                for size in range(1, room + 1)
                for markers in groups([marker for marker in usable if marker in kinds], size)
            ]
        found.append((odds, max(values.values()), hex, volleys[key]))
    return _best_volley(found)


def _best_volley(targets: list[tuple[Odds, float, Hex, list[Volley]]]) -> tuple[float, Hex, Markers]:
    """Each target comes with the most that any result there is worth, which rules out many volleys untried."""
    best: tuple[float, Hex, Markers] = (-inf, NOWHERE, ())
    for odds, most, hex, volleys in targets:
        for markers, spread, price in volleys:
            if most - price > best[0]:
                gain = -price
                for value, p in spread:
                    if value:
                        gain += p * odds.at(value)
                if gain > best[0]:
                    best = gain, hex, markers
    return best


def allotment(stakes: Stakes, ways: list[Markers]) -> Markers:
    """Artillery while the enemy has SAMs, and aircraft for their reach when it has none."""
    state = stakes.state
    risk = 1 if any(state.at[sam] for sam in state.kit.sams[stakes.enemy]) else -1
    return min(ways, key=lambda way: risk * sum(state.kit.markers[marker].sam_target for marker in way))


def sam_shot(state: State, sam: int, targets: int) -> int | None:
    """Which of the targets, counted from 0, a SAM fires at. It holds its one shot while a warhead may come."""
    side = state.side_of(sam)
    if state.strike:
        return 0
    warheads = nuclear.may_strike(state, state.phasing) and max(secrets.possible_stocks(state, state.phasing)) > 0
    if side != state.phasing and warheads and state.turn < state.last_turn:
        return None
    # The second marker is usually the better; SAMs side by side share the two.
    hex, units = current(state).hex, state.kit.units
    fired = sum(
        bool(state.status[other] & FIRED) and grid.distance(state.at[other], hex) <= units[other].sam_range
        for other in state.kit.sams[side]
    )
    return (targets - 1 - fired) % targets
