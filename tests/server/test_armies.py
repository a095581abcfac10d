"""The army builder's routes, and what the catalog says of options."""

from pathlib import Path

import pytest

from tests.server.harness import Threaded

ARMIES = "/catalog/ww3/armies"
FIXTURE = Path(__file__).parents[1] / "fixtures" / "ww3-army-format-1.csv"
TERMS = {"points": 500, "defends": False, "traits": False}
RIFLES = {"name": "Rifles", "grade": "A", "hq": "rg", "stands": [["rg", 11]]}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Threaded(tmp_path_factory.mktemp("armies"))
    yield running
    running.stop()


def pick_up(server, **options):
    wanted = {"game": "ww3", "scenario": "pick-up", "seats": {"Blue": "human", "Red": "human"}, "options": options}
    return server.call("POST", "/games", json=wanted)["id"]


def review(server, army, terms=TERMS, **query):
    return server.call("POST", f"{ARMIES}/review", json={"army": army, "terms": terms}, params=query)


def test_the_catalog_says_which_games_have_a_builder_and_how_options_are_shown(server):
    games = {game["id"]: game for game in server.call("GET", "/catalog")}
    assert [id for id, game in games.items() if game["army_builder"] and game["open_table"]] == ["ww3"]
    options = {each["id"]: {option["id"]: option for option in each["options"]} for each in games["ww3"]["scenarios"]}
    assert options["crossroads"]["terrain"]["values"] == ["scenario", "roll-off", "Blue", "Red"]
    assert options["pick-up"]["terrain"]["values"] == ["roll-off", "Blue", "Red"]
    assert [id for id, option in options["pick-up"].items() if not option["group"]] == ["points", "rounds"]


def test_a_list_is_priced_and_checked_without_a_game(server):
    assert len(server.call("GET", ARMIES)["types"]) == 62 + 21
    seen = review(server, {"groups": [RIFLES]})
    assert (seen["points"], seen["left"]) == (33, 467)
    assert [(fault["rule"], fault["group"]) for fault in seen["faults"]] == [("army-b", 0)]


def test_in_a_game_its_own_rulings_are_used(server):
    played = pick_up(server, grade_a_dice="best two of three")
    dice = [
        review(server, {"groups": [RIFLES]}, **query)["groups"][0]["drill"][0][1] for query in ({}, {"played": played})
    ]
    assert dice == ["2d6", "best 2 of 3d6"]


@pytest.mark.parametrize("points", [25, 500, 20_000])
def test_a_suggested_army_can_be_fielded(server, points):
    terms = {"points": points, "defends": True, "traits": True}
    reply = server.http.post(f"/api{ARMIES}/suggest", json=terms, params={"seed": 1})
    assert review(server, reply.json(), terms)["points"] > points / 2
    id = pick_up(server, points=points, defender="Blue", traits=True)
    assert server.act(server.asked(id), f"army:{reply.text}")["view"]["waiting_on"] == "Red"


def test_a_file_goes_in_and_comes_out_the_same(server):
    draft = server.call("POST", f"{ARMIES}/import", content=FIXTURE.read_bytes())
    reply = server.http.post(f"/api{ARMIES}/export", json=draft)
    assert reply.headers["content-type"].startswith("text/csv")
    assert reply.content.splitlines() == FIXTURE.read_bytes().splitlines()


@pytest.mark.parametrize(
    ("path", "sent", "status", "words"),
    [
        ("/catalog/showdown/armies/suggest", {"json": TERMS}, 404, "Showdown has no army lists"),
        ("/catalog/chess/armies/suggest", {"json": TERMS}, 404, "chess"),
        (f"{ARMIES}/suggest?played=none", {"json": TERMS}, 404, "game"),
        (f"{ARMIES}/suggest", {"json": {**TERMS, "points": 10**9}}, 422, "25 to 20,000 points"),
        (f"{ARMIES}/review", {"json": {"army": {}, "terms": {**TERMS, "points": -1}}}, 400, "from 0 to 99,999"),
        (f"{ARMIES}/review", {"json": {"army": {"groups": [RIFLES] * 101}, "terms": TERMS}}, 400, "100"),
        (f"{ARMIES}/import?name=mine.csv", {"content": b"entry,value\nformat,9"}, 422, "mine.csv, row 2, column value"),
        (f"{ARMIES}/import", {"content": b"," * (2**20 + 1)}, 413, "1 MiB for an army list"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(server, path, sent, status, words):
    reply = server.http.post(f"/api{path}", **sent)
    assert (reply.status_code, words in reply.json()["reason"]) == (status, True), reply.text
