"""5.5: the holding boxes. A place is a hex or a box, and boxes take the numbers that no hex has."""

from wartable.board.grid import Hex

Place = Hex

CENTRAL_INDIA, USSR, FAR_EAST, FLEET, ELIMINATED = range(1, 6)
LAST_BOX = 100  # every hex has a higher number

BOX_NAMES = {
    CENTRAL_INDIA: "Central India",
    USSR: "USSR",
    FAR_EAST: "Far East",
    FLEET: "5th Fleet",
    ELIMINATED: "Eliminated",
}
