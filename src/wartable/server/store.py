"""Matches in the database, in portable SQL. Every method blocks, and each write is one transaction."""

import hashlib
import logging
import re
import secrets
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Event
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.json import encode
from msgspec.structs import replace
from sqlalchemy import Connection, Engine, bindparam, delete, exists, insert, select, tuple_, update

from wartable.engine import saves
from wartable.engine.game import Game
from wartable.engine.records import FORMAT, Record
from wartable.server import postgres
from wartable.server.claims import Claims
from wartable.server.company import Chat, Company, notices
from wartable.server.layout import actions, acts, chats, creations, games, insert_new, openings, outbox, packs
from wartable.server.limits import DAY, TooMany
from wartable.server.matches import Match
from wartable.server.messages import Summary
from wartable.server.refusals import Missing, Refused, Stale
from wartable.server.transactions import Transactions, run

log = logging.getLogger("wartable")

NO_SUCH_GAME = "There is no such game. It may have been deleted"
PAGE = 50
KEPT_ACTIONS = 200  # an older move that comes again is refused as stale
PRUNE_EVERY = 50  # versions

# Built once, because every move runs them.
VERSION = select(games.c.version).where(games.c.id == bindparam("game"))
FOLLOW = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("follows"))
ADD_ACTS = insert(acts)


class Store:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.transaction = Transactions(engine)
        self.claims = Claims(self.transaction)

    def ping(self) -> None:
        with self.transaction() as connection:
            connection.execute(VERSION, {"game": ""})

    def summaries(self, limit: int = PAGE, before: str | None = None) -> list[Summary]:
        """Newest first; `before` is UPDATED/ID of the last one seen. An unreadable game is listed, to be deleted."""
        order = games.c.updated, games.c.id
        query = select(*order, games.c.summary).order_by(*(column.desc() for column in order)).limit(limit)
        if before:
            if not (last := re.fullmatch(r"([0-9T:.+Z-]{1,32})/([0-9a-f]{16})", before)):
                raise Refused("before is the `updated` and the `id` of a game, with a slash between")
            query = query.where(tuple_(*order) < last.groups())
        with self.transaction() as connection:
            return [_summary(*row) for row in connection.execute(query)]

    def listed(self, ids: Collection[str]) -> list[tuple[Summary, Company]]:
        """Those of the games that are there and can be read."""
        query = select(games.c.summary, games.c.company).where(games.c.id.in_([*filter(is_id, ids)]))
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        found = []
        for summary, company in rows:
            with suppress(ValueError, TypeError):
                found.append((msgspec.json.decode(summary, type=Summary), msgspec.json.decode(company, type=Company)))
        return found

    def version(self, id: str) -> int:
        with self.transaction() as connection:
            version: int | None = connection.scalar(VERSION, {"game": id})
        if version is None:
            raise Missing(NO_SUCH_GAME)
        return version

    def versions(self, ids: Collection[str]) -> dict[str, int]:
        with self.transaction() as connection:
            rows = connection.execute(select(games.c.id, games.c.version).where(games.c.id.in_(ids)))
            return {row.id: row.version for row in rows}

    def has_played(self, id: str, action: str) -> bool:
        with self.transaction() as connection:
            return bool(connection.scalar(select(actions.c.id).where(actions.c.game == id, actions.c.id == action)))

    def claim_computer(self, id: str) -> bool:
        """Whether it is for this process to play the computer in that game."""
        return self.claims.claim(id)

    def listen(self, heard: Callable[[str | None], None], stop: Event) -> None:
        """Until `stop`, tells of each game that another process writes; None is any. SQLite cannot, and returns."""

        def hear(news: str | None) -> None:
            writer, _, id = (news or "").partition(" ")
            if writer != self.claims.name:
                heard(id or None)

        if self.transaction.shared:
            postgres.listen(self.engine, hear, stop)

    def add(self, match: Match, client: str | None = None, most: int = 0) -> None:
        """With `most`, the client may create no more games than that in a day. Stale if its id is taken."""
        id, record = match.summary.id, match.game.record()
        row = {"id": id, "company": encode(match.company), **_standing(match), **_position(match, record)}
        with self.transaction(writes=True) as connection:
            postgres.lock(connection)
            if connection.scalar(VERSION, {"game": id}) is not None:
                raise Stale
            if client and most:
                _count_creation(connection, id, client, most)
            connection.execute(insert(games).values(**row, **self.claims.columns()))
            connection.execute(insert(chats).values(game=id, messages=encode(match.chat)))
            _add_opening(connection, match, record)
            if finished := _act_rows(id, record, 0):
                connection.execute(ADD_ACTS, finished)

    def advance(self, old: Match, new: Match, action: str | None = None, whole: bool = False) -> None:
        """Store what has changed. Stale if another writer has followed `old`, or the action has been played."""
        id, stored = old.summary.id, old.game.loop.act.number
        row = {"game": id, "follows": old.version, **_standing(new)}
        if whole or new.company is not old.company:
            row["company"] = encode(new.company)
        first, finished = stored, []
        if whole or new.game is not old.game or new.staffs != old.staffs:
            first = 0 if whole else _shared_acts(old.game, new.game)
            record = new.game.record(first)
            row |= _position(new, record)
            finished = _act_rows(id, record, first)
        if not (whole or old.computer_to_play or new.computer_to_play):
            del row["computer_to_play"]  # or its index would be written too
        with self.transaction(writes=True) as connection:
            if whole:
                postgres.lock(connection)
            if not run(connection, FOLLOW, row):
                raise Stale
            if new.computer_to_play and not old.computer_to_play:
                connection.execute(update(games).where(games.c.id == id).values(self.claims.columns()))
            played = {"game": id, "id": action, "version": new.version}
            if action and not run(connection, insert_new(connection, actions), played):
                raise Stale
            if whole:
                pack = _drop_opening(connection, id)
                _add_opening(connection, new, record)
                _drop_if_unused(connection, pack)
            if first < stored:
                connection.execute(delete(acts).where(acts.c.game == id, acts.c.number >= first))
            if finished:
                run(connection, ADD_ACTS, *finished)
            if new.chat is not old.chat:
                connection.execute(update(chats).where(chats.c.game == id).values(messages=encode(new.chat)))
            if new.version // PRUNE_EVERY != old.version // PRUNE_EVERY:
                _prune_actions(connection, id)
            _call(connection, old, new)
            postgres.announce(connection, f"{self.claims.name} {id}")

    def load(self, id: str) -> Match:
        parts = select(games, openings, chats.c.messages, packs.c.files).select_from(
            games.outerjoin(openings).outerjoin(packs).outerjoin(chats, chats.c.game == games.c.id)
        )
        with self.transaction() as connection:
            row = connection.execute(parts.where(games.c.id == id)).first()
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
            company, chat = msgspec.json.decode(row.company, type=Company), msgspec.json.decode(row.messages, type=Chat)
            match = Match(Game.resume(record), summary, row.version, record.header.staffs, company, chat)
        except Exception as error:
            log.error("The stored game %s cannot be opened: %s", id, error)
            newer = (row.format or 0) > FORMAT
            cause = "it needs a newer Wartable" if newer else "it is damaged or its game is not installed"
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

    def remove(self, id: str, version: int | None = None) -> None:
        """With a version, Stale unless that is the stored one."""
        with self.transaction(writes=True) as connection:
            postgres.lock(connection)
            stored = connection.scalar(VERSION.with_for_update(), {"game": id})
            if stored is None:
                raise Missing(NO_SUCH_GAME)
            if version not in (None, stored):
                raise Stale
            pack = _drop_opening(connection, id)
            connection.execute(delete(games).where(games.c.id == id))
            _drop_if_unused(connection, pack)
            postgres.announce(connection, f"{self.claims.name} {id}")


def is_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{16}", text))


def _summary(updated: str, id: str, stored: bytes) -> Summary:
    try:
        return msgspec.json.decode(stored, type=Summary)
    except (ValueError, TypeError):
        return Summary(id, "", "Unreadable game", "", "", {}, 0, "Damaged", None, None, updated)


def _shared_acts(old: Game, new: Game) -> int:
    """How many of the stored acts stand. A take-back may have gone back and then played past where it was."""
    ours, theirs = old.loop.act.previous, new.loop.act.previous
    while ours and theirs and ours is not theirs:
        if ours.number >= theirs.number:
            ours = ours.previous
        else:
            theirs = theirs.previous
    return ours.number + 1 if ours and theirs else 0


def _standing(match: Match) -> dict[str, Any]:
    return {
        "version": match.version,
        "updated": match.summary.updated,
        "computer_to_play": match.computer_to_play,
        "summary": encode(match.summary),
    }


def _position(match: Match, record: Record) -> dict[str, Any]:
    return {
        "header": encode(replace(record.header, staffs=dict(match.staffs))),
        "finished_acts": match.game.loop.act.number,
        "open_act": encode(record.open_act),
    }


def _act_rows(id: str, record: Record, first: int) -> list[dict[str, Any]]:
    return [{"game": id, "number": number, "act": encode(act)} for number, act in enumerate(record.acts, first)]


def _add_opening(connection: Connection, match: Match, record: Record) -> None:
    """What play never changes. The pack is stored if no other game has brought it."""
    digest = match.game.loop.setup.carried.digest
    if not connection.scalar(select(packs.c.digest).where(packs.c.digest == digest)):
        connection.execute(insert(packs).values(digest=digest, files=encode(record.pack)))
    opening = {"format": FORMAT, "pack": digest, "scenario": encode(record.scenario), "start": encode(record.start)}
    connection.execute(insert(openings).values(game=match.summary.id, **opening))


def _drop_opening(connection: Connection, id: str) -> str | None:
    """Gives the digest of its pack."""
    pack: str | None = connection.scalar(select(openings.c.pack).where(openings.c.game == id))
    connection.execute(delete(openings).where(openings.c.game == id))
    return pack


def _drop_if_unused(connection: Connection, pack: str | None) -> None:
    connection.execute(delete(packs).where(packs.c.digest == pack, ~exists().where(openings.c.pack == pack)))


def _prune_actions(connection: Connection, id: str) -> None:
    newest = select(actions.c.version).where(actions.c.game == id).order_by(actions.c.version.desc())
    if (last := connection.scalar(newest.offset(KEPT_ACTIONS).limit(1))) is not None:
        connection.execute(delete(actions).where(actions.c.game == id, actions.c.version <= last))


def _count_creation(connection: Connection, id: str, client: str, most: int) -> None:
    digest, now = hashlib.sha256(client.encode(errors="replace")).hexdigest(), time.time()
    connection.execute(delete(creations).where(creations.c.created < now - DAY))
    newest = select(creations.c.created).where(creations.c.client == digest).order_by(creations.c.created.desc())
    if (oldest := connection.scalar(newest.offset(most - 1).limit(1))) is not None:
        raise TooMany(f"That is too many games: the limit is {most} a day from one address", oldest + DAY - now)
    connection.execute(insert_new(connection, creations).values(game=id, client=digest, created=now))


def _call(connection: Connection, old: Match, new: Match) -> None:
    """Withdraws the notices that a handover or the end has overtaken, and queues its own."""
    void, called = notices(old.company, new.company, ended=new.game.over and not old.game.over)
    if void:
        connection.execute(delete(outbox).where(outbox.c.game == new.summary.id, outbox.c.side.in_(void)))
    for side in called:
        address, now = new.company.seat(side).address, time.time()
        row = {"game": new.summary.id, "side": side, "address": address, "created": now, "due": now, "attempts": 0}
        connection.execute(insert(outbox).values(id=secrets.token_hex(16), **row))
