"""What the enemy could do, in its next turn, to a unit in each hex."""

from itertools import chain

from wartable.ai.fields import spread
from wartable.board.grid import Hex
from wartable.board.reach import BLOCKED
from wartable.games.showdown.kit.counters import UnitNumber
from wartable.games.showdown.staff.odds import Odds, payoffs
from wartable.games.showdown.staff.stakes import Stakes, fighters

MOST_ATTACKERS = 4
OVERWHELMING = 14  # an attack strength that can spare a bombardment or a second wave as well
ZONE_DELAY = 2  # half points to go on from one of our zones: it is no sure barrier, as its unit may yet move
USUAL_STEP = 5.0  # what the enemy is taken to lose in an exchange


class Danger:
    def __init__(self, stakes: Stakes) -> None:
        self._stakes = stakes
        state, atlas = stakes.state, stakes.atlas
        self._stands: set[Hex] = set()  # where an enemy unit could attack from
        self._attacks: dict[Hex, list[int]] = {}  # the strengths that could attack a hex, the strongest first
        hazards = state.index.hazards[stakes.enemy]
        for unit in sorted(fighters(state, stakes.enemy), key=lambda unit: -state.face(unit).attack):
            face = state.face(unit)
            points = face.move - face.move // 2 if state.kit.units[unit].mobile else face.move
            stands = spread(atlas.steps(state, unit), state.at[unit], 2 * points, hazards, ZONE_DELAY)
            self._stands.update(stands)
            for hex in set(chain.from_iterable(map(atlas.beside.__getitem__, stands))):
                self._attacks.setdefault(hex, []).append(face.attack)
        # Both sides' markers are spread over several combats, so one of the enemy's is taken to tell.
        box = state.kit.turns[min(state.turn, len(state.kit.turns) - 1)]
        pool = state.pools[stakes.enemy][: box.markers[stakes.enemy]]
        self._support = state.kit.markers[pool[-1]].value if pool else 0
        self._threats: dict[Hex, tuple[str, int, bool]] = {}
        self._losses: dict[tuple[object, ...], float] = {}

    def exposed(self, hex: Hex) -> bool:
        return hex in self._attacks

    def moved(self, *hexes: Hex) -> None:
        """A friend has left or entered these hexes, which changes the ways to the hexes beside them."""
        for hex in hexes:
            for near in self._stakes.state.kit.neighbours[hex]:
                self._threats.pop(near, None)

    def loss(self, unit: UnitNumber, hex: Hex) -> float:
        """What the enemy would gain by its best attack on the unit there."""
        if hex not in self._attacks:
            return 0.0
        stakes = self._stakes
        state = stakes.state
        if hex in stakes.atlas.beside[state.at[unit]]:
            threat = self._threat(hex, state.at[unit])
        elif hex in self._threats:
            threat = self._threats[hex]
        else:
            threat = self._threats[hex] = self._threat(hex, hex)
        key = threat, state.face(unit), state.steps[unit]
        if key not in self._losses:
            row, attack, trapped = threat
            values = payoffs(stakes, unit, (), trapped)
            step = stakes.step(unit)
            values["De"], values["Ex"], values["(A)"] = stakes.worth(unit), step - USUAL_STEP / 2, -USUAL_STEP
            values["D2"] = values["D3"] = step if trapped else stakes.weights.push
            values["Ae"] = -2 * USUAL_STEP
            gain = Odds(stakes, row, attack - state.face(unit).defense, values).at(self._support)
            again = 1 + (attack >= OVERWHELMING) * (0.7 if trapped else 0.3)
            self._losses[key] = max(0.0, gain) * again if attack else 0.0
        return self._losses[key]

    def _threat(self, hex: Hex, vacated: Hex) -> tuple[str, int, bool]:
        """The row, the attack strength, and whether every retreat could be cut."""
        stakes = self._stakes
        state, atlas = stakes.state, stakes.atlas
        friends = state.index.hazards[stakes.enemy]
        origins = [n for n in atlas.beside[hex] if n in self._stands and (friends[n] < BLOCKED or n == vacated)]
        attacks = self._attacks[hex][: min(len(origins), MOST_ATTACKERS)]
        cut = set(origins).union(*map(atlas.beside.__getitem__, origins))
        exits = atlas.exits(state, hex)
        trapped = cut.issuperset(exits) and (len(attacks) > 1 or len(exits) <= 3)
        return atlas.row(state, hex, origins), sum(attacks), trapped
