import socket
import threading
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.server.mocks import PASSWORD, USER, HookHost, MailServer, certified
from wartable.server import couriers
from wartable.server.couriers import Call, Undelivered

TO = "ann@players.test"


def call(name="Friday"):
    return Call("n1", "g1", name, "Showdown", "India", 2, False, "https://games.test/#/game/g1", "", "")


def mail(smtp, name="Friday"):
    couriers.mail(smtp, TO, "n1", *couriers.call_letter(call(name)))


@pytest.fixture
def tls(tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return certified(tmp_path / "authority.pem")


@pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
@pytest.mark.parametrize("security", ["starttls", "tls"])
def test_mail_goes_with_a_login_and_only_to_a_certified_server(security, tls, tmp_path):
    with MailServer(security, tls) as server:
        mail(server.settings)
        assert server.logins == [(USER, PASSWORD)]
        with pytest.raises(Undelivered, match=r"^the mail server refused the login \(535\)$"):
            mail(replace(server.settings, password="wrong"))
        server.logins.clear()
        certified(tmp_path / "authority.pem")
        with pytest.raises(Undelivered, match="certificate verify failed"):
            mail(server.settings)
    assert (len(server.letters), server.logins) == (1, [])


def test_mail_never_falls_back_to_plain_text():
    with MailServer() as server, pytest.raises(Undelivered, match="STARTTLS"):
        mail(replace(server.settings, security="starttls", user=USER, password=PASSWORD))
    assert (server.letters, server.logins) == ([], [])


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("x\r\nBcc: bob@players.test\r\n\r\n.\r\n", "x Bcc: bob@players.test ."),
        ("=?utf-8?q?x=0D=0ABcc:_bob@players.test?=", "= ?utf-8?q?x=0D=0ABcc:_bob@players.test?="),
        ("<b>Бой</b>\u2028\u202e" + "戦" * 60, "<b>Бой</b> " + "戦" * 60),
    ],
)
def test_a_games_name_is_only_text_in_a_letter(name, shown):
    with MailServer() as server:
        mail(server.settings, name)
    [(recipients, letter)] = server.letters
    assert (recipients, letter["Bcc"], letter.get_content_type()) == ([TO], None, "text/plain")
    assert (letter["Subject"], letter["Message-ID"]) == (f'Your move: "{shown}" (Showdown)', "<n1@games.test>")
    assert "https://games.test/#/game/g1" in letter.get_content().splitlines()


@pytest.mark.parametrize(("reply", "for_good"), [(f"550 No {TO}", True), (f"451 Later, {TO}", False)])
def test_a_refused_address_is_not_quoted(reply, for_good):
    with MailServer() as server, pytest.raises(Undelivered) as failure:
        server.replies.append(reply)
        mail(server.settings)
    assert str(failure.value) == f"the mail server refused the address ({reply[:3]})"
    assert failure.value.for_good == for_good


def test_a_webhook_over_tls_needs_a_certified_host(tls, tmp_path):
    with HookHost(tls) as host:
        couriers.hook(f"{host.origin}/a?b=c#d", call('"\n<i>'))
        certified(tmp_path / "authority.pem")
        with pytest.raises(Undelivered, match="certificate verify failed"):
            couriers.hook(host.origin, call())
    assert [(it["path"], it["key"], it["name"]) for it in host.calls] == [("/a?b=c", "n1", '"\n<i>')]


@pytest.mark.parametrize(("status", "for_good"), [(302, True), (307, True), (404, True), (429, False), (503, False)])
def test_a_webhook_follows_no_redirect_and_no_proxy(status, for_good, monkeypatch):
    with HookHost() as host, HookHost() as other, pytest.raises(Undelivered, match=f"answered {status}$") as failure:
        monkeypatch.setenv("http_proxy", other.origin)
        monkeypatch.setenv("no_proxy", "")
        host.statuses, host.location = [status], other.origin
        couriers.hook(host.origin, call())
    assert (len(host.calls), other.calls, failure.value.for_good) == (1, [], for_good)


def test_a_host_that_drips_its_reply_is_cut_off(monkeypatch):
    monkeypatch.setattr(couriers, "SEND_SECONDS", 0.1)
    done = threading.Event()

    def drip():
        with listener.accept()[0] as connection, suppress(OSError):
            while not done.wait(0.01):
                connection.sendall(b"H")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        with pytest.raises(Undelivered):
            couriers.hook(f"http://127.0.0.1:{listener.getsockname()[1]}/", call())
        done.set()
