"""S2.3, S8.4.1 and 5.1.4.8: who controls a hex or a land area, and the clearing markers."""

from wartable.board.grid import NOWHERE
from wartable.games.taiwan.events.turn import News
from wartable.games.taiwan.kit.forces import JAPANESE_BRIGADE, Due
from wartable.games.taiwan.places import LAST_AREA, PENGHU, SENKAKUS, Place
from wartable.games.taiwan.rules import installations, scoring
from wartable.games.taiwan.sides import ALLIES, ENEMY, PRC, SIDES, Side
from wartable.games.taiwan.state import Marker, State


def needs_clearing(state: State, side: Side, place: Place) -> bool:
    """S8.4.1-a, 2.5-c, 5.1.4.8-a, 5.1.4.8-e."""
    if place <= LAST_AREA:
        return state.owner(place) != side and (side == PRC or place not in (PENGHU, SENKAKUS))
    island = state.kit.island
    if place not in island.clearable or state.owner(place) == side:
        return False
    return side == PRC or "factory" in island.features[place]


def take(state: State, side: Side, place: Place, rule: str) -> None:
    for kind in ("airbase", "airfield") if place > LAST_AREA else ():
        if kind in state.kit.island.features[place] and not installations.destroyed(state, place, kind):
            installations.lose_base(state, ENEMY[side])
    state.control[place] = side
    if state.clearing.pop(place, None):
        state.restack(place)
    if worth := scoring.worth_of_place(state.kit, place):
        state.tell(News(rule, "captured", side, place=place))
        scoring.score(state, "S12.1.1-a", side, worth, "capture", place=place)


def claim(state: State, side: Side, place: Place) -> None:
    """A side's ground units are alone in a place."""
    if state.owner(place) == side or place in state.clearing:
        return
    if state.kit.terms.air_naval_only or not state.troops(state.stack(place, side)):  # 18.3.7-s, S18.5-a
        return
    if not needs_clearing(state, side, place):
        rule = "5.1.4.8-e" if place <= LAST_AREA else "S8.4.1-a" if place in state.kit.island.clearable else "S2.3-a"
        take(state, side, place, rule)
        return
    state.clearing[place] = Marker(side)
    state.restack(place)
    state.tell(News("S8.4.1-b" if place > LAST_AREA else "5.1.4.8-b", "marker_placed", side, place=place))


def review(state: State, place: Place) -> None:
    """After ground units have left a place, or have come to a land area: S8.4.1-g, 5.1.4.8-b, 5.1.4.8-c."""
    marker, island_group = state.clearing.get(place), place in state.kit.display.lands
    if not marker and not island_group:
        return
    present = [side for side in SIDES if state.stack(place, side)]
    alone = present[0] if len(present) == 1 and state.troops(state.stack(place, present[0])) else None  # S18.5-a
    if marker and alone != marker.side:
        del state.clearing[place]
        state.restack(place)
        state.tell(News("5.1.4.8-c" if len(present) > 1 else "S8.4.1-g", "marker_removed", marker.side, place=place))
    if place == SENKAKUS and PRC in present and not state.kit.advanced:
        _release_the_brigade(state)
    fighting = state.battle and state.battle.tally.place == place  # both sides' losses come first
    if island_group and alone and not fighting:
        claim(state, alone, place)


def _release_the_brigade(state: State) -> None:
    """17.8-c, 17.8-d."""
    for unit in state.kit.ground[ALLIES]:
        if JAPANESE_BRIGADE in state.kit.units[unit].needs and state.at[unit] == NOWHERE:
            due = Due(state.turn, "japan")
            if state.due.get(unit) != due:
                state.due[unit] = due
                state.tell(News("17.8-c", "released", ALLIES, (unit,)))


def alert(state: State, side: Side, place: Place) -> None:
    """18.1.2.5-a: a side has landed in a place, or has tried to by air."""
    if side == PRC and place > LAST_AREA and not state.alerted:
        state.alerted = True
        state.tell(News("18.1.2.5-a", "alerted"))
