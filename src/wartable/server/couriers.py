"""The words of a notice, and its two ways out: the operator's mail server, and a webhook. Sending blocks."""

import http.client
import re
import smtplib
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.json import encode

from wartable.server.messages import Summary
from wartable.server.settings import Smtp

STEP_SECONDS = 10.0  # for a connection or one reply
SEND_SECONDS = 20.0  # for everything after the connection


class Undelivered(Exception):
    """Its text is fit for the log: it quotes no address and no reply."""

    def __init__(self, cause: str, for_good: bool = False) -> None:
        super().__init__(cause)
        self.for_good = for_good


class Call(Struct):
    """A webhook's body. Chat services show `text` or `content` as markup, so these leave the game's name out."""

    id: str
    game: str
    name: str
    title: str
    side: str
    turn: int
    over: bool
    url: str
    text: str
    content: str


def call(id: str, summary: Summary, side: str, public_url: str) -> Call:
    url = f"{public_url}/#/game/{summary.id}"
    over = summary.result is not None
    text = f"{summary.title} {_news(side, over)}: {url}"
    return Call(id, summary.id, summary.name, summary.title, side, summary.turn, over, url, text, text)


def _news(side: str, over: bool) -> str:
    return f"is over. You played {side}" if over else f"is waiting for you, as {side}"


def call_letter(call: Call) -> tuple[str, str]:
    name = " ".join("".join(c if c.isprintable() else " " for c in call.name).split())
    game = f'"{name}" ({call.title})' if name else call.title
    when = f", in turn {call.turn}" if call.turn and not call.over else ""
    subject = f"{'Game over' if call.over else 'Your move'}: {game}"
    body = (
        f"{game} {_news(call.side, call.over)}{when}.\n\n{call.url}\n\n"
        "Open this in the browser that you play in, or use your own link to the game.\n"
        "To stop these notices, remove your address in the game.\n"
    )
    return re.sub(r"=(?=\?)", "= ", subject), body  # =? would begin an encoded word


def code_letter(code: str, public_url: str) -> tuple[str, str]:
    """It may reach a stranger, so no player has written any of it."""
    body = (
        f"Somebody playing at {public_url} has asked for turn notices to this address.\n\n"
        f"If it was you, enter this code in the game: {code}\n\n"
        "If not, do nothing. No notice is sent without the code.\n"
    )
    return "Your Wartable code", body


def mail(smtp: Smtp, to: str, id: str, subject: str, body: str) -> None:
    domain = smtp.sender.partition("@")[2]
    letter = EmailMessage(SMTP.clone(cte_type="7bit"))
    letter["From"], letter["To"] = Address("Wartable", addr_spec=smtp.sender), to
    letter["Subject"], letter["Date"], letter["Message-ID"] = subject, formatdate(usegmt=True), f"<{id}@{domain}>"
    letter["Auto-Submitted"] = "auto-generated"
    letter.set_content(body)
    try:
        with closing(_mail_server(smtp, domain)) as server, _cut_off(server.sock):
            if smtp.security == "starttls":
                server.starttls(context=ssl.create_default_context())
            if smtp.user:
                server.login(smtp.user, smtp.password)
            server.send_message(letter, smtp.sender, [to])
            with suppress(OSError):  # it has been accepted
                server.quit()
    except smtplib.SMTPRecipientsRefused as error:
        status = error.recipients[to][0]
        raise Undelivered(f"the mail server refused the address ({status})", for_good=status >= 500) from None
    except smtplib.SMTPAuthenticationError as error:
        raise Undelivered(f"the mail server refused the login ({error.smtp_code})") from None
    except smtplib.SMTPResponseException as error:
        raise Undelivered(f"the mail server answered {error.smtp_code}") from None
    except OSError as error:
        raise Undelivered(f"the mail server cannot be used: {error}") from None


def _mail_server(smtp: Smtp, domain: str) -> smtplib.SMTP:
    if smtp.security == "tls":
        return smtplib.SMTP_SSL(
            smtp.host, smtp.port, domain, timeout=STEP_SECONDS, context=ssl.create_default_context()
        )
    return smtplib.SMTP(smtp.host, smtp.port, domain, STEP_SECONDS)


def hook(url: str, call: Call) -> None:
    """Straight to the host: `http.client` follows no redirect and uses no proxy. The reply's body is not read."""
    parts = urlsplit(url)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
    headers = {"Content-Type": "application/json", "User-Agent": "Wartable", "Idempotency-Key": call.id}
    try:
        with closing(kind(parts.netloc, timeout=STEP_SECONDS)) as connection:
            connection.connect()
            with _cut_off(connection.sock):
                connection.request("POST", target, encode(call), headers)
                with connection.getresponse() as reply:
                    status = reply.status
    except http.client.HTTPException:
        raise Undelivered(f"{parts.netloc} gave no HTTP reply") from None
    except OSError as error:
        raise Undelivered(f"{parts.netloc} cannot be reached: {error}") from None
    if not 200 <= status < 300:
        raise Undelivered(f"{parts.netloc} answered {status}", for_good=status < 500 and status not in (408, 429))


@contextmanager
def _cut_off(connection: socket.socket | None) -> Iterator[None]:
    """A peer that drips its reply would pass every timeout on a single read."""
    assert connection
    with socket.fromfd(connection.fileno(), connection.family, connection.type) as twin:  # it outlives STARTTLS

        def cut() -> None:
            with suppress(OSError):
                twin.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(SEND_SECONDS, cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
