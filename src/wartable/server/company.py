"""The people at a match: their links, names and addresses, and what one has proposed. Nothing changes one in place."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from wartable.engine.amendments import Amendment, Place
from wartable.server.messages import Message, Player, Role, Rolling

HUMAN = "human"
ID_LENGTH = 16  # a token begins with its game's id

Chat = tuple[Message, ...]


class Seat(Struct, frozen=True, omit_defaults=True):
    link: str = ""  # the hash of its token, or of its invitation
    spectator: str = ""  # the hash of the spectator's token that its player gives out
    invited: bool = False
    left: bool = False
    name: str = ""
    address: str = ""
    rolling: Rolling = "nothing"
    rolling_in: str = ""  # the phase in which that was chosen


class Proposed(Struct, frozen=True):
    number: int
    side: str
    amendment: Amendment
    words: dict[str, str]  # by viewer, with "" for a spectator
    place: Place | None = None  # of a take-back


class Call(Struct, frozen=True):
    """The person whom the match waits for. Each handover has a new number."""

    side: str
    number: int


class Holder(Struct, frozen=True):
    """What a token is good for."""

    role: Role
    sides: tuple[str, ...]


class Company(Struct, frozen=True, omit_defaults=True):
    seats: dict[str, Seat] = {}  # of the people
    apart: bool = False  # two of them, each with a link
    salt: str = field(default_factory=lambda: secrets.token_hex(16))
    editions: dict[str, int] = {}  # by viewer: how many changes to the company and the chat it has seen
    proposal: Proposed | None = None
    proposals: int = 0
    messages: int = 0
    call: Call | None = None
    stirred: str = ""  # when the game was last handed over, a seat taken or a proposal accepted
    reprieve: str = ""  # a time before which this wait cannot be ended by a claim
    ended_by: str = ""  # the side whose own action ended the game

    def seat(self, side: str) -> Seat:
        return self.seats.get(side, Seat())

    def with_seats(self, sides: Iterable[str], **changes: Any) -> "Company":
        return replace(self, seats=self.seats | {side: replace(self.seat(side), **changes) for side in sides})

    def seen_by(self, viewers: Iterable[str]) -> "Company":
        return replace(self, editions=self.editions | {each: self.editions.get(each, 0) + 1 for each in viewers})

    def waiting_from(self, time: str) -> "Company":
        return replace(self, stirred=time, reprieve="")

    def holder(self, token: str) -> Holder | None:
        hashed = digest(token)
        if sides := tuple(side for side, seat in self.seats.items() if hmac.compare_digest(seat.link, hashed)):
            return Holder("invitation" if self.seats[sides[0]].invited else "seat", sides)
        watches = any(hmac.compare_digest(seat.spectator, hashed) for seat in self.seats.values())
        return Holder("spectator", ()) if watches else None

    def players(self, seats: Mapping[str, str]) -> list[Player]:
        return [
            Player(
                side,
                seat.name,
                "computer" if player != HUMAN else "left" if seat.left else "invited" if seat.invited else "seated",
            )
            for side, player in seats.items()
            for seat in [self.seat(side)]
        ]

    def shared_beyond(self, sides: tuple[str, ...]) -> bool:
        """Somebody else has taken a seat and still has it."""
        return any(side not in sides and not (seat.invited or seat.left) for side, seat in self.seats.items())

    def successor(self, token: str, request: str) -> str:
        """A new token. A request that is repeated because its reply was lost must come to the same one."""
        secret = hmac.digest(self.salt.encode(), f"{token}/{request}".encode(), "sha256")
        return token[:ID_LENGTH] + base64.urlsafe_b64encode(secret[:24]).decode()


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def notices(old: Company, new: Company, ended: bool) -> tuple[list[str], list[str]]:
    """The sides whose unsent notices are void, and those that get a new one. `ended` is by this very change."""
    overtaken = old.call.side if old.call and old.call != new.call else None
    void = [
        side
        for side, seat in old.seats.items()
        if seat.address and (side == overtaken or seat.address != new.seat(side).address)
    ]
    if ended:  # one for each person but the one who saw it happen
        people = {seat.link: side for side, seat in new.seats.items()}
        called = [side for link, side in people.items() if not new.ended_by or link != new.seat(new.ended_by).link]
    else:
        called = [new.call.side] if new.call and new.call != old.call else []
    return void, [side for side in called if new.seat(side).address]
