"""What Indo-Pakistani Wars asks of the server: options, two sheets, no secrets, and a surrender."""

import pytest

from tests.server.harness import choices, skirmish
from tests.server.test_computer import notices, playing, raises
from wartable.engine import saves

SEATS = {"India": "human", "Pakistan": "human"}


def start(server, scenario="1971-east", **more):
    return server.start(game="ipw", scenario=scenario, **more)


def test_each_scenario_lists_its_own_options_and_house_values(server):
    entry = next(entry for entry in server.call("GET", "/catalog") if entry["id"] == "ipw")
    scenarios = {each["id"]: each for each in entry["scenarios"]}
    offered = {id: {option["id"]: option["values"] for option in each["options"]} for id, each in scenarios.items()}
    assert [id for id in offered if "air_campaign" in offered[id]] == ["1990c"]
    assert offered["1965"]["air"] == [True, False]
    for id in ("1965", "1971-east"):
        assert scenarios[id]["house"] == server.call("GET", f"/games/{start(server, id)}/board")["house"]
    assert scenarios["1965"]["house"] != scenarios["1971-east"]["house"]


def test_options_are_played_stored_listed_and_exported(launch):
    server = launch()
    id = start(server, options={"air": False, "intervention": False, "special_attacks": "unlimited"})
    words = ["Air game: off", "Special weapons: unlimited"]
    restarted = launch()
    assert restarted.call("GET", "/games")[0]["options"] == words
    assert not any(counter["aircraft"] for counter in restarted.snapshot(id)["view"]["position"]["counters"])
    assert restarted.call("POST", "/games/import", content=saves.encode(restarted.export(id)))["options"] == words

    plain = server.snapshot(start(server))
    assert plain["summary"]["options"] == []
    assert any(counter["aircraft"] for counter in plain["view"]["position"]["counters"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"options": {"intervension": True}}, "Did you mean 'intervention'?"),
        ({"options": {"air": "yes"}}, "The option air cannot be 'yes'"),
        ({"options": {"air": 0}}, "The option air cannot be 0"),
        ({"options": {"special_attacks": True}}, "The option special_attacks cannot be True"),
        ({"options": {"air": None}}, "options"),
        ({"options": {"air_campaign": True}}, "offered only in 1990c"),
        ({"options": {"air": True}, "game": "showdown"}, "Showdown has no options"),
    ],
)
def test_a_bad_option_is_refused_by_its_cause(server, change, cause):
    reply = server.http.post("/api/games", json={"game": "ipw", "seats": SEATS, **change})
    assert reply.status_code in (400, 422)
    assert cause in reply.json()["reason"]
    assert server.call("GET", "/games") == []


def test_each_sheet_has_a_picture_of_its_own(server):
    sheets = server.call("GET", f"/games/{start(server, '1971')}/board")["sheets"]
    replies = [server.http.get(f"/api/catalog/ipw/pictures/{sheet['relief']}") for sheet in sheets]
    assert [reply.headers["content-type"] for reply in replies] == ["image/webp"] * 2
    assert replies[0].content != replies[1].content


def test_a_shared_screen_is_told_that_nothing_is_hidden(server):
    id = start(server)
    asked = server.asked(id)
    assert not asked["secrets"]
    assert server.snapshot(id, asked["view"]["side"], discreet=True)["view"] == asked["view"]
    assert server.asked(server.bring(skirmish()))["secrets"]


def test_resigning_is_a_surrender(server):
    over = server.act(server.snapshot(start(server), "India"), do="resign")
    result = over["summary"]["result"]
    assert (result["winner"], over["log"][-1]["rule"]) == ("Pakistan", "2.0-h")
    assert result["level"] in ("national", "continental", "international")
    assert result["reason"].startswith("India surrendered")


def test_safe_moves_refuse_a_cease_fire_and_finish_the_game(launch):
    server = launch(opponents=playing(raises))
    id = start(server, india="staff", options={"intervention": True})
    asked = server.asked(id)
    server.act(asked, asked["view"]["prompt"]["extras"][0]["id"])
    asked = server.asked(id)
    assert not asked["view"]["result"]
    while not asked["view"]["result"]:
        server.act(asked, asked["view"]["prompt"]["suggested"] or choices(asked)[-1])
        asked = server.asked(id)
    assert asked["summary"]["turn"] == asked["view"]["position"]["last_turn"]
    assert asked["summary"]["fallbacks"] > 0
    assert notices(asked)[0] == "The computer met an error while playing India, and is making safe moves instead."
