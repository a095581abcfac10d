"""A movement phase's orders: garrisons, then attacks, then everybody else, worked out on a copy of the position."""

from itertools import combinations

from msgspec import Struct

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.rules.outlets import movable
from wartable.games.showdown.rules.reach import Reach, fresh_move
from wartable.games.showdown.rules.victory import held
from wartable.games.showdown.sides import INDIA
from wartable.games.showdown.staff.assaults import Assault, Offers, plan_assault
from wartable.games.showdown.staff.briefing import Briefing
from wartable.games.showdown.staff.ground import Ground
from wartable.games.showdown.staff.nuclear import chance_to_end
from wartable.games.showdown.staff.outlook import Outlook
from wartable.games.showdown.staff.stakes import Stakes, fighters
from wartable.games.showdown.staff.weights import Weights
from wartable.games.showdown.state import ADVANCED, ATTACKED, DISPLACED, State

WORTH_A_DASH = 0.5  # the chance that Pakistan's warheads end the game in this turn


class Order(Struct, frozen=True):
    unit: UnitNumber
    hex: Hex


def sketch(state: State) -> State:
    """A copy to move units about on."""
    copy = state.copy()
    copy.kit, copy.index = state.kit, state.index.copy()
    return copy


class March:
    def __init__(self, state: State, weights: Weights, last: Briefing | None = None) -> None:
        self.state = state = sketch(state)
        self.stakes = Stakes(state, state.phasing, weights)
        self.ground = Ground(self.stakes, last)
        self.orders: list[Order] = []
        self._first_wave = state.phase == "movement"
        known, able = self.ground.briefing.reaches, movable(state)
        known.update(
            {unit: Reach(state, fresh_move(state, unit)).hexes(state.at[unit]) for unit in able if unit not in known}
        )
        self.reaches = {unit: known[unit] for unit in able}
        self._waiting = dict(self.reaches)  # the units that have no orders yet
        self._outlooks: dict[UnitNumber, Outlook] = {}

    def plan(self) -> list[Order]:
        if self.stakes.weights.dash:
            self._dash()
        self._man_garrisons()
        self._seize_objectives()
        self._relieve_besiegers()
        self._mount_attacks()
        self._move_the_rest()
        return self.orders

    def _outlook(self, unit: UnitNumber) -> Outlook:
        if unit not in self._outlooks:
            self._outlooks[unit] = self.ground.outlook(unit, self.reaches[unit])
        return self._outlooks[unit]

    def _best(self, unit: UnitNumber) -> Hex:
        """Of the hexes in which the unit could end the phase."""
        return self._outlook(unit).best(self.state.index.occupant, self.state.at[unit]) or self.state.at[unit]

    def _way_out(self, unit: UnitNumber) -> Hex | None:
        return self._outlook(unit).best(self.state.index.occupant)

    def _send(self, unit: UnitNumber, hex: Hex) -> None:
        self._waiting.pop(unit, None)
        if hex != self.state.at[unit]:
            self.ground.danger.moved(self.state.at[unit], hex)
            self.state.place(unit, hex)
            self.orders.append(Order(unit, hex))

    def _dash(self) -> None:
        """In a turn that Pakistan can make the last, the empty places that decide the game come before all else."""
        state, stakes = self.state, self.stakes
        if stakes.left and not (state.released and chance_to_end(stakes) > WORTH_A_DASH):
            return
        needs = state.kit.numbers
        missing = (needs.pakistan_needs if len(held(state, INDIA)) < needs.india_needs else 1) - len(stakes.taken)
        runners = [unit for unit in stakes.ours if unit in self._waiting and state.at[unit] not in stakes.taken]
        dashes = [
            Order(unit, hex)
            for unit in sorted(runners, key=lambda unit: state.face(unit).attack)
            for hex in stakes.places
            if hex in self.reaches[unit] and hex not in state.index.occupant
        ]
        for orders in combinations(dashes, max(0, missing)):
            if len({order.unit for order in orders}) == len({order.hex for order in orders}) == missing:
                for order in orders:
                    self._send(order.unit, order.hex)
                return

    def _man_garrisons(self) -> None:
        state = self.state
        for unit, aim in self.ground.aims.items():
            if aim.task != "garrison" or unit not in self._waiting:
                continue
            relieved = state.index.occupant.get(aim.hex, unit)
            if relieved != unit and relieved in self._waiting and aim.hex in self.reaches[unit]:
                self._send(relieved, self._way_out(relieved) or aim.hex)
            waits_outside = self.stakes.side == INDIA and aim.hex in self.stakes.cities and not self.ground.entering
            if waits_outside and self._first_wave and state.kit.units[unit].mobile:
                del self._waiting[unit]
            elif state.at[unit] == aim.hex and not waits_outside:
                self._send(unit, aim.hex)
            else:
                self._send(unit, self._best(unit))

    def _seize_objectives(self) -> None:
        """Empty objectives that are worth more than any attack, the one that fewest units can reach first."""
        state, stakes = self.state, self.stakes
        takers = {
            hex: [unit for unit, reach in self._waiting.items() if hex in reach and state.kit.units[unit].type != "sam"]
            for hex, prize in stakes.prizes.items()
            if prize > 2 * stakes.weights.city and hex not in state.index.occupant
        }
        for hex in sorted(takers, key=lambda hex: len(takers[hex])):
            gains = {}
            for unit in takers[hex]:
                if unit in self._waiting:
                    outlook, at = self._outlook(unit), state.at[unit]
                    gain = outlook.value(hex) - outlook.value(outlook.best({*state.index.occupant, *takers}, at) or at)
                    if gain > stakes.weights.city:
                        gains[unit] = gain + (state.face(unit).defense if stakes.left else -state.face(unit).attack)
            if gains:
                self._send(max(gains, key=gains.__getitem__), hex)

    def _relieve_besiegers(self) -> None:
        """The hexes round an objective are few, so a weak unit in one makes way for a stronger from behind."""
        state, stakes, aims = self.state, self.stakes, self.ground.aims

        def attack(unit: UnitNumber) -> int:
            return 0 if state.status[unit] & ATTACKED else state.face(unit).attack

        for goal in dict.fromkeys(aim.hex for aim in aims.values() if aim.task == "take" and aim.hex in stakes.prizes):
            if state.unit_at(goal, stakes.enemy) is None:
                continue
            ring = stakes.atlas.beside[goal]
            for weak in sorted((unit for unit in self._waiting if state.at[unit] in ring), key=attack):
                post = state.at[weak]
                fresh = [
                    unit
                    for unit, reach in self._waiting.items()
                    if post in reach and state.at[unit] not in ring and unit in aims and attack(unit) > attack(weak)
                ]
                if fresh and (way_out := self._way_out(weak)):
                    self._send(weak, way_out)
                    self._send(max(fresh, key=attack), post)

    def _mount_attacks(self) -> None:
        state, stakes = self.state, self.stakes
        fit = [
            unit
            for unit in fighters(state, stakes.side)
            if not state.status[unit] & (ATTACKED | ADVANCED | DISPLACED)
            and (self._first_wave or state.kit.units[unit].mobile)
        ]
        for unit in self._followers():
            fit.remove(unit)
        offers = self._offers(fit)
        hand = [state.kit.markers[marker].value for marker in state.hands[stakes.side]]
        plans: dict[Hex, Assault | None] = dict.fromkeys(state.at[unit] for unit in state.on_map(stakes.enemy))
        while True:
            settled = [u for u in state.on_map(stakes.side) if u not in self._waiting and state.kit.units[u].zone]
            zones = {hex for unit in settled for hex in (state.at[unit], *state.kit.neighbours[state.at[unit]])}
            for target in plans:
                plans[target] = plan_assault(stakes, target, offers, zones, sum(hand[-2:]) * 3 // 4)
            plans = {target: plan for target, plan in plans.items() if plan}
            best = max(filter(None, plans.values()), key=lambda plan: plan.value, default=None)
            if best is None:
                return
            for unit, hex in best.posts:
                self._send(unit, hex)
            used = dict(best.posts)
            offers = {
                hex: [offer for offer in bids if offer[0] not in used]
                for hex, bids in offers.items()
                if hex not in used.values()
            }
            del plans[best.target], hand[-2:]

    def _followers(self) -> list[UnitNumber]:
        """For each objective that must fall now, a mobile unit held back to enter it: a kill allows no advance."""
        state, stakes = self.state, self.stakes
        followers: list[UnitNumber] = []
        urgent = not stakes.horizon or (state.released and stakes.horizon == 1)
        if not self._first_wave or not (urgent or stakes.weights.pounce):
            return followers
        for goal in dict.fromkeys(aim.hex for aim in self.ground.aims.values() if aim.task == "take"):
            if state.unit_at(goal, stakes.enemy) is not None and (urgent or self._is_decisive(goal)):
                able = [
                    unit
                    for unit in fighters(state, stakes.side)
                    if unit in self._waiting
                    and unit not in followers
                    and state.kit.units[unit].mobile
                    and not state.status[unit] & (ATTACKED | ADVANCED | DISPLACED)
                    and stakes.turns(unit, goal) <= 0.6
                ]
                if able and all(grid.distance(state.at[unit], goal) > 1 for unit in able):
                    followers.append(min(able, key=lambda unit: state.face(unit).attack))
        return followers

    def _is_decisive(self, goal: Hex) -> bool:
        """Whether India would enter an objective as soon as it fell."""
        stakes = self.stakes
        last = len(stakes.cleared) >= self.state.kit.numbers.india_needs - 1
        return goal in stakes.places or (last and goal in stakes.cities)

    def _offers(self, units: list[UnitNumber]) -> Offers:
        state, weights = self.state, self.stakes.weights
        enemies = state.on_map(self.stakes.enemy)
        front = {hex for unit in enemies for hex in state.kit.neighbours[state.at[unit]]}
        offers: Offers = {}
        for unit in units:
            at = state.at[unit]
            if unit not in self._waiting:
                offers.setdefault(at, []).append((unit, weights.commitment + self.stakes.prizes.get(at, 0.0) / 10))
            elif hexes := front.intersection(self.reaches[unit]):
                outlook, early = self._outlook(unit), self._first_wave and state.kit.units[unit].mobile
                best = outlook.value(self._best(unit))
                for hex in hexes:
                    if hex == at or hex not in state.index.occupant:
                        cost = weights.commitment + weights.detour * (best - outlook.value(hex))
                        offers.setdefault(hex, []).append((unit, cost + weights.hold_back * (early and hex != at)))
        return offers

    def _move_the_rest(self) -> None:
        """The foremost move first and make room. Mobile units wait to see how the attacks go; SAMs follow the rest."""
        state, aims = self.state, self.ground.aims

        def place_in_column(unit: UnitNumber) -> float:
            return self.stakes.turns(unit, aims[unit].hex) if unit in aims else 999

        for unit in sorted(self._waiting, key=place_in_column):
            if not (self._first_wave and state.kit.units[unit].mobile):
                self._outlooks.pop(unit, None)
                self._send(unit, self._best(unit))
