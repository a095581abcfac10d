"""Who may do what. On a hosted server a token says; on a local one, anybody plays any person's seat."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from litestar import Request
from litestar.di import NamedDependency
from litestar.params import SkipValidation

from wartable.server import schooling
from wartable.server.company import ID_LENGTH, Company, Holder
from wartable.server.hall import Hall
from wartable.server.matches import MAX_NAME, Match
from wartable.server.refusals import Forbidden, Missing, Refused, Stranger
from wartable.server.settings import Settings
from wartable.server.sights import Viewer
from wartable.server.table import Table

TheHall = NamedDependency[Hall]
TheSettings = NamedDependency[SkipValidation[Settings]]


@dataclass(frozen=True)
class Door:
    """One request's way to a game. A link can be replaced at any time, so each match is checked as it is used."""

    hall: Hall
    hosted: bool
    token: str

    @asynccontextmanager
    async def table(self, id: str, successor: str = "") -> AsyncIterator[Table]:
        """No game is loaded for a stranger. `successor` is the id of a request that may have replaced the token."""
        if schooling.is_lesson(id):
            raise Refused(schooling.NOT_STORED)
        if self.hosted:
            await self._check(id, successor)
        try:
            with self.hall.table(id) as table:
                yield table
        except Missing:
            if self.hosted:
                raise Stranger from None
            raise

    async def _check(self, id: str, successor: str) -> None:
        if self.token[:ID_LENGTH] != id:
            raise Stranger
        table = self.hall.tables.get(id)
        if table and table.latest and table.latest.company.holder(self.token):
            return
        company = await self.company(id)
        if not company or not (
            company.holder(self.token) or (successor and company.holder(company.successor(self.token, successor)))
        ):
            raise Stranger

    async def company(self, id: str) -> Company | None:
        return next((company for _, company in await asyncio.to_thread(self.hall.store.listed, [id])), None)

    async def match(self, id: str) -> Match:
        """For a player or a spectator."""
        async with self.table(id) as table:
            match = await table.match()
        self.held(match)
        return match

    async def on_show(self, id: str) -> Match:
        """The same, or a lesson at the place that the token spells out."""
        return await (
            asyncio.to_thread(schooling.match_at, id, self.token) if schooling.is_lesson(id) else self.match(id)
        )

    def holder(self, match: Match) -> Holder:
        if not self.hosted or schooling.is_lesson(match.summary.id):
            return Holder("seat", tuple(match.humans))
        if holder := match.company.holder(self.token):
            return holder
        raise Stranger

    def held(self, match: Match) -> tuple[str, ...]:
        holder = self.holder(match)
        if holder.role == "invitation":
            raise Forbidden("This is an invitation. Take the seat to see the game")
        return holder.sides

    def viewer(self, match: Match, seat: str | None, discreet: bool = False) -> Viewer:
        """With no seat named, a token that holds one seat sees through it. An empty name is a spectator."""
        held = self.held(match)
        if seat is None and self.hosted and len(held) == 1:
            seat = held[0]
        if seat and seat not in held:
            match.game.check_side(seat[:MAX_NAME])
            if not match.game.over:
                player = "Somebody else" if seat in match.humans else "The computer"
                raise Forbidden(f"{player} plays {seat}, and that side stays hidden until the game is over")
        return Viewer(seat or None, discreet, held)

    def player(self, match: Match, seat: str | None) -> str:
        """The seat, if the asker plays it."""
        if seat == "":
            match.game.check_side(seat)
        viewer = self.viewer(match, seat)
        if viewer.seat is None or viewer.seat not in viewer.held:
            raise Forbidden("Only a player can do that, in their own seat")
        return viewer.seat


async def door(request: Request[Any, Any, Any]) -> Door:
    """It reads the application's state, since dependencies of its own would cost every move some tasks."""
    state = request.app.state
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return Door(state.hall, state.hosted, token.strip() if scheme.lower() == "bearer" else "")


TheDoor = NamedDependency[SkipValidation[Door]]
