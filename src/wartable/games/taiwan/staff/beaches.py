"""Where to land, where to lay mines against it, and when to give up a beachhead."""

from wartable.board import grid
from wartable.board.grid import Hex
from wartable.games.taiwan.kit.counters import UnitNumber
from wartable.games.taiwan.kit.tables import total
from wartable.games.taiwan.kit.terrain import SIXTHS
from wartable.games.taiwan.places import INSHORE, LAST_AREA, TAIWAN, Place
from wartable.games.taiwan.rules import access, landings, strengths, voyages
from wartable.games.taiwan.rules.questions import as_many_as_fit
from wartable.games.taiwan.sides import ENEMY, PRC, Side
from wartable.games.taiwan.staff import air, atlas, odds
from wartable.games.taiwan.staff.stakes import Stakes
from wartable.games.taiwan.staff.threats import Threats
from wartable.games.taiwan.state import State, Units

NEAREST = 4  # the prizes that count toward a landing
SECOND_BEACH = 1.15
CHOSEN_SHORE = 100  # more than any other beach is worth


def mishap(state: State, voyage: voyages.Voyage) -> float:
    """The chance that a passage is attacked."""
    terms = voyages.risk(state, voyage)
    return 0 if terms is None else 1 - state.kit.tables.chances(voyages.TABLE, total(terms)).get("-", 0)


def hinterland(stakes: Stakes, side: Side, start: Hex) -> float:
    """What a side's troops could go on to take from a hex, by its distance and its defenders."""
    state, island, weights, worths = stakes.state, stakes.kit.island, stakes.weights, []
    for place, prize in stakes.prizes.items():
        if place > LAST_AREA and (state.owner(place) != side or side != PRC):
            defence = sum(strengths.defending(state, unit).value for unit in state.stack(place, ENEMY[side]))
            points = atlas.costs_to(island, "leg", place)[start] / SIXTHS
            worths.append(prize * weights.inland**points / (1 + defence / weights.crowd))
    return sum(sorted(worths)[-NEAREST:])


def _beach(stakes: Stakes, side: Side, beach: Hex) -> float:
    state, weights = stakes.state, stakes.weights
    near = [unit for unit in stakes.ashore(ENEMY[side]) if atlas.moves(state, unit, state.at[unit], beach) <= 1]
    defence = sum(state.face(unit).defence for unit in state.stack(beach, ENEMY[side]))
    worth = hinterland(stakes, side, beach) * stakes.whim(stakes.kit.island.zones[beach])
    worth += CHOSEN_SHORE * (stakes.kit.island.zones[beach] == weights.shore)
    if stakes.kit.advanced:  # a new beachhead should supply the troops who are ashore
        island, reach = stakes.kit.island, SIXTHS * stakes.kit.numbers.supply_range
        fed = [n for n in stakes.ashore(side) if atlas.costs_to(island, "motorized", beach)[state.at[n]] <= reach]
        worth += weights.hunger * sum(map(stakes.strength, fed))
    return worth - defence - weights.reception * sum(map(stakes.strength, near))


def stations(stakes: Stakes, side: Side) -> dict[Hex, float]:
    """Each assault hex from which a side could land, and the merit of it. The PRC shuns the east, soon shut again."""
    state, island, found = stakes.state, stakes.kit.island, {}
    beaches = {
        hex: _beach(stakes, side, hex)
        for hex in island.beaches & island.in_play
        if not access.shut_coast(state, side, hex) and (side != PRC or island.coast[hex] != "east")
    }
    for hex in sorted(island.assault_hexes & island.in_play):
        worths = sorted(beaches[near] for near in grid.around(hex) if near in beaches)
        if worths and not state.ships_at(hex, ENEMY[side]):
            mined = voyages.mines(state, side, hex) and mishap(
                state, voyages.Voyage(side, (), INSHORE, hex, (INSHORE,))
            )
            second = abs(worths[-1]) * (SECOND_BEACH - 1) * (len(worths) > 1)
            found[hex] = worths[-1] + second - stakes.weights.shoals * mined
    return found


def zone_to_mine(stakes: Stakes, hexes: list[Hex]) -> Hex:
    merits = stations(stakes, PRC)
    return max(hexes, key=lambda hex: merits.get(hex, -99))


def _assault(stakes: Stakes, units: Units, beach: Hex) -> float:
    """The gain from storming a defended beach, with those already sent and any friends beside it."""
    state, trial = stakes.state, stakes.trial()
    most = 2 * stakes.kit.numbers.assault_points
    strongest = sorted(units, key=lambda unit: -state.face(unit).attack)
    sent = tuple(unit for unit, hex in state.assaults.items() if hex == beach)
    party = as_many_as_fit(strongest, lambda party: ("", "") if state.weight(party) > most else None, sent)
    trial.assaults |= dict.fromkeys(party, beach)
    tally = strengths.tally(trial, beach, party)
    needed = stakes.weights.lodgement * (not stakes.quays(stakes.side))
    return odds.gain(stakes, tally, air.expected_edge(trial, beach)) + needed + bool(sent)


def shore_for(stakes: Stakes, units: Units) -> Place | None:
    """Where Marines who lie in one place should go ashore now, if anywhere."""
    state, side, display = stakes.state, stakes.side, stakes.kit.display
    shores = {unit: landings.shores(state, unit) for unit in units}
    worths: dict[Place, float] = {}
    for place in sorted({place for places in shores.values() for place in places}):
        able = tuple(unit for unit in units if place in shores[unit])
        if place == TAIWAN:
            worths[place] = 100
        elif not state.troops(able):
            if place > LAST_AREA and (state.stack(place, side) or state.owner(place) == side):
                worths[place] = 1
        elif place in display.lands:
            if state.at[state.aboard[able[0]]] != INSHORE and state.owner(place) != side and place in stakes.prizes:
                worths[place] = 1
        elif place > LAST_AREA and landings.way(state, side, place) != "assault":
            worths[place] = 100 + hinterland(stakes, side, place) + 100 * (state.beachheads.get(place) == side)
        elif place > LAST_AREA and (gain := _assault(stakes, state.troops(able), place)) > 0:
            worths[place] = min(gain, 99)
    return max(worths, key=worths.__getitem__, default=None)


def afloat_with(state: State, unit: UnitNumber) -> Units:
    units, here = state.kit.units, state.whereabouts(unit)
    aboard = [other for other in sorted(state.aboard) if units[other].side == units[unit].side]
    return tuple(other for other in aboard if units[other].kind == "ground" and state.whereabouts(other) == here)


def beachhead_to_lift(stakes: Stakes) -> Hex | None:
    """Where losing one shifts the verdict: one that is more likely to cost that than to be of use."""
    state, weights = stakes.state, stakes.weights
    if not stakes.kit.aims or stakes.side != PRC or not (placed := access.beachheads(state, PRC)):
        return None
    threats, coming = Threats(stakes), stakes.waiting_to_cross(PRC) or stakes.to_come(PRC)
    ports = len(stakes.quays(PRC)) - len(placed)
    use = (weights.beachhead + weights.lodgement * (len(placed) == 1 and not ports)) / (1 + ports)
    use *= bool(coming and stakes.moves_left(PRC))
    if weights.shrewd and not stakes.moves_left(PRC):
        return placed[0]
    return next(
        (hex for hex in placed if threats.chance_of_losing(hex, state.stack(hex, PRC)) * weights.level > use), None
    )
