"""The two sides, by number."""

from typing import Annotated

from msgspec import Meta

Side = Annotated[int, Meta(ge=0, le=1)]

BLUE, RED = SIDES = 0, 1
NAMES = "Blue", "Red"
