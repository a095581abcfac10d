import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import wartable
from tests.server.harness import frame
from wartable.server import serving


def test_a_foreign_host_or_origin_is_refused(server):
    id, own = server.start(), f"127.0.0.1:{server.port}"
    hosts = ["other.test", f"localhost.other.test:{server.port}", f"{own}@other.test"]
    origins = ["http://other.test", "null", "http://127.0.0.1", f"http://{own}.other.test", f"https://{own}"]
    for headers in [*({"Host": host} for host in hosts), *({"Origin": origin} for origin in origins)]:
        for method, path in [("GET", "/"), ("GET", "/api/games"), ("DELETE", f"/api/games/{id}"), ("GET", "/nothing")]:
            reply = server.http.request(method, path, headers=headers)
            assert reply.status_code == 403, headers
            assert reply.json()["reason"].startswith("This server answers only")
    for host in (own, f"localhost:{server.port}"):
        assert len(server.call("GET", "/games", headers={"Host": host, "Origin": f"http://{host}"})) == 1


def test_a_socket_from_a_foreign_host_or_origin_is_refused(server):
    id = server.start()
    with pytest.raises(InvalidStatus, match="403"), server.live(id, origin="http://other.test"):
        pass
    with (
        socket.create_connection(("127.0.0.1", server.port)) as own,
        pytest.raises(InvalidStatus, match="403"),
        connect(f"ws://other.test/api/games/{id}/live", sock=own, proxy=None),
    ):
        pass
    with server.live(id, origin=f"http://127.0.0.1:{server.port}") as live:
        assert frame(live)["summary"]["id"] == id


def test_the_client_is_served_under_a_strict_policy(launch, tmp_path):
    (tmp_path / "client/assets").mkdir(parents=True)
    (tmp_path / "client/index.html").write_text("<p>lobby")
    (tmp_path / "client/assets/app.js").write_text("void 0")
    (tmp_path / "private.txt").write_text("private")
    server = launch(client=tmp_path / "client")
    front, script, missing = (server.http.get(path) for path in ("/", "/assets/app.js", "/assets/gone.js"))
    assert (front.text, front.headers["cache-control"]) == ("<p>lobby", "no-store")
    assert "javascript" in script.headers["content-type"]
    assert "immutable" in script.headers["cache-control"]
    assert (missing.status_code, missing.headers["cache-control"]) == (404, "no-store")
    for reply in (front, script, missing):
        policy = reply.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert reply.headers["x-content-type-options"] == "nosniff"
    for path in ("..%2F..%2Fprivate.txt", "%00", "", "x" * 5000):
        assert server.http.get(f"/assets/{path}").status_code == 404, path[:30]


def test_without_a_built_client_the_front_page_says_how_to_build_it(launch, tmp_path):
    assert "make play" in launch(client=tmp_path / "nothing").http.get("/").text


def test_every_error_is_a_refusal(server):
    id = server.start()
    for method, path, status in [
        ("GET", "/api/nothing", 404),
        ("PUT", "/api/games", 405),
        ("GET", "/api/catalog/chess/rules", 404),
        ("GET", "/api/games/%00'", 404),
        ("GET", f"/api/games/{id}?since=-1", 400),
        ("GET", f"/api/games/{id}?discreet=perhaps", 400),
        ("GET", f"/api/games/{id}/replay?seat=China", 422),
    ]:
        reply = server.http.request(method, path)
        assert (reply.status_code, set(reply.json())) == (status, {"reason", "rule", "hex", "stale"}), path


def test_a_body_with_no_stated_length_has_the_same_limit(server):
    assert server.http.post("/api/games/mine", content=iter([b" " * 40_000] * 2)).status_code == 413


def test_a_busy_port_is_an_error_only_if_it_was_asked_for(monkeypatch):
    with serving.listen(0) as busy:
        host, port = busy.getsockname()
        assert host == "127.0.0.1"
        with pytest.raises(wartable.WartableError, match=f"port {port}: it is in use"):
            serving.listen(port)
        monkeypatch.setattr(serving, "DEFAULT_PORT", port)
        with serving.listen(None) as other:
            assert other.getsockname()[1] != port
