"""Matches in the database, in portable SQL. Every method blocks, and each write is one transaction."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import Connection, Engine, delete, insert, select, update
from sqlalchemy.exc import DBAPIError

from wartable.engine import saves
from wartable.engine.game import Game
from wartable.engine.records import FORMAT, Record
from wartable.server.layout import actions, acts, games, packs
from wartable.server.matches import Match
from wartable.server.messages import Summary
from wartable.server.refusals import Missing, Refused, Stale, StoreFault

log = logging.getLogger("wartable")

NO_SUCH_GAME = "There is no such game. It may have been deleted"


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self._writer = engine.execution_options(writes=True)

    @contextmanager
    def _transaction(self, writes: bool = False) -> Iterator[Connection]:
        try:
            with (self._writer if writes else self.engine).begin() as connection:
                yield connection
        except DBAPIError as error:  # its own text quotes the statement's values, and they hold the secrets
            failure = "Not saved: the database cannot be written" if writes else "The database cannot be read"
            log.error("%s: %s", failure, error.orig)
            raise StoreFault(f"{failure} ({error.orig})") from None

    def summaries(self) -> list[Summary]:
        """Newest first. A game whose summary is unreadable is listed as such, so that it can be deleted."""
        query = select(games.c.id, games.c.updated, games.c.summary).order_by(games.c.updated.desc(), games.c.id)
        with self._transaction() as connection:
            return [_summary(*row) for row in connection.execute(query)]

    def waiting_on_computer(self) -> list[str]:
        with self._transaction() as connection:
            return list(connection.scalars(select(games.c.id).where(games.c.computer_to_play)))

    def version(self, id: str) -> int:
        with self._transaction() as connection:
            version: int | None = connection.scalar(select(games.c.version).where(games.c.id == id))
        if version is None:
            raise Missing(NO_SUCH_GAME)
        return version

    def has_played(self, id: str, action: str) -> bool:
        with self._transaction() as connection:
            return bool(connection.scalar(select(actions.c.id).where(actions.c.game == id, actions.c.id == action)))

    def add(self, match: Match) -> None:
        record = match.game.record()
        with self._transaction(writes=True) as connection:
            opening = _opening(connection, match, record)
            connection.execute(insert(games).values(id=match.summary.id, **opening, **_latest(match, record)))
            _add_acts(connection, match, record, 0)

    def advance(self, old: Match, new: Match, action: str | None = None, whole: bool = False) -> None:
        """Store what some moves, or an undo, have changed. Stale if another writer has followed `old` already."""
        id = old.summary.id
        first = 0 if whole else min(old.game.loop.act.number, new.game.loop.act.number)
        record = new.game.record(first)
        with self._transaction(writes=True) as connection:
            values = _latest(new, record) | (_opening(connection, new, record) if whole else {})
            guarded = update(games).where(games.c.id == id, games.c.version == old.version)
            if not connection.execute(guarded.values(values)).rowcount:
                raise Stale
            connection.execute(delete(acts).where(acts.c.game == id, acts.c.number >= first))
            _add_acts(connection, new, record, first)
            if action:
                connection.execute(insert(actions).values(game=id, id=action))

    def load(self, id: str) -> Match:
        with self._transaction() as connection:
            row = connection.execute(select(games, packs.c.files).outerjoin(packs).where(games.c.id == id)).first()
            finished = list(connection.scalars(select(acts.c.act).where(acts.c.game == id).order_by(acts.c.number)))
        if row is None:
            raise Missing(NO_SUCH_GAME)
        try:
            if len(finished) != row.finished_acts:
                raise ValueError("some of its moves are missing")
            document = {name: Raw(getattr(row, name)) for name in ("header", "scenario", "start", "open_act")}
            text = encode({"wartable": row.format, "pack": Raw(row.files), "acts": [*map(Raw, finished)], **document})
            record = saves.parse(text)
            summary = msgspec.json.decode(row.summary, type=Summary)
            match = Match(Game.resume(record), summary, row.version, record.header.staffs)
        except Exception as error:
            log.error("The stored game %s cannot be opened: %s", id, error)
            cause = "it needs a newer Wartable" if row.format > FORMAT else "it is damaged or its game is not installed"
            raise Refused(f"This game cannot be opened: {cause}. The details are in the server's terminal") from error
        resumed = match.game.record(len(finished))
        if row.format == FORMAT and not resumed.acts and encode(resumed.open_act) == row.open_act:
            return match
        # An older format, or other rules code: what has come out differently is stored before anybody sees it.
        renewed = match.after(match.game)
        try:
            self.advance(match, renewed, whole=True)
        except Stale:
            return self.load(id)
        return renewed

    def remove(self, id: str) -> None:
        with self._transaction(writes=True) as connection:
            if not connection.execute(delete(games).where(games.c.id == id)).rowcount:
                raise Missing(NO_SUCH_GAME)
            connection.execute(delete(packs).where(packs.c.digest.not_in(select(games.c.pack))))


def _summary(id: str, updated: str, stored: bytes) -> Summary:
    try:
        return msgspec.json.decode(stored, type=Summary)
    except (ValueError, TypeError):
        return Summary(id, "", "Unreadable game", "", "", {}, 0, "Damaged", None, None, updated)


def _opening(connection: Connection, match: Match, record: Record) -> dict[str, Any]:
    """The columns that play never changes. The pack is stored if no other game has brought it."""
    digest = match.game.loop.setup.pack.digest
    if not connection.scalar(select(packs.c.digest).where(packs.c.digest == digest)):
        connection.execute(insert(packs).values(digest=digest, files=encode(record.pack)))
    return {"format": FORMAT, "pack": digest, "scenario": encode(record.scenario), "start": encode(record.start)}


def _latest(match: Match, record: Record) -> dict[str, Any]:
    return {
        "version": match.version,
        "updated": match.summary.updated,
        "computer_to_play": match.computer_to_play,
        "summary": encode(match.summary),
        "header": encode(replace(record.header, staffs=dict(match.staffs))),
        "finished_acts": match.game.loop.act.number,
        "open_act": encode(record.open_act),
    }


def _add_acts(connection: Connection, match: Match, record: Record, first: int) -> None:
    rows = [{"game": match.summary.id, "number": n, "act": encode(act)} for n, act in enumerate(record.acts, first)]
    if rows:
        connection.execute(insert(acts), rows)
