"""What a position records of the nations and the UN, in the advanced game."""

from msgspec import Struct


class Politics(Struct, frozen=True, omit_defaults=True):
    last_turn: int = 0  # S28.3-a: once a ceasefire is accepted
