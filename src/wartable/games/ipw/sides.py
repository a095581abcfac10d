"""The two sides, and the nations that fight for each (1.4-e)."""

from typing import Literal

Side = Literal["India", "Pakistan"]
Nation = Literal["India", "Pakistan", "Mukti Bahini", "Azad Kashmir", "USA", "USSR", "Russia"]

INDIA: Side = "India"
PAKISTAN: Side = "Pakistan"
SIDES = (INDIA, PAKISTAN)
ENEMY: dict[Side, Side] = {INDIA: PAKISTAN, PAKISTAN: INDIA}

SIDE_OF: dict[Nation, Side] = {
    "India": INDIA,
    "Pakistan": PAKISTAN,
    "Mukti Bahini": INDIA,
    "Azad Kashmir": PAKISTAN,
    "USA": PAKISTAN,
    "USSR": INDIA,
    "Russia": INDIA,
}
SOVIET: tuple[Nation, ...] = ("USSR", "Russia")

# 9.4-n to 9.4-r: whose logistical units each nation draws on.
SUPPLIER: dict[Nation, Nation] = {
    **{nation: nation for nation in SIDE_OF},
    "Mukti Bahini": "India",
    "Azad Kashmir": "Pakistan",
}
