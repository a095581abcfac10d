"""The notices that wait to be sent, and the codes that confirm mail addresses. Every method blocks."""

import hashlib
import hmac
import secrets
from collections.abc import Set
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, func, select, update

from wartable.server.layout import games, insert_new, mailboxes, outbox
from wartable.server.limits import DAY, MINUTE, TooMany
from wartable.server.messages import Summary
from wartable.server.settings import Notices
from wartable.server.store import Store

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
CODE_LENGTH = 10
CODE_PAUSES = (10 * MINUTE, DAY, 30 * DAY)  # after the first, second and any later code that nobody has entered
CODES_IN_A_DAY = 100  # addresses that have been sent a code and have not answered


class Notice(NamedTuple):
    id: str
    game: str
    side: str
    address: str
    created: float
    due: float
    attempts: int


class Outbox:
    """A notice is written with the move that hands the game over, and deleted by the move that answers it."""

    def __init__(self, store: Store, settings: Notices) -> None:
        self._store, self._settings = store, settings

    def ready(self, now: float, tabs: Set[tuple[str, str]]) -> list[Notice]:
        """Oldest first. One whose seat is in `tabs` is put off instead, for every process and only once."""
        query = select(*(outbox.c[name] for name in Notice._fields)).where(outbox.c.due <= now).order_by(outbox.c.due)
        with self._store.transaction() as connection:
            notices = [Notice(*row) for row in connection.execute(query)]
        patience = self._settings.open_tab_seconds
        watched = {it.id for it in notices if (it.game, it.side) in tabs and it.created + patience > now}
        if watched:
            with self._store.transaction(writes=True) as connection:
                untried = update(outbox).where(outbox.c.id.in_(watched), outbox.c.attempts == 0)
                connection.execute(untried.values(due=outbox.c.created + patience))
        ripe = now - self._settings.delay_seconds
        return [it for it in notices if it.attempts or (it.id not in watched and it.created <= ripe)]

    def claim(self, notice: Notice, until: float) -> Summary | None:
        """Count an attempt, and keep others off. None if another process was first, or the player has moved."""
        unchanged = (outbox.c.id == notice.id, outbox.c.attempts == notice.attempts, outbox.c.due == notice.due)
        with self._store.transaction(writes=True) as connection:
            claiming = update(outbox).where(*unchanged).values(due=until, attempts=notice.attempts + 1)
            if not connection.execute(claiming).rowcount:
                return None
            stored = connection.scalar(select(games.c.summary).where(games.c.id == notice.game))
        try:
            return msgspec.json.decode(stored or b"", type=Summary)
        except ValueError:  # a damaged game waits for nobody
            self.settle(notice)
            return None

    def settle(self, notice: Notice, again: float | None = None) -> None:
        """It is done with, or else due `again`."""
        statement = delete(outbox) if again is None else update(outbox).values(due=again)
        with self._store.transaction(writes=True) as connection:
            connection.execute(statement.where(outbox.c.id == notice.id))

    def code_for(self, mailbox: str, now: float) -> str:
        """The address's code, which never changes, counted as mailed. TooMany if it may not be mailed now."""
        digest, fresh = _digest(mailbox), secrets.token_urlsafe(12)
        with self._store.transaction(writes=True) as connection:
            unanswered = select(func.count()).where(mailboxes.c.times > 0, mailboxes.c.mailed > now - DAY)
            if connection.execute(unanswered).scalar_one() >= CODES_IN_A_DAY:
                raise TooMany("This server has mailed as many codes as it may for now", DAY)
            connection.execute(insert_new(connection, mailboxes).values(digest=digest, code=fresh, mailed=0, times=0))
            row = connection.execute(select(mailboxes).where(mailboxes.c.digest == digest).with_for_update()).one()
            wait = row.mailed + CODE_PAUSES[min(max(row.times, 1), len(CODE_PAUSES)) - 1] - now
            if wait > 0:
                raise TooMany("That address has already been sent its code: enter that, or wait for another", wait)
            mailed = update(mailboxes).where(mailboxes.c.digest == digest)
            connection.execute(mailed.values(mailed=now, times=row.times + 1))
        return _code(row.code, mailbox)

    def not_mailed(self, mailbox: str) -> None:
        with self._store.transaction(writes=True) as connection:
            counted = update(mailboxes).where(mailboxes.c.digest == _digest(mailbox), mailboxes.c.times > 0)
            connection.execute(counted.values(mailed=0, times=mailboxes.c.times - 1))

    def confirm(self, mailbox: str, code: str) -> bool:
        typed, this = "".join(code.upper().split()), mailboxes.c.digest == _digest(mailbox)
        with self._store.transaction(writes=True) as connection:
            key = connection.scalar(select(mailboxes.c.code).where(this))
            if not key or not hmac.compare_digest(_code(key, mailbox).encode(), typed.encode(errors="replace")):
                return False
            connection.execute(update(mailboxes).where(this).values(times=0))
        return True


def _code(key: str, mailbox: str) -> str:
    drawn = hmac.digest(key.encode(), mailbox.lower().encode(), "sha256")[:CODE_LENGTH]
    return "".join(CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in drawn)


def _digest(mailbox: str) -> str:
    """Spellings that usually reach one mailbox share a count."""
    name, _, domain = mailbox.lower().partition("@")
    return hashlib.sha256(f"{name.partition('+')[0]}@{domain}".encode()).hexdigest()
