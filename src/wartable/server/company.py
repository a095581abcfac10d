"""The people at a match: their links, names and addresses, and what one has proposed. Nothing changes one in place."""

import base64
import hashlib
import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from wartable.engine.amendments import Amendment
from wartable.server.messages import Message, Player, Role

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


class Proposed(Struct, frozen=True):
    number: int
    side: str
    amendment: Amendment
    words: dict[str, str]  # by viewer, with "" for a spectator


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
    stirred: str = ""  # when a seat was last taken or a proposal answered

    def seat(self, side: str) -> Seat:
        return self.seats.get(side, Seat())

    def with_seats(self, sides: Iterable[str], **changes: Any) -> "Company":
        return replace(self, seats=self.seats | {side: replace(self.seat(side), **changes) for side in sides})

    def seen_by(self, viewers: Iterable[str]) -> "Company":
        return replace(self, editions=self.editions | {each: self.editions.get(each, 0) + 1 for each in viewers})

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
        return _token(token[:ID_LENGTH], hmac.digest(self.salt.encode(), f"{token}/{request}".encode(), "sha256"))


def new_token(game: str) -> str:
    return _token(game, secrets.token_bytes(24))


def _token(game: str, secret: bytes) -> str:
    return game + base64.urlsafe_b64encode(secret[:24]).decode()


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def handover(old: Company | None, new: Company) -> tuple[bool, tuple[str, str] | None]:
    """Whether the notices that have yet to be sent are void, and the side and address of a new one."""
    before, now = old and _called(old), _called(new)
    if before == now:
        return False, None
    fresh = now is not None and (old is None or old.call != new.call)
    return before is not None, (now[0].side, now[1]) if now and fresh else None


def _called(company: Company) -> tuple[Call, str] | None:
    call = company.call
    return (call, address) if call and (address := company.seat(call.side).address) else None
