"""What a plan is. `aims` and `allotment` make one, and the rest of the staff carries it out."""

from typing import NamedTuple

from wartable.board.grid import Hex
from wartable.games.ipw.boxes import Place
from wartable.games.ipw.kit import UnitNumber
from wartable.games.ipw.staff.stakes import Stakes


class Aim(NamedTuple):
    hex: Hex
    holding: bool  # it is ours or is to be kept empty; otherwise it is to be taken
    worth: float
    opposition: float  # the strength at which the aim is as likely to be met as not
    landmark: bool = True  # an objective or a depot, worth a long journey


class Task(NamedTuple):
    aim: Aim
    gain: float  # what the unit adds to the aim


Plan = dict[UnitNumber, Task]


class Order(NamedTuple):
    unit: UnitNumber
    place: Place
    lands: bool = False  # an aircraft changes its base, and flies no mission


def way_to(stakes: Stakes, unit: UnitNumber, aim: Aim) -> bytes:
    """By hex, the cost of the unit's way to an aim."""
    gait = stakes.kit.units[unit].make.gait
    return stakes.atlas.journey(gait, aim.hex, stakes.side) if aim.landmark else stakes.atlas.march(gait, aim.hex)
