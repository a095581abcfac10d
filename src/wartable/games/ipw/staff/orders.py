"""What the staff tells a unit to do."""

from typing import NamedTuple

from wartable.games.ipw.boxes import Place
from wartable.games.ipw.kit import UnitNumber


class Order(NamedTuple):
    unit: UnitNumber
    place: Place
    lands: bool = False  # an aircraft changes its base, and flies no mission
