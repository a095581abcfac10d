"""Which hexes to take and to hold, what each is worth, and what it would need."""

from wartable.board.grid import Hex
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.staff.allotment import allot
from wartable.games.ipw.staff.atlas import NO_WAY, POINT
from wartable.games.ipw.staff.lines import Lines
from wartable.games.ipw.staff.plans import Aim, Plan
from wartable.games.ipw.staff.stakes import Stakes
from wartable.games.ipw.staff.threats import Threats

Nearness = dict[Hex, dict[UnitNumber, float]]

LOOKOUT = 2.5  # turns: an enemy farther off than this is ignored
TOKEN = 0.3  # an opposition that any unit overcomes


def plan(stakes: Stakes) -> Plan:
    axis, emphasis = stakes.weights.axis, stakes.weights.emphasis
    aims = [aim._replace(worth=aim.worth * emphasis) if aim.hex == axis else aim for aim in choose_aims(stakes)]
    return allot(stakes, aims)


def choose_aims(stakes: Stakes) -> list[Aim]:
    """Every objective and depot is to be held or taken, and every intruder is to be run down."""
    state, kit, side = stakes.state, stakes.kit, stakes.side
    worth = {hex: stakes.swing(hex) for hex in kit.objectives}
    for unit in (*stakes.on_map(side), *stakes.on_map(stakes.enemy)):
        if kit.units[unit].make.type == "depot":
            worth[state.at[unit]] = stakes.swing(state.at[unit]) + stakes.weights.source * stakes.future
    ours = {hex: worth[hex] for hex in worth if state.holder(hex) == side or not _wanted(stakes, hex)}
    near = _nearness(stakes, list(worth))
    return [
        *_to_hold(stakes, near, ours),
        *(_to_take(stakes, near, hex, worth[hex]) for hex in worth if hex not in ours),
        *_to_hunt(stakes, [hex for hex in state.held_by(stakes.enemy) if hex not in worth]),
    ]


def _wanted(stakes: Stakes, hex: Hex) -> bool:
    return bool(stakes.state.holder(hex) or stakes.points(hex, stakes.side))


def _to_hold(stakes: Stakes, near: Nearness, ours: dict[Hex, float]) -> list[Aim]:
    """An enemy unit's strength is spread over the hexes that tempt it, and it brings its aircraft."""
    state, weights, threats = stakes.state, stakes.weights, Threats(stakes)
    temptation: dict[UnitNumber, float] = {}
    for hex, worth in ours.items():
        for unit, nearness in near[hex].items():
            temptation[unit] = temptation.get(unit, 0.01) + nearness * worth
    aims, richest = [], max([0.01, *ours.values()])
    for hex, worth in ours.items():
        pressure = threats.airborne * (worth / richest) ** 0.5
        for unit, nearness in near[hex].items():
            face = stakes.faces[unit]
            free = worth / (worth + stakes.swing(state.at[unit]) + 0.01)  # of its own garrison duty
            lean = min(1, weights.suspicion * nearness * worth / temptation[unit])
            pressure += (face.combat if face.may_attack else TOKEN) * nearness * free * lean
        if not (state.holder(hex) and stakes.points(hex, stakes.side)):
            worth *= max(threats.descent, 0, *near[hex].values())
        pressure += min(pressure, threats.air_over(hex))
        if worth:
            aims.append(Aim(hex, True, worth, TOKEN + pressure / weights.parity))
    return aims


def _to_take(stakes: Stakes, near: Nearness, hex: Hex, worth: float) -> Aim:
    """Given time, the enemy will bring up the units nearby, and more from afar for a great prize."""
    state, weights = stakes.state, stakes.weights
    helpers = sum(stakes.faces[n].combat * each**2 for n, each in near[hex].items() if state.at[n] not in near)
    room = 1 - len(state.stack(hex, stakes.enemy)) / stakes.kit.numbers.stacking
    expected = min(1, stakes.turns_left[stakes.enemy] / 2) * (weights.relief * helpers + weights.reserves * worth)
    opposition = TOKEN + weights.storming * (_garrison(stakes, hex) + expected * max(0, room))
    return Aim(hex, False, worth * weights.offence, opposition)


def _to_hunt(stakes: Stakes, hexes: list[Hex]) -> list[Aim]:
    """Enemy stacks on our own soil, or on our lines of supply, and perhaps the rest."""
    aims, blockers, weights = [], Lines(stakes, stakes.side).blockers(), stakes.weights
    for hex in hexes:
        if share := weights.hunt if hex in stakes.kit.theatre.home[stakes.side] or hex in blockers else weights.prey:
            worth = share * sum(stakes.prices(unit)[2] for unit in stakes.state.index.stacks[hex])
            opposition = TOKEN + weights.storming * _garrison(stakes, hex)
            aims.append(Aim(hex, False, worth + 2 * blockers.get(hex, 0), opposition, landmark=False))
    return aims


def _garrison(stakes: Stakes, hex: Hex) -> int:
    return stakes.defence(stakes.state.stack(hex, stakes.enemy), hex)


def _nearness(stakes: Stakes, hexes: list[Hex]) -> Nearness:
    """For each hex, the enemy units that can march there in time: 1 within a turn, and less for those farther off."""
    state, near = stakes.state, {hex: dict[UnitNumber, float]() for hex in hexes}
    limit = min(LOOKOUT, stakes.turns_left[stakes.enemy])
    ways: dict[str, list[bytes]] = {}
    for unit in stakes.on_map(stakes.enemy):
        make, at = stakes.kit.units[unit].make, state.at[unit]
        if speed := make.faces[0].move * stakes.impulses(unit) * POINT:
            if make.gait not in ways:
                ways[make.gait] = [stakes.atlas.march(make.gait, hex) for hex in hexes]
            for hex, way in zip(hexes, ways[make.gait], strict=True):
                if way[at] < NO_WAY and (turns := way[at] / speed) <= limit:
                    near[hex][unit] = stakes.weights.foresight ** max(0, turns - 0.75)
    return near
