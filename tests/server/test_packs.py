"""An owner's packs over HTTP: downloading, checking, and playing with one."""

import base64
import io
import zipfile
from collections import OrderedDict
from dataclasses import replace
from unittest.mock import AsyncMock

import pytest

from tests.server.harness import SKIRMISH, Threaded
from tests.server.people import HOSTED, Person, bearer
from wartable.engine import registry
from wartable.server import limits, packs, quarantine
from wartable.server.entries import scenario_entry
from wartable.server.settings import Limits, Settings

PACKS = "/api/catalog/showdown/packs"
NEW = {"game": "showdown", "seats": {"India": "human", "Pakistan": "human"}}
KEY = "the operator's key"
ARMOUR = "IN-ARM1,India,armor,division,mobile,"


def edited(file, old, new, game="showdown"):
    text = registry.title(game).pack.files[file]
    assert old in text
    return {file: text.replace(old, new, 1)}


def armour(attack):
    return edited("counters.csv", f"{ARMOUR}7,", f"{ARMOUR}{attack},")


def uploads(files):
    whole = {name: data if isinstance(data, bytes) else data.encode() for name, data in files.items()}
    return {name: base64.b64encode(data).decode() for name, data in whole.items()}


def check(server, pack=None, files=None, **options):
    return server.http.post(f"{PACKS}/check", json={"pack": pack or {}, "uploads": uploads(files or {})}, **options)


def cells(changes):
    return [(each["change"]["file"], *cell.values()) for each in changes for cell in each["change"]["cells"]]


def attack_of(server, id):
    counters = server.snapshot(id)["view"]["position"]["counters"]
    return next(counter["ratings"][0] for counter in counters if counter["id"] == "IN-ARM1")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Threaded(tmp_path_factory.mktemp("packs"))
    yield running
    running.stop()


@pytest.fixture
def unconfined(monkeypatch):
    """Saves a process's start. One test below has the real thing."""
    monkeypatch.setattr(packs, "_results", OrderedDict())
    monkeypatch.setattr(quarantine, "confined", confined := AsyncMock(side_effect=lambda job, data, _: job(data)))
    return confined


def test_a_pack_that_is_downloaded_and_uploaded_is_the_same_pack(server):
    pack = check(server, files=armour(9) | {"skirmish.toml": SKIRMISH.read_text()}).json()["files"]
    assert set(pack) == {"counters.csv", "scenarios/skirmish.toml"}
    reply = server.http.post(f"{PACKS}/export", json={"pack": pack, "form": "zip"})
    assert reply.headers["content-disposition"] == 'attachment; filename="pack.zip"'
    assert any(name.endswith("crt.csv") for name in zipfile.ZipFile(io.BytesIO(reply.content)).namelist())
    review = check(server, files={"mine.zip": reply.content, "shopping.txt": "eggs"}).json()
    assert set(review["files"]) == set(pack)
    assert cells(review["changes"]) == [("counters.csv", "IN-ARM1", 2, "attack", "7", "9")]
    assert [(each["id"], each["title"]) for each in review["scenarios"]][:2] == [
        ("skirmish", "A skirmish"),
        ("invasion", "The invasion"),
    ]
    assert (review["faults"], ["shopping.txt" in note for note in review["left_out"]]) == ([], [True])


def test_an_update_replaces_the_files_that_it_gives_and_keeps_the_rest(server):
    kept = armour(9) | edited("crt.csv", "2,6,Ex", "2,6,NE")
    assert set(check(server, kept, armour(7)).json()["files"]) == {"crt.csv"}


def test_every_fault_is_listed_and_no_game_starts_or_changes(server):
    id = server.start(pack=armour(9), pack_name="My\nbox")
    before = server.export(id), server.call("GET", "/games")
    faulty = armour("seven") | edited("crt.csv", "2,6,Ex", "2,6,Exx")
    places = [
        (each["place"], each["fault"]["row"], each["fault"]["column"])
        for each in check(server, files=faulty).json()["faults"]
    ]
    assert places == [("counters.csv", 2, "attack"), ("crt.csv", 19, "result")]
    reply = server.http.post("/api/games", json=NEW | {"pack": faulty})
    assert (reply.status_code, "2 faults. The first: counters.csv, row 2" in reply.json()["reason"]) == (422, True)
    assert check(server, armour(9), armour(8)).json()["faults"] == []
    assert (server.export(id), server.call("GET", "/games")) == before
    assert (before[1][0]["pack"], int(attack_of(server, id)), int(attack_of(server, server.start()))) == (
        "My box",
        9,
        7,
    )


def test_a_fault_in_another_scenario_stops_no_game(server):
    pack = {"scenarios/good.toml": SKIRMISH.read_text(), "scenarios/bad.toml": 'game = "showdown"\nphase = 7'}
    assert "bad" not in [each["id"] for each in check(server, pack).json()["scenarios"]]
    summary = server.snapshot(server.start(pack=pack, pack_name="Mine", scenario="good"))["summary"]
    assert (summary["scenario"], summary["pack"], summary["new_scenario"]) == ("A skirmish", "Mine", True)
    assert server.http.post("/api/games", json=NEW | {"pack": pack, "scenario": "bad"}).status_code == 422


def test_a_summary_tells_of_a_pack_and_of_dice_only_when_there_is_something_to_tell(server):
    def told(id):
        summary = server.snapshot(id)["summary"]
        return summary["pack"], summary["new_scenario"], summary["dice"]

    assert told(server.start(pack=armour(7), pack_name="The same")) == ("", False, "auto")
    id = server.start(pack=armour(9), dice="manual")
    save = server.http.get(f"/api/games/{id}/export").content
    assert told(id) == told(server.call("POST", "/games/import", content=save)["id"]) == ("unnamed", False, "manual")


def test_no_name_is_taken_for_a_path(server, tmp_path):
    target = tmp_path / "counters.csv"
    for wanted in ({"pack": {str(target): "x"}}, {"pack": armour(9), "scenario": str(SKIRMISH)}):
        assert server.http.post("/api/games", json=NEW | wanted).status_code == 422
    for route in ("check", "export"):
        reply = server.http.post(f"{PACKS}/{route}", json={"pack": {"../pack.toml": "x"}})
        assert (reply.status_code, "is not a file of a pack" in reply.json()["reason"]) == (422, True)
    assert set(check(server, files={str(target): armour(9)["counters.csv"]}).json()["files"]) == {"counters.csv"}
    assert not target.exists()


@pytest.mark.parametrize(
    ("body", "status", "reason"),
    [
        ({"uploads": uploads({"box.xlsx": b"PK\x03\x04 cut off"})}, 422, "box.xlsx"),
        ({"uploads": {"box.xlsx": "not base64"}}, 400, "base64"),
        ({"uploads": uploads({"pack.toml": 'game = "ipw"'})}, 422, "ipw"),
        ({"pack": {"crt.csv": " " * 2**23}}, 413, "8 MiB for a pack"),
    ],
)
def test_what_is_no_pack_is_refused_by_name(server, body, status, reason):
    reply = server.http.post(f"{PACKS}/check", json=body)
    assert (reply.status_code, reason in reply.json()["reason"]) == (status, True), reply.text


def test_a_map_of_a_packs_own_has_its_own_relief_or_none(server):
    def relief(pack):
        return server.call("GET", f"/games/{server.start(pack=pack)}/board")["sheets"][0]["relief"]

    hexes = registry.title("showdown").pack.files["map/hexes.csv"]
    redrawn = {"map/hexes.csv": hexes.replace(",clear,", ",rough,")}
    picture = base64.b64encode((registry.title("ipw").folder / "east/relief.webp").read_bytes()).decode()
    assert (relief(armour(9)), relief(redrawn)) == ("map/relief.webp", "")
    assert relief(redrawn | {"map/relief.webp": picture}) == f"data:image/webp;base64,{picture}"


def test_the_army_builder_prices_by_the_games_pack(server):
    def price(**query):
        army = {"groups": [{"name": "Rifles", "grade": "A", "hq": "rg", "stands": [["rg", 11]]}]}
        draft = {"army": army, "terms": {"points": 500, "defends": False, "traits": False}}
        return server.call("POST", "/catalog/ww3/armies/review", json=draft, params=query)["points"]

    pack = edited("points.csv", "RG,base,1.5", "RG,base,3", "ww3")
    wanted = {"game": "ww3", "scenario": "pick-up", "seats": {"Blue": "human", "Red": "human"}, "pack": pack}
    assert price(played=server.call("POST", "/games", json=wanted)["id"]) > price()


def test_an_invited_opponent_sees_what_the_pack_changes_and_a_stranger_does_not(club, unconfined):
    links = club.call("POST", "/games", json=NEW | {"pack": armour(9), "pack_name": "My box"})["links"]
    guest = Person(club, links["invitation"])
    assert guest.listed()["summary"]["pack"] == "My box"
    assert cells(guest.call("GET", "/changes")) == [("counters.csv", "IN-ARM1", 2, "attack", "7", "9")]
    assert Person(club, guest.token[:-1]).request("GET", "/changes").status_code == 401
    assert unconfined.call_count == 2


def test_a_hosted_server_wants_its_key_for_a_pack_and_reads_it_once(launch, unconfined):
    host = launch(settings=replace(HOSTED, creation_key=KEY))
    assert check(host, files=armour(9)).status_code == 401
    assert host.http.post(f"{PACKS}/export", json={"pack": armour(9)}).status_code == 401
    assert host.http.post(f"{PACKS}/export", json={"form": "zip"}).is_success
    unconfined.assert_not_called()
    pack = check(host, files=armour(9), headers=bearer(KEY)).json()["files"]
    assert check(host, pack, headers=bearer(KEY)).json()["scenarios"]
    host.call("POST", "/games", json=NEW | {"pack": pack}, headers=bearer(KEY))
    unconfined.assert_called_once()


def test_reading_a_pack_counts_against_the_client_whatever_the_route(launch, unconfined):
    host = launch(settings=Settings(hosted=True, limits=Limits(requests_per_minute=limits.READING_A_PACK + 5)))
    assert [check(host, armour(9)).status_code for _ in range(2)] == [200, 200]
    assert host.http.post("/api/games", json=NEW | {"pack": armour(8)}).status_code == 429
    unconfined.assert_called_once()


def test_only_the_latest_results_are_kept(server, unconfined, monkeypatch):
    monkeypatch.setattr(packs, "KEPT", 1)
    for attack in (8, 9):
        check(server, armour(attack))
    assert len(packs._results) == 1
    monkeypatch.setattr(packs, "KEPT_BYTES", 10)
    assert check(server, armour(9)).is_success
    assert not packs._results


def test_a_hosted_server_reads_a_pack_in_another_process(club, monkeypatch):
    assert cells(check(club, files=armour(11)).json()["changes"])[0][-1] == "11"
    monkeypatch.setattr(quarantine, "SECONDS", 0.001)
    assert check(club, armour(12)).json()["reason"].startswith("This pack cannot be opened within this server's limits")


@pytest.mark.parametrize(
    ("game", "like", "offered", "withheld"),
    [
        ("ww3", "crossroads", "smoke", "points"),
        ("taiwan", "taipei", "supply", "f22"),
        ("ipw", "1965", "air", "air_campaign"),
    ],
)
def test_a_new_scenario_is_offered_only_the_options_that_apply(game, like, offered, withheld):
    text = registry.scenario(registry.title(game), like).text
    entry = scenario_entry(registry.setup_with(game, {"scenarios/mine.toml": text}, "mine"))
    assert {offered, withheld} & {option.id for option in entry.options} == {offered}
