"""5.0 to 5.5 and 10.0: everywhere that a land or naval unit can go in one move."""

from functools import cached_property, reduce
from operator import or_

from wartable.board.grid import Hex
from wartable.board.reach import path_to
from wartable.engine.decisions import Option
from wartable.games.ipw.boxes import LAST_BOX, Place
from wartable.games.ipw.events.movement import Mode
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.kit.masks import has, mask_of, places_in
from wartable.games.ipw.rules import lifts, marches
from wartable.games.ipw.state import State


class Reach:
    """`left` is what remains of the allowance once the unit has gone to a waypoint, after which it can only march.

    17.0-b: the Task Force goes to any sea hex.
    """

    def __init__(self, state: State, unit: UnitNumber, left: int | None = None) -> None:
        self.start = start = state.at[unit]
        self.allowance = state.face(unit).move if left is None else left
        self._theatre = theatre = state.kit.theatre
        self._lifts: list[lifts.Lift] = []
        self._overland: dict[Place, Mode] = {}
        self._rail: dict[Hex, Hex] = {}
        if unit == state.kit.task_force:
            self._lifts = [("sail", theatre.sea_mask)]
            return
        if left is None:
            self._lifts = [*lifts.lifts(state, unit)]
        if start > LAST_BOX and self.allowance:
            self.march = marches.March(state, unit, self.allowance)
            if left is None:
                if state.segment == "movement":
                    self._rail = marches.by_rail(state, unit)
                    self._overland = dict.fromkeys(self._rail, "rail")
                self._overland |= dict.fromkeys(marches.minimum_moves(state, unit, self.march), "minimum")
            self._overland |= dict.fromkeys(self.march.ends, "march")

    @cached_property
    def modes(self) -> dict[Place, Mode]:
        """Every place, and how the unit would get there."""
        modes: dict[Place, Mode] = {}
        for mode, places in self._lifts:
            modes |= dict.fromkeys(places_in(places), mode)
        modes |= self._overland
        modes.pop(self.start, None)
        return modes

    def mode(self, place: Place) -> Mode:
        """For one of its places. A drop can go to thousands, which this does not list."""
        return self._overland.get(place) or next(mode for mode, places in reversed(self._lifts) if has(places, place))

    def options(self) -> list[Option[Place]]:
        if not self._lifts:
            return [*map(self._theatre.options.__getitem__, sorted(self._overland))]
        places = reduce(or_, [places for _, places in self._lifts], mask_of(self._overland))
        return self._theatre.options_for(places & ~(1 << self.start))

    def path(self, place: Place) -> list[Place]:
        mode = self.mode(place)
        if mode == "march":
            return self.march.path(place)
        return path_to(place, self._rail) if mode == "rail" else [self.start, place]


def can_step_out(state: State, unit: UnitNumber) -> bool:
    """Whether a land unit on the map can plainly march one hex, whatever its friends do."""
    counter, hex, allowance = state.kit.units[unit], state.at[unit], state.face(unit).move
    if not counter.land or hex <= LAST_BOX or not allowance:
        return False
    hazards = state.index.hazards[counter.side]
    enter, leave, through = marches.tolls(state, unit)
    pays_all = not counter.irregular and counter.make.gait != "helicopter"
    for near, cost in marches.steps_for(state, unit)[hex]:
        if hazards[near]:
            affordable = pays_all and cost + (through if hazards[hex] else enter) <= allowance
        else:
            affordable = not hazards[hex] or cost + leave <= allowance
        if affordable and marches.can_stop(state, unit, near):
            return True
    return False


def is_fixed(state: State, unit: UnitNumber) -> bool:
    """It neither marches nor is ever lifted."""
    return not state.face(unit).move and state.kit.units[unit].categories.isdisjoint(("airborne", "amphibious"))


def can_move(state: State, unit: UnitNumber) -> bool:
    """Whether Reach would find anywhere."""
    if unit == state.kit.task_force:
        return len(state.kit.theatre.sea) > 1
    if can_step_out(state, unit) or any(places & ~(1 << state.at[unit]) for _, places in lifts.lifts(state, unit)):
        return True
    return bool(state.face(unit).move and Reach(state, unit).modes)
