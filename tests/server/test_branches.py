"""Handing branches of a game to the staff, and taking them back."""

import threading

import pytest

from tests.browser.positions import position
from tests.server import branched
from tests.server.harness import PATIENCE, action, choices, frame, skirmish
from wartable.engine import audit, saves
from wartable.games.showdown.staff.answers import Staff

TANK = "unit:IN-ARM1"


@pytest.fixture(autouse=True)
def _with_branches(monkeypatch):
    for patch in branched.PATCHES:
        monkeypatch.setattr(*patch, raising=False)


def do(server, id, what, answer=""):
    """Acts for whoever is asked, and gives the next question that a person gets."""
    server.act(server.asked(id), answer, what)
    return server.asked(id)


def staffs_lines(snapshot):
    return [line for line in snapshot["log"] if line.get("staff")]


@pytest.mark.parametrize("seats", ["human,human", "human,random"])
def test_the_staff_makes_its_share_of_a_mixed_question_and_leaves_the_rest(server, seats):
    id = server.bring(position("march"), seats)
    assert [branch["id"] for branch in server.call("GET", f"/games/{id}/board")["branches"]] == ["combat", "armour"]
    asked = do(server, id, "hand_over", "armour")
    assert asked["handed_over"] == ["armour"] and server.snapshot(id)["handed_over"] == []
    assert choices(asked) == ["unit:IN-INF1", "unit:IN-INF2", "end"]
    selected = server.act(asked, "unit:IN-INF1")
    moved = server.act(selected, choices(selected)[0])
    assert choices(moved) == ["unit:IN-INF2", "end"]
    assert [line["counters"] for line in staffs_lines(server.snapshot(id))] == [["IN-ARM1"]]


def test_a_whole_branch_is_played_for_one_seat_only(server):
    id = server.bring(skirmish())
    assert server.asked(id)["view"]["prompt"]["branch"] == "combat"
    asked = do(server, id, "hand_over", "combat")
    while not asked["view"]["result"]:
        assert asked["view"]["side"] == "Pakistan" or asked["view"]["prompt"]["branch"] is None
        asked = do(server, id, "answer", choices(asked)[-1])
    assert {line["side"] for line in staffs_lines(server.snapshot(id, "India"))} == {"India"}
    assert asked["summary"]["fallbacks"] == 0 and audit.verify(server.export(id)).acts


def test_undo_takes_back_the_staffs_run_and_the_staff_waits(server):
    id = server.bring(position("march"))
    before, played = server.asked(id), do(server, id, "hand_over", "armour")
    undone = do(server, id, "undo")
    assert undone["staff_waits"] and undone["view"]["position"] == before["view"]["position"]
    assert do(server, id, "carry_on")["view"]["position"] == played["view"]["position"]

    do(server, id, "undo")
    by_hand = do(server, id, "answer", TANK)
    assert by_hand["view"]["prompt"]["kind"] == "destination"
    moved = do(server, id, "answer", choices(by_hand)[-1])
    assert not moved["staff_waits"] and not staffs_lines(moved)


def test_undoing_ones_own_move_does_not_stop_the_staff(server):
    id = server.bring(position("march"))
    played = do(server, id, "hand_over", "armour")
    do(server, id, "answer", "unit:IN-INF1")
    undone = do(server, id, "undo")
    assert not undone["staff_waits"] and undone["view"]["prompt"] == played["view"]["prompt"]


def test_it_is_kept_through_a_restart_and_an_export(launch):
    server = launch()
    id = server.bring(position("march"))
    do(server, id, "hand_over", "armour")
    waiting = do(server, id, "undo")
    assert launch().asked(id) == waiting
    save = saves.encode(server.export(id))
    copy = server.call("POST", "/games/import", content=save)["id"]
    assert server.asked(copy)["handed_over"] == ["armour"]
    taken_over = server.call("POST", "/games/import", params={"seats": "random,human"}, content=save)["id"]
    assert server.asked(taken_over)["handed_over"] == []


def test_a_branch_is_taken_back_while_the_staff_is_thinking(server, monkeypatch):
    go_on = threading.Event()
    monkeypatch.setattr(Staff, "choose", lambda staff, game: go_on.wait(PATIENCE) and game.decision.options[0])
    id = server.bring(skirmish())
    before = server.asked(id)
    thinking = server.act(before, "combat", "hand_over")
    assert thinking["thinking"]["side"] == "India" and thinking["view"]["prompt"] is None
    assert server.send(id, action(thinking, "end")).json()["reason"] == "Your staff is deciding"
    with server.live(id, "India") as socket:
        frame(socket)
        server.act(before, "combat", "take_back")
        go_on.set()
        assert frame(socket)["view"]["prompt"] == before["view"]["prompt"]
    assert server.asked(id)["log"] == before["log"]


def test_a_staff_that_fails_hands_the_question_back(server, monkeypatch):
    monkeypatch.setattr(Staff, "choose", lambda staff, game: 1 / 0)
    id = server.bring(skirmish())
    before, asked = server.asked(id), do(server, id, "hand_over", "combat")
    assert asked["staff_waits"] and choices(asked) == choices(before)
    assert asked["log"][-1]["text"].startswith("The staff met an error")


def test_an_unknown_branch_and_the_computers_seat_are_refused(server):
    id = server.bring(position("march"), "human,random")
    asked = server.asked(id)
    assert "'navy' is not one of" in server.send(id, action(asked, "navy", "hand_over")).json()["reason"]
    assert server.send(id, action(asked, "armour", "hand_over", seat="Pakistan")).status_code == 403
