"""What a position records of the air war and of strikes, in the advanced game."""

from typing import Literal

from msgspec import Struct

from wartable.games.taiwan.places import Place
from wartable.games.taiwan.sides import Side

AirBox = Literal["ready", "superiority", "flown", "aborted", "recovery"]  # S22.1-a
Track = Literal["detection", "sam", "aaa"]
Round = Literal["long_range", "standoff", "dogfight"]
Task = Literal["missile", "ship", "recon", "targeting", "raid"]

TRACKS: tuple[Track, ...] = ("detection", "sam", "aaa")
NO_UNIT = -1
AREA_DETECTED, POINT_DETECTED = 1, 2


class Defences(Struct, frozen=True):
    """S24.1-a."""

    detection: int = 0
    sam: int = 0
    aaa: int = 0

    def level(self, track: Track) -> int:
        return (self.detection, self.sam, self.aaa)[TRACKS.index(track)]


class Target(Struct, frozen=True, omit_defaults=True):
    """S23.4-a: what a strike or a team is sent against."""

    kind: Literal["unit", "site", "hex", "tracks", "missiles"]
    side: Side  # whose it is
    place: Place
    unit: int = NO_UNIT
    site: str = ""  # port, airbase, airfield, factory, beachhead, or "bridge" and its other hex
    track: Track | None = None  # an air mission names it only once it is through


class Order(Struct, frozen=True):
    """A strike or a team's mission that has been declared, and waits for the others."""

    task: Task
    side: Side
    target: Target
    unit: int = NO_UNIT  # the launcher, ship or team; none for a missile fired from land


class Mission(Struct, frozen=True, omit_defaults=True):
    """S23.1-a: whatever flies together through the air defences."""

    kind: Literal["strike", "support", "airmobile", "paradrop", "air_transport"]
    side: Side
    place: Place
    units: tuple[int, ...]  # the aircraft that strike or support, a helicopter, or the troops
    target: Target | None = None
    weasels: tuple[int, ...] = ()  # accompanying
    escorts: tuple[int, ...] = ()
    standoff: bool = False
    origin: Place = 0  # of a helicopter or of troops


class Shot(Struct, frozen=True):
    round: Round
    firer: int
    target: int
    difference: int
    terms: tuple[tuple[str, int], ...]
    die: int
    result: str


class Engagement(Struct, frozen=True):
    """S22.6.2-a. Lifted troops are represented by their first unit."""

    prc: tuple[int, ...]
    allied: tuple[int, ...]
    shots: tuple[Shot, ...] = ()

    def of(self, side: Side) -> tuple[int, ...]:
        return self.prc if side == "PRC" else self.allied
