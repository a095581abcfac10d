"""A hosted server's guards. The addresses here are only ever the text of a header."""

import json
import select
import socket
from contextlib import suppress
from ipaddress import ip_network

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.server.harness import PATIENCE, frame, until
from tests.server.people import Person, create
from wartable.packs.nesting import MAX_DEPTH, too_deep
from wartable.server import guard, limits
from wartable.server.limits import Ration, TooMany
from wartable.server.refusals import StoreFault
from wartable.server.settings import Limits, Settings

GAME = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}
PROXY = (ip_network("127.0.0.1"),)


@pytest.fixture
def host(launch):
    def hosted(public_url="", proxies=PROXY, **most):
        return launch(settings=Settings(True, public_url, trusted_proxies=proxies, limits=Limits(**most)))

    return hosted


def by(client):
    return {"X-Forwarded-For": client}


def page(server, game, client="192.0.2.1", **options):
    url = f"ws://127.0.0.1:{server.port}/api/games/{game['id']}/live"
    return connect(url, proxy=None, max_size=None, additional_headers=by(client), **options)


def closing(live):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            live.recv(PATIENCE)
    return closed.value.rcvd.code, closed.value.rcvd.reason


def test_a_ration_refills_evenly_and_forgets_the_quietest(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CLIENTS", 2)
    now = [0]
    ration = Ration(6, 60, "Too many", lambda: now[0])
    ration.take("a", 100)
    now[0] = 4
    with pytest.raises(TooMany, match=r"^Too many\. Try again in 6 s$"):
        ration.take("a")
    now[0] = 10
    for client in "abc":
        ration.take(client)
    ration.take("a", 6)


def test_requests_are_limited_by_client(host):
    server = host(requests_per_minute=2)
    for same in [
        ["192.0.2.1", "::ffff:192.0.2.1", "192.0.2.77, 192.0.2.1"],
        ["2001:db8::1", "2001:db8::2", "2001:db8::3"],
    ]:
        replies = [server.http.get("/api/server", headers=by(client)) for client in same]
        assert [reply.status_code for reply in replies] == [200, 200, 429]
    assert "the limit is 2 a minute" in replies[-1].json()["reason"]
    assert 0 < int(replies[-1].headers["retry-after"]) <= 30
    assert server.http.post("/api/games/import/", content=b"x").status_code == 422
    assert server.http.get("/api/server").status_code == 429


@pytest.mark.parametrize(("proxies", "statuses"), [(PROXY, [200, 200]), ((ip_network("192.0.2.0/24"),), [200, 429])])
def test_only_a_trusted_proxy_names_the_client_and_the_scheme(host, proxies, statuses):
    server = host(proxies=proxies, requests_per_minute=1)
    replies = [
        server.http.get("/healthz", headers=by(f"198.51.100.{n}") | {"X-Forwarded-Proto": "https"}) for n in (1, 2)
    ]
    assert [reply.status_code for reply in replies] == statuses
    assert ("strict-transport-security" in replies[0].headers) == (proxies == PROXY)


def test_a_socket_that_says_too_much_is_closed(host):
    server = host(requests_per_minute=5)
    game = server.call("POST", "/games", json=GAME)
    with page(server, game) as live:
        live.send(game["links"]["seat"])
        frame(live)
        with suppress(ConnectionClosed):
            for _ in range(10):
                live.send("more")
        code, reason = closing(live)
    assert (code, "the limit is 5 a minute" in reason) == (4429, True)
    with page(server, game, "192.0.2.2") as live:
        live.send("x" * 1025)
        assert closing(live)[0] == 1009


def test_open_sockets_are_limited_by_client_and_in_all(host):
    server = host(sockets_per_client=1, sockets=2)
    game = server.call("POST", "/games", json=GAME)

    def admitted():
        with page(server, game) as live:
            try:
                live.send(game["links"]["seat"])
                return frame(live)
            except ConnectionClosed:
                return None

    with page(server, game), page(server, game) as second, page(server, game, "192.0.2.2"):
        assert closing(second) == (4429, "Too many open pages: the limit is 1 from one address. Try again in 10 s")
        with page(server, game, "192.0.2.3") as third:
            assert closing(third) == (4429, "The server is full: its limit is 2 open pages. Try again in 10 s")
    until(admitted)


def test_a_clients_games_are_counted_across_servers(host):
    first, second = host(games_per_day=2), host(games_per_day=2)
    asked = [(first, GAME | {"game": "chess"}), (first, GAME), (second, GAME), (first, GAME)]
    replies = [server.http.post("/api/games", json=wanted, headers=by("192.0.2.1")) for server, wanted in asked]
    assert [reply.status_code for reply in replies] == [422, 201, 201, 429]
    assert "the limit is 2 a day" in replies[-1].json()["reason"]
    assert 80_000 < int(replies[-1].headers["retry-after"]) <= 86_400
    assert first.http.post("/api/games", json=GAME, headers=by("192.0.2.2")).status_code == 201


def test_a_local_server_has_no_limit_on_requests(launch):
    server = launch(settings=Settings(limits=Limits(1, 1, 1, 1)))
    assert server.start() != server.start()


def test_a_body_that_is_large_deep_or_slow_is_refused(host, monkeypatch):
    server = host()
    for body, status, reason in [
        (b" " * (2**16 + 1), 413, "64 KiB"),
        (iter([b"[" * 20, b"[" * 13 + b"]" * 33]), 400, "the limit is 32 levels"),
        (b'{"game":' * 5000, 400, "the limit is 32 levels"),
    ]:
        reply = server.http.post("/api/games/mine", content=body)
        assert (reply.status_code, reason in reply.json()["reason"]) == (status, True)
    assert server.call("POST", "/games", json=GAME | {"name": '"' + "[" * 70})["name"] == '"' + "[" * 70
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.05)
    for length, status in [(9, b"408"), (2**23 + 1, b"413")]:
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as own:
            own.sendall(b"POST /api/games/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n" % length)
            assert own.recv(12) == b"HTTP/1.1 " + status


@pytest.mark.parametrize("before", [b"", b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n0\r\n"], ids=["head", "trailer"])
def test_headers_that_never_end_are_refused(host, before):
    server = host()
    assert server.http.get("/healthz", headers={"Cookie": "x" * 60_000}).is_success
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as own:
        own.sendall(b"POST /api/games HTTP/1.1\r\nHost: localhost\r\n" + before + b"Cookie: ")
        for _ in range(1000):
            if select.select([own], [], [], 0.01)[0]:
                break
            own.sendall(b"x" * 8192)
        assert own.recv(1000).endswith(b"The request's headers are too long: the limit is 64 KiB")


def test_long_texts_and_too_many_open_games_are_refused_with_the_limit(host, monkeypatch):
    server = host()
    first, second = (Person(server, create(server)["seat"]) for _ in range(2))
    monkeypatch.setattr(server.hall, "_max_tables", 1)
    with first.live() as live:
        frame(live)
        for reply, status, limit in [
            (first.attempt("answer", "x" * 30_001), 400, "30000"),
            (first.request("POST", "/report", json={"note": "x" * 2001}), 400, "2000"),
            (server.http.post("/api/games", json=GAME | {"name": "x" * 81}), 422, "80 characters"),
            (second.request("GET"), 503, "The server is full: 1 "),
        ]:
            assert (reply.status_code, limit in reply.json()["reason"]) == (status, True)
    until(lambda: second.request("GET").is_success)


@settings(max_examples=50, deadline=None)
@given(st.integers(MAX_DEPTH - 2, MAX_DEPTH + 2), st.lists(st.text('[]{}"\\x', max_size=6), min_size=1, max_size=3))
def test_nesting_is_counted_whatever_the_strings_hold(depth, texts):
    value = None
    for level in range(depth):
        value = [*texts, value, *texts] if level % 2 else {texts[0]: value}
    assert too_deep(json.dumps(value).encode()) == (depth > MAX_DEPTH)


@pytest.mark.parametrize(
    ("public_url", "sent_to", "own", "foreign"),
    [
        (
            "https://games.test",
            {"Host": "inner.test"},
            "https://games.test",
            ["http://games.test", "http://inner.test"],
        ),
        ("", {"Host": "games.test:81"}, "http://games.test:81", ["http://games.test"]),
        ("", {"Host": "games.test", "X-Forwarded-Proto": "https"}, "https://games.test", ["http://games.test"]),
    ],
)
def test_a_hosted_server_refuses_other_sites_pages(host, public_url, sent_to, own, foreign):
    server = host(public_url)
    game = server.call("POST", "/games", json=GAME, headers=sent_to | {"Origin": own})
    assert server.http.get("/healthz", headers=sent_to | {"Origin": "null", "Sec-Fetch-Site": "same-origin"}).is_success
    for origin in [*foreign, "null", f"{own}.other.test"]:
        reply = server.http.post("/api/games", json=GAME, headers=sent_to | {"Origin": origin})
        assert (reply.status_code, reply.headers["referrer-policy"]) == (403, "no-referrer"), origin
        with pytest.raises(InvalidStatus, match="403"), page(server, game, origin=origin):
            pass


def test_health_is_the_databases(host, monkeypatch):
    server = host()
    assert server.http.get("/healthz").json() == {"status": "ok"}

    def lost(*_, **__):
        raise StoreFault("db.internal is down")

    monkeypatch.setattr(server.store, "transaction", lost)
    reply = server.http.get("/healthz")
    assert (reply.status_code, reply.json()["reason"]) == (503, "The database does not answer")
