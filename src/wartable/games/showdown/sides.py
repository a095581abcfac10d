"""The two sides."""

from typing import Final, Literal

Side = Literal["India", "Pakistan"]

INDIA: Final = "India"
PAKISTAN: Final = "Pakistan"
SIDES: tuple[Side, Side] = (INDIA, PAKISTAN)
ENEMY: dict[Side, Side] = {INDIA: PAKISTAN, PAKISTAN: INDIA}
ADJECTIVE: dict[Side, str] = {INDIA: "Indian", PAKISTAN: "Pakistani"}
