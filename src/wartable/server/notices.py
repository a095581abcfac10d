"""Turn notices: which addresses a seat may have, and sending what is in the outbox."""

import asyncio
import logging
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress

from wartable.server import couriers
from wartable.server.addresses import MAX_ADDRESS, is_mailbox, origin
from wartable.server.couriers import Undelivered
from wartable.server.limits import DAY, HOUR, MINUTE, Ration, client_of
from wartable.server.messages import Summary
from wartable.server.outbox import Notice, Outbox
from wartable.server.refusals import Refused, StoreFault
from wartable.server.settings import Settings
from wartable.server.store import Store

log = logging.getLogger("wartable")

POLL_SECONDS = 5.0
CLAIM_SECONDS = 5.0 * MINUTE  # far longer than a sending can take
RETRY_SECONDS = (MINUTE, 10 * MINUTE, HOUR, 6 * HOUR)
SENDERS = 4
CODES_PER_CLIENT = 10  # in a day


class Post:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._outbox = Outbox(store, settings.notices)
        self._settings = settings.notices
        self._public_url = settings.public_url
        self._tabs: Counter[tuple[str, str]] = Counter()
        self._codes = Ration(CODES_PER_CLIENT, DAY, f"Too many codes: the limit is {CODES_PER_CLIENT} a day")
        self._senders = ThreadPoolExecutor(SENDERS, "notices")  # a slow host must not hold up the moves' threads
        self._coders = ThreadPoolExecutor(SENDERS, "codes")  # nor somebody who is waiting for a code
        self._closing = False

    async def admit(self, address: str, code: str, client: str) -> str | None:
        """The address to keep for a seat, or None if it has been mailed a code, which must come with it next time."""
        address = address.strip()
        self._check(address)
        if not is_mailbox(address):
            return address
        if not code.strip():
            self._codes.take(client_of(client))
            await asyncio.get_running_loop().run_in_executor(self._coders, self._mail_code, address)
            return None
        if not await asyncio.to_thread(self._outbox.confirm, address, code):
            raise Refused("That is not the code that was mailed to this address")
        return address

    def _check(self, address: str) -> None:
        hosts = self._settings.webhook_hosts
        if not self._settings.kinds:
            raise Refused("This server sends no notices")
        if len(address) > MAX_ADDRESS:
            raise Refused(f"An address has at most {MAX_ADDRESS} characters")
        if is_mailbox(address):
            if not self._settings.smtp:
                raise Refused("This server sends no mail. Give a webhook's address")
        elif not origin(address):
            forms = {"mail": "one mail address, like you@example.org", "webhook": "a webhook's address, from https://"}
            raise Refused(f"That is not an address. Give {' or '.join(forms[kind] for kind in self._settings.kinds)}")
        elif not hosts:
            raise Refused("This server calls no webhooks. Give a mail address")
        elif origin(address) not in hosts:
            raise Refused(f"This server calls webhooks only on {', '.join(hosts)}")

    def _mail_code(self, mailbox: str) -> None:
        assert self._settings.smtp
        letter = couriers.code_letter(self._outbox.code_for(mailbox, time.time()), self._public_url)
        try:
            couriers.mail(self._settings.smtp, mailbox, secrets.token_hex(16), *letter)
        except Undelivered as failure:
            log.warning("A code was not mailed: %s", failure)
            self._outbox.not_mailed(mailbox)
            cause = "the mail server refuses that address" if failure.for_good else "the mail server is not working"
            raise Refused(f"The code could not be mailed: {cause}") from None

    @contextmanager
    def tab(self, game: str, side: str) -> Iterator[None]:
        """While a seat's page is open, its notice waits longer."""
        self._tabs[game, side] += 1
        try:
            yield
        finally:
            self._tabs[game, side] -= 1
            if not self._tabs[game, side]:
                del self._tabs[game, side]

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """A notice on its way out is seen to its end, or the next start would send it again."""
        rounds = asyncio.create_task(self._rounds())
        try:
            yield
        finally:
            self._closing = True
            rounds.cancel()
            await asyncio.wait([rounds])
            for pool in (self._senders, self._coders):
                await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    async def _rounds(self) -> None:
        """A host has one sender at a time, so one that is slow delays no other."""
        sending: dict[str | None, asyncio.Future[None]] = {}
        while self._settings.kinds:
            by_host: dict[str | None, list[Notice]] = {}
            sending = {host: batch for host, batch in sending.items() if not batch.done()}
            try:
                for notice in await asyncio.to_thread(self._outbox.ready, time.time(), set(self._tabs)):
                    by_host.setdefault(origin(notice.address), []).append(notice)
            except StoreFault:  # the store has logged it
                pass
            except Exception:
                log.exception("The outbox cannot be read")
            for host in by_host.keys() - sending.keys():
                sending[host] = asyncio.get_running_loop().run_in_executor(self._senders, self._send_all, by_host[host])
            await asyncio.sleep(min(POLL_SECONDS, max(self._settings.delay_seconds / 3, 0.25)))

    def _send_all(self, notices: list[Notice]) -> None:
        with suppress(StoreFault):
            for notice in notices:
                if not self._closing and (summary := self._outbox.claim(notice, time.time() + CLAIM_SECONDS)):
                    self._settle(notice, self._attempt(notice, summary))

    def _attempt(self, notice: Notice, summary: Summary) -> float | None:
        """When to try again, if at all."""
        if notice.attempts > len(RETRY_SECONDS):  # a process died on the last one
            return None
        try:
            self._send(notice, summary)
        except Exception as error:
            failure = error if isinstance(error, Undelivered) else Undelivered(type(error).__name__)
            last = failure.for_good or notice.attempts == len(RETRY_SECONDS)
            log.warning("A notice in game %s %s: %s", notice.game, "is given up" if last else "must wait", failure)
            return None if last else time.time() + RETRY_SECONDS[notice.attempts]
        return None

    def _send(self, notice: Notice, summary: Summary) -> None:
        try:
            self._check(notice.address)
        except Refused:
            raise Undelivered("its address is no longer allowed", for_good=True) from None
        call = couriers.call(notice.id, summary, notice.side, self._public_url)
        if is_mailbox(notice.address) and self._settings.smtp:
            couriers.mail(self._settings.smtp, notice.address, notice.id, *couriers.call_letter(call))
        else:
            couriers.hook(notice.address, call)

    def _settle(self, notice: Notice, again: float | None) -> None:
        """It outwaits a database that is down: forgetting that a notice went out would send it twice."""
        while True:
            try:
                return self._outbox.settle(notice, again)
            except StoreFault:
                if self._closing:
                    raise
                time.sleep(POLL_SECONDS)
