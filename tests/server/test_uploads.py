"""Hostile saves, packs and army lists. Every file that they name is the test's own."""

import asyncio
import gzip
import json
import pickle
import sys
from pathlib import Path

import pytest

import wartable
from tests.server.harness import skirmish
from wartable.engine import saves
from wartable.errors import BadFile
from wartable.games.ww3.events.preparation import Placed
from wartable.packs.files import parse_toml
from wartable.server import quarantine
from wartable.server.settings import Settings

PRIVATE = "for the operator's eyes"


def document(game):
    return json.loads(gzip.decompress(saves.encode(game.record())))


def upload(server, body):
    return server.http.post("/api/games/import", content=body if isinstance(body, bytes) else json.dumps(body))


@pytest.fixture
def private(tmp_path):
    """A file that must be neither opened nor run, and beside which nothing may be written."""
    (folder := tmp_path / "private").mkdir()
    (file := folder / "notes.toml").write_text(PRIVATE)
    touched, watching = [], [True]
    sys.addaudithook(
        lambda event, args: watching and event == "open" and str(folder) in str(args[0]) and touched.append(args)
    )
    yield file
    watching.clear()
    assert (touched, list(folder.iterdir())) == ([], [file])


class Payload:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_no_name_in_a_save_is_opened_and_nothing_in_one_is_run(server, private):
    save, made = document(skirmish()), private.with_name("made")
    code = f"__import__('pathlib').Path({str(made)!r}).touch()"
    for hostile in [
        pickle.dumps(Payload(made)),
        gzip.compress(pickle.dumps(Payload(made))),
        *(save | {"header": save["header"] | {"game": game}} for game in (str(private), "os:system", code)),
        save | {"header": save["header"] | {"players": {"India": code}}},
        save | {"scenario": str(private)},
        save | {"pack": str(private.parent)},
        *(save | {"pack": save["pack"] | {name: str(private)}} for name in ("pack.toml", "counters.csv")),
        save | {"open_act": save["open_act"] | {"change": {"__class__": code}}},
        save | {"open_act": save["open_act"] | {"events": [{"type": code}]}},
    ]:
        reply = upload(server, hostile)
        assert (reply.status_code, PRIVATE in reply.text) == (422, False), reply.text
    assert server.call("GET", "/games") == []
    named = save | {"header": save["header"] | {"scenario": str(private)}, "pack": save["pack"] | {str(made): code}}
    assert PRIVATE not in str(server.export(upload(server, named).json()["id"]))


def test_no_name_in_a_request_is_opened(server, private):
    seats, path = {"India": "human", "Pakistan": "human"}, str(private)
    for method, route, options, status in [
        ("POST", "/games", {"json": {"game": "showdown", "seats": seats, "scenario": path}}, 422),
        ("POST", "/games", {"json": {"game": "showdown", "seats": seats, "pack": str(private.parent)}}, 400),
        ("POST", "/catalog/ww3/armies/import", {"params": {"name": path}, "content": path}, 422),
        ("POST", "/catalog/ww3/armies/import", {"content": pickle.dumps(Payload(private.with_name("made")))}, 422),
        ("GET", "/catalog/ww3/armies", {"params": {"played": path}}, 404),
        ("GET", f"/catalog/ipw/pictures/{'..%2F' * 20}{path}", {}, 404),
    ]:
        reply = server.http.request(method, f"/api{route}", **options)
        assert (reply.status_code, PRIVATE in reply.text) == (status, False), route


def test_a_saves_words_are_no_template():
    kit, words = wartable.new_game("ww3", seed=1).rules.kit, "{0.__class__} {0:99}"
    assert words in Placed("rule", "Blue", ("A1",), words).line(kit).text


def test_the_army_builder_opens_no_game_without_its_token(launch):
    server = launch(settings=Settings(hosted=True))
    seats = dict.fromkeys(wartable.new_game("ww3", seed=1).title.sides, "human")
    game = server.call("POST", "/games", json={"game": "ww3", "seats": seats})
    route = f"/api/catalog/ww3/armies?played={game['id']}"
    assert server.http.get(route).status_code == 401
    assert server.http.get(route, headers={"Authorization": f"Bearer {game['links']['seat']}"}).status_code == 200


def test_a_save_that_unpacks_too_far_or_nests_too_deep_is_refused(server):
    for body, reason in [
        (gzip.compress(bytes(2**26 + 1), 1), "unpacked, the limit is 64 MiB"),
        (gzip.compress(b'{"wartable":1,"start":' + b"[" * 32 + b"]" * 32 + b"}"), "the limit is 32 levels"),
    ]:
        reply = upload(server, body)
        assert (reply.status_code, reason in reply.json()["reason"]) == (422, True)


@pytest.mark.parametrize("text", ["a." * 40 + "a = 1", "[[" + '\'a\' . "b\\"".' * 20 + "a]]", "a = " + "[" * 9999])
def test_toml_that_nests_too_deep_is_refused(text):
    with pytest.raises(BadFile, match=r"x\.toml is nested too deeply"):
        parse_toml("x.toml", f"b = 1\n{text}", dict)


def test_a_hosted_server_tries_a_save_in_another_process(launch):
    server, save = launch(settings=Settings(hosted=True)), document(skirmish())
    assert upload(server, save).status_code == 201
    assert upload(server, save | {"pack": {}}).json()["reason"].startswith("This save's own copy of its components")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_save_that_eats_memory_is_refused(launch):
    bomb = gzip.compress(b'{"wartable":1,"acts":[' + b'{"":0},' * 3_500_000 + b"0]}", 1)
    reply = upload(launch(settings=Settings(hosted=True)), bomb)
    assert (reply.status_code, "512 MiB of memory" in reply.json()["reason"]) == (422, True)


def test_a_save_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(quarantine, "SECONDS", 0.001)
    with pytest.raises(BadFile, match=r"limits: 0\.001 seconds"):
        asyncio.run(quarantine.vet(saves.encode(skirmish().record())))
