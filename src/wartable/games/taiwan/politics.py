"""What a position records of the nations and the UN, in the advanced game."""

from typing import Literal

from msgspec import Struct

from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Nation, Side

Posture = Literal["passive", "moderate", "aggressive"]
Notice = Literal["strategic_surprise", "tactical_surprise", "extended_reinforcements"]
Letters = tuple[str, ...]  # of reinforcement groups

POWERS: tuple[Nation, ...] = ("US", "JPN")  # those that have a posture
MINORS: tuple[Nation, ...] = ("VN", "PH", "MA")
AIR_AND_SEA, TROOPS, ALL_OUT = 2, 3, 4  # 18.3.2-a: the levels of intervention above 1, which is supplies


class Politics(Struct, frozen=True, omit_defaults=True):
    us_posture: Posture = "moderate"
    japan_posture: Posture = "moderate"
    us_entry: int = 0  # 18.3.3.4-b: the turn, if it was not in the war before play
    japan_entry: int = 0
    held: tuple[int, ...] = ()  # the pieces that wait for their nation to go further

    japan_provoked: bool = False  # 18.3.3.2-a
    japan_struck: bool = False  # by aircraft or missiles
    brigade_released: bool = False  # 17.8-c
    invaded: tuple[Place, ...] = ()  # the Spratlys and Paracels, once PRC troops have been there
    tested: tuple[Place, ...] = ()  # 18.3.3.3-b
    malaysia: Side | None = None
    malaysia_rolled: bool = False

    routed: Letters = ()  # settled between Taiwan and Korea
    diverted: Letters = ()  # to Korea
    called: Letters = ()  # their special forces have come
    armed: Letters = ()  # their missile, airmobile and transport points have

    resolution: bool = False  # one stands
    refusing: Side | None = None
    last_turn: int = 0  # S28.3-a: once a ceasefire is accepted

    def delay(self, nation: Nation) -> int:
        """18.3.3.4-b: the turns by which a nation's schedule runs late."""
        entry = self.japan_entry if nation == "JPN" else self.us_entry if nation in ("US", "CW") else 0
        return max(0, entry - 1)
