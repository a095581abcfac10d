"""What the enemy could do, in its next turn, to a unit in each hex."""

from functools import lru_cache

from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.kit.table import FACES, CombatTable
from wartable.games.showdown.staff.fields import Flood
from wartable.games.showdown.staff.roads import tolls_for
from wartable.games.showdown.staff.stakes import Stakes

MOST_ATTACKERS = 4
OVERWHELMING = 14  # an attack strength that can spare a bombardment or a second wave as well
ZONE_DELAY = 2  # half points to go on from one of our zones: it is no sure barrier, as its unit may yet move
USUAL_STEP = 5.0  # what the enemy is taken to lose in an exchange

Threat = tuple[str, int, bool]  # the row, the attack strength, and whether every retreat could be cut


class Danger:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        state, atlas = stakes.state, stakes.atlas
        faces = {unit: state.face(unit) for unit in stakes.theirs}
        enemies = sorted(faces, key=lambda unit: -faces[unit].attack)
        ways = {gait: atlas.ways(state, unit) for gait, unit in {stakes.gaits[u]: u for u in enemies}.items()}
        self._reach = atlas.lattice.threats(
            [Flood(ways[stakes.gaits[unit]], (state.at[unit],)) for unit in enemies],
            [2 * (faces[unit].move - faces[unit].move // 2 * state.kit.units[unit].mobile) for unit in enemies],
            [faces[unit].attack for unit in enemies],
            tolls_for(state.index.hazards[stakes.enemy], ZONE_DELAY, ZONE_DELAY),
        )
        # Both sides' markers are spread over several combats, so one of the enemy's is taken to tell.
        box = state.kit.turns[min(state.turn, len(state.kit.turns) - 1)]
        pool = state.pools[stakes.enemy][: box.markers[stakes.enemy]]
        self._support = state.kit.markers[pool[-1]].value if pool else 0
        self._threats: dict[Hex, Threat | None] = {}

    def exposed(self, hex: Hex) -> bool:
        return bool(self._reach.on(hex))

    def moved(self, *hexes: Hex) -> None:
        """A friend has left or entered these hexes, which changes the ways to the hexes beside them."""
        for hex in hexes:
            for near in self._stakes.state.kit.neighbours[hex]:
                self._threats.pop(near, None)

    def loss(self, unit: UnitNumber, hex: Hex) -> float:
        """What the enemy would gain by its best attack on the unit there."""
        stakes = self._stakes
        state = stakes.state
        if hex in stakes.atlas.beside[state.at[unit]]:
            threat = self._threat(hex, state.at[unit])
        elif hex in self._threats:
            threat = self._threats[hex]
        else:
            threat = self._threats[hex] = self._threat(hex, hex)
        if not threat:
            return 0.0
        steps, worths = state.steps[unit], stakes.worths[unit]
        defense = state.kit.units[unit].faces[steps].defense - self._support
        return _loss(state.kit.table, threat, defense, worths[steps], worths[steps - 1], stakes.weights.push)

    def _threat(self, hex: Hex, vacated: Hex) -> Threat | None:
        if not (attacks := self._reach.on(hex)):
            return None
        stakes = self._stakes
        state, stands = stakes.state, self._reach.stands
        friends = state.index.hazards[stakes.enemy]
        origins = tuple([n for n in stakes.atlas.beside[hex] if stands[n] and (friends[n] < BLOCKED or n == vacated)])
        attacks = attacks[: min(len(origins), MOST_ATTACKERS)]
        row, surrounded, hemmed_in = stakes.atlas.exposure(state, hex, origins)
        return row, sum(attacks) - len(attacks), surrounded and (len(attacks) > 1 or hemmed_in)


@lru_cache(maxsize=16384)
def _loss(table: CombatTable, threat: Threat, defense: int, worth: float, depleted: float, push: float) -> float:
    row, attack, trapped = threat
    step = worth - depleted
    retreat = step if trapped else push
    gains = {"De": worth, "D2": retreat, "D3": retreat, "Ex": step - USUAL_STEP / 2}
    gains |= {"(A)": -USUAL_STEP, "Ae": -2 * USUAL_STEP}
    column = table.column(row, attack - defense)
    gain = sum(gains.get(table.result(column, die), 0.0) for die in FACES) / len(FACES)
    again = 1 + (attack >= OVERWHELMING) * (0.7 if trapped else 0.3)
    return max(0.0, gain) * again if attack else 0.0
