import gzip
import json
from urllib.parse import unquote

import pytest

import wartable
from tests.server.harness import SKIRMISH, choices, skirmish
from wartable.engine import audit, saves
from wartable.engine.game import Game
from wartable.server.schema import schema

SEATS = {"India": "human", "Pakistan": "human"}


def test_the_catalog_says_what_can_be_started_and_what_is_house_made(server):
    entry = next(entry for entry in server.call("GET", "/catalog") if entry["id"] == "showdown")
    assert [side["name"] for side in entry["sides"]] == ["India", "Pakistan"]
    assert entry["scenarios"][0]["id"] == "invasion"
    assert entry["players"] == ["human", "gentle", "staff", "general", "random"]
    assert any("house values" in sentence for sentence in entry["scenarios"][0]["house"])
    assert "17.0-a" in [rule["id"] for rule in server.call("GET", "/catalog/showdown/rules")["rules"]]


@pytest.mark.parametrize(("only", "read"), [("ww3", "ww3"), ("", "showdown"), ("chess", "showdown")])
def test_the_catalog_can_leave_the_other_games_scenarios_unread(server, only, read):
    unread = {"scenarios": [], "open_table": None}
    wanted = [entry if entry["id"] == read else entry | unread for entry in server.call("GET", "/catalog")]
    assert server.call("GET", f"/catalog?only={only}") == wanted


def test_the_board_names_a_picture_that_is_served(server):
    relief = server.call("GET", f"/games/{server.start()}/board")["sheets"][0]["relief"]
    reply = server.http.get(f"/api/catalog/showdown/pictures/{relief}")
    assert reply.headers["content-type"] == "image/webp"
    assert reply.content == (wartable.games()[0].folder / relief).read_bytes()


def test_nothing_but_the_packs_own_pictures_is_served(server, tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    climb = "..%2F" * 20 + str(tmp_path / "private.png").lstrip("/")
    for name in ["counters.csv", "..%2F__init__.py", climb, str(tmp_path / "private.png"), "map", "a%00.png"]:
        assert server.http.get(f"/api/catalog/showdown/pictures/{name}").status_code == 404, name


def test_games_are_listed_by_their_last_move_and_can_be_deleted(server):
    first, second = server.start(name="First"), server.start(name="Second")
    asked = server.asked(first)
    server.act(asked, choices(asked)[0])
    assert [game["name"] for game in server.call("GET", "/games")] == ["First", "Second"]
    server.call("DELETE", f"/games/{first}")
    assert [game["id"] for game in server.call("GET", "/games")] == [second]
    for reply in (server.http.get(f"/api/games/{first}"), server.http.delete(f"/api/games/{first}")):
        assert (reply.status_code, reply.json()["reason"]) == (404, "There is no such game. It may have been deleted")


def test_a_bad_new_game_is_refused_by_its_cause(server):
    for change, cause in [
        ({"game": "showdwn"}, "Did you mean 'showdown'?"),
        ({"scenario": str(SKIRMISH)}, "The scenario"),
        ({"seats": {"India": "human"}}, "India and Pakistan"),
        ({"seats": {**SEATS, "Pakistan": "admiral"}}, "Pakistan's player 'admiral'"),
        ({"name": "n" * 81}, "at most 80 characters"),
        ({"seed": 2**300}, "at most 256 bits"),
        ({"seed": "seven"}, "seed"),
        ({"pack": "elsewhere"}, "pack"),
        ({"name": "n" * 2**23}, "8 MiB"),
    ]:
        reply = server.http.post("/api/games", json={"game": "showdown", "seats": SEATS, **change})
        assert reply.status_code in (400, 413, 422)
        assert cause in reply.json()["reason"]
    for body, cause in [(b"", "no body"), (b"{", "truncated"), (b"[]", "object"), (b'{"game": "\xff"}', "")]:
        reply = server.http.post("/api/games", content=body)
        assert reply.status_code == 400, body
        assert cause in reply.json()["reason"]
    assert server.http.post("/api/games", content=b'{"seats":' + b"[" * 60_000).status_code == 400
    assert server.call("GET", "/games") == []


def test_a_name_stays_text(server):
    id = server.start(name="<b>'; DROP TABLE games;--\"\r\nX-Injected: 1 ../लाहौर")
    assert server.call("GET", "/games")[0]["name"] == "<b>'; DROP TABLE games;--\"  X-Injected: 1 ../लाहौर"
    reply = server.http.get(f"/api/games/{id}/export")
    assert "x-injected" not in reply.headers
    kind, plain, full = reply.headers["content-disposition"].split("; ")
    assert (kind, plain.count('"')) == ("attachment", 2)
    assert unquote(full) == "filename*=UTF-8''_b_'; DROP TABLE games;--_  X-Injected_ 1 .._लाहौर.wartable"


def test_a_hot_seat_game_goes_out_whole_and_comes_back_the_same(server):
    id = server.bring(skirmish())
    for _ in range(8):
        asked = server.asked(id)
        server.act(asked, choices(asked)[0])
    record = server.export(id)
    assert (record.header.seed, record.header.players) == ("1", SEATS)
    assert audit.verify(record).unchecked_acts == 0
    copy = server.call("POST", "/games/import", params={"name": "Copy"}, content=saves.encode(record))
    assert (copy["name"], copy["seats"], copy["scenario"]) == ("Copy", SEATS, "A skirmish")
    for seat in SEATS:
        original, twin = server.snapshot(id, seat), server.snapshot(copy["id"], seat)
        assert (twin["view"], twin["log"]) == (original["view"], original["log"])
    asked = server.asked(copy["id"])
    server.act(asked, do="resign")
    assert server.snapshot(id)["view"]["result"] is None


def test_an_import_keeps_its_players_unless_others_are_named(server):
    save = saves.encode(server.export(server.bring(skirmish(), "human,random")))
    assert server.call("POST", "/games/import", content=save)["seats"] == {"India": "human", "Pakistan": "random"}
    assert server.call("POST", "/games/import?seats=human,human", content=save)["seats"] == SEATS
    assert server.call("POST", "/games/import", content=saves.encode(skirmish().record()))["seats"] == SEATS
    for seats, cause in [("human", "two players"), ("human,nobody", "'nobody'")]:
        assert cause in server.http.post(f"/api/games/import?seats={seats}", content=save).json()["reason"]


def edited(edit):
    document = json.loads(gzip.decompress(saves.encode(skirmish().record())))
    edit(document)
    return json.dumps(document).encode()


BAD_SAVES = {
    "not a Wartable save": lambda: b"",
    "cut off": lambda: saves.encode(skirmish().record())[:-40],
    "newer Wartable": lambda: edited(lambda save: save.update(wartable=999)),
    "8 MiB": lambda: b" " * (saves.MAX_FILE_BYTES + 1),
    "64 MiB": lambda: gzip.compress(b" " * (saves.MAX_JSON_BYTES + 1), 1),
    "damaged": lambda: edited(lambda save: save["start"].update(at=[])),
    "no counters.csv": lambda: edited(lambda save: save["pack"].pop("counters.csv")),
    "'chess'": lambda: edited(lambda save: save["header"].update(game="chess")),
}


@pytest.mark.parametrize("cause", BAD_SAVES)
def test_a_bad_save_is_refused_and_harms_nothing(server, cause):
    id = server.start()
    reply = server.http.post("/api/games/import", content=BAD_SAVES[cause]())
    assert reply.status_code in (413, 422)
    assert cause in reply.json()["reason"]
    assert [game["id"] for game in server.call("GET", "/games")] == [id]


def test_names_in_a_save_are_never_paths(server, tmp_path):
    decoy, target = tmp_path / "decoy.toml", tmp_path / "written.csv"
    decoy.write_text(SKIRMISH.read_text().replace("A skirmish", "The decoy"))

    def name_files(save):
        save["header"]["scenario"] = str(decoy)
        save["pack"][str(target)] = "text"

    summary = server.call("POST", "/games/import", content=edited(name_files))
    assert summary["scenario"] == Game.resume(server.export(summary["id"])).rules.scenario_title == "A skirmish"
    assert not target.exists()


def test_the_schema_names_the_structs_and_leaves_out_the_servers_own_parameters():
    document = schema()
    assert {"Action", "Snapshot", "Refusal", "Board", "Reel"} <= set(document["components"]["schemas"])
    parameters = document["paths"]["/api/games/{id}"]["get"]["parameters"]
    assert {parameter["name"] for parameter in parameters} == {"id", "seat", "discreet", "since"}
