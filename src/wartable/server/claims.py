"""Which process plays the computer in a game. A claim lapses unless it is renewed, so a dead process holds none.

Two that played at once would only waste their time: the game's version lets one move through.
"""

import secrets
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Double, literal_column, select, true, update

from wartable.server.layout import games
from wartable.server.transactions import Transactions

CLAIM_SECONDS = 4.0
CLOCKS = {  # the database's, since those of several hosts differ
    "postgresql": "date_part('epoch', clock_timestamp())",
    "sqlite": "((julianday('now') - 2440587.5) * 86400)",
}
TO_PLAY = games.c.computer_to_play == true()


class Claims:
    def __init__(self, transaction: Transactions) -> None:
        self.name = secrets.token_hex(8)
        self._transaction = transaction
        self._now: ColumnElement[float] = literal_column(CLOCKS[transaction.engine.name], Double)
        self._ours = games.c.claimed_by == self.name
        self._lapsed = games.c.claimed_until <= self._now

    def columns(self) -> dict[str, Any]:
        """What a row holds when it has just been claimed."""
        return {"claimed_by": self.name, "claimed_until": self._now + CLAIM_SECONDS}

    def claim(self, id: str) -> bool:
        """False while another process has it."""
        with self._transaction() as connection:
            row = connection.execute(select(self._ours, self._lapsed).where(games.c.id == id)).first()
        if row is None or not row[1]:
            return bool(row and row[0])
        with self._transaction(writes=True) as connection:
            free = update(games).where(games.c.id == id, self._ours | self._lapsed)
            return bool(connection.execute(free.values(self.columns())).rowcount)

    def unclaimed(self, limit: int) -> list[str]:
        """Games in which the computer is to play and nobody plays it."""
        with self._transaction() as connection:
            return list(connection.scalars(select(games.c.id).where(TO_PLAY, self._lapsed).limit(limit)))

    def renew(self, ids: Collection[str]) -> None:
        self._change(ids, self.columns())

    def release(self, ids: Collection[str]) -> None:
        self._change(ids, {"claimed_by": "", "claimed_until": 0})

    def give_up(self, ids: Collection[str]) -> None:
        """The computer cannot go on in these, so nobody tries again until they have a visitor."""
        self._change(ids, {"computer_to_play": False, "claimed_by": "", "claimed_until": 0})

    def _change(self, ids: Collection[str], values: dict[str, Any]) -> None:
        if not ids:
            return
        with self._transaction() as connection:
            held = [id for id in connection.scalars(select(games.c.id).where(TO_PLAY, self._ours)) if id in ids]
        if held:
            with self._transaction(writes=True) as connection:
                connection.execute(update(games).where(games.c.id.in_(held), self._ours).values(values))
