"""Advice, finishing a phase, and the chart of a finished game."""

import pytest

import wartable
from tests.server.harness import Threaded, action, seeded, skirmish, until
from tests.server.people import MELEES, melee, seat
from wartable.ai.general import Fallback
from wartable.engine import audit
from wartable.server.computer import Opponents


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    """Shared, and its worker with it."""
    server = Threaded(tmp_path_factory.mktemp("aids"))
    yield server
    server.stop()


def ask(server, shown, **changes):
    wanted = {"seat": shown["view"]["side"], "revision": shown["view"]["revision"], **changes}
    return server.http.post(f"/api/games/{shown['summary']['id']}/advice", json=wanted)


def follow(server, shown, answers):
    return server.send(shown["summary"]["id"], action(shown, do="follow", answers=answers))


def moment(shown):
    position = shown["view"]["position"]
    return position["turn"], position["phasing"], position["phase"]


@pytest.mark.parametrize("game", MELEES)
def test_advice_changes_nothing_and_is_a_move_that_can_be_drawn_and_followed(local, game):
    id, drawn = local.bring(melee(game)), False
    for _ in range(30):
        shown = local.asked(id)
        advice = ask(local, shown).json()
        assert advice["text"] and advice["reason"] and not advice["fallback"]
        assert ask(local, shown).json() == advice and local.asked(id) == shown
        played = follow(local, shown, advice["answers"]).json()
        assert played["view"]["revision"] == shown["view"]["revision"] + len(advice["answers"])
        assert advice["final"] == (not played["view"]["undo"]["steps"])
        if drawn := len(advice["answers"]) > 1 and (advice["arrows"] or advice["tracks"] or advice["shots"]):
            break
    assert drawn and audit.verify(local.export(id)).unchecked_acts == 0


def test_advice_is_only_for_the_person_who_is_asked_now(local):
    shown = local.asked(local.bring(skirmish(), "human,staff"))
    assert ask(local, shown, revision=-1).status_code == 409
    assert ask(local, shown, seat="Pakistan").status_code == 403
    waiting = local.snapshot(local.bring(skirmish()), "Pakistan")
    for refused in (ask(local, waiting), local.send(waiting["summary"]["id"], action(waiting, do="finish_phase"))):
        assert refused.json()["reason"] == "It is for India to decide"


def test_when_the_search_fails_the_advice_is_the_staffs_and_says_so(server, monkeypatch):
    monkeypatch.setattr(type(skirmish().title.strategy), "stage", lambda *_: {}["a secret"])
    with pytest.warns(Fallback):
        reply = ask(server, server.asked(server.bring(skirmish())))
    assert reply.json()["fallback"] == "The general met an error, and the staff stands in for India"
    assert reply.json()["answers"] and "a secret" not in reply.text


def test_answers_in_a_row_are_all_or_nothing_but_never_tried_past_a_barrier(local):
    shown = local.asked(id := local.bring(skirmish()))
    for answers in ([], ["end", "nonsense"]):
        assert not follow(local, shown, answers).is_success and local.asked(id) == shown
    game, ends = skirmish(), 0
    while game.decision.side == "India":
        game.apply("end")
        ends += 1
    assert follow(local, shown, ["end"] * ends + ["nonsense"]).json()["view"]["waiting_on"] == "Pakistan"


def test_the_other_person_is_told_of_each_kind_of_help_once_in_a_turn(club):
    people = seat(club, skirmish())
    for _ in range(2):
        people["India"].call("POST", "/advice", json={"seat": "India", "revision": 0})
    assert people[""].request("POST", "/advice", json={"seat": "India", "revision": 0}).status_code == 403
    people["India"].do("finish_phase")
    assert [(each["side"], each["text"], each["note"]) for each in people["Pakistan"].look()["chat"]] == [
        ("India", "Asked the computer for advice in turn 1.", True),
        ("India", "Had the computer finish a phase in turn 1.", True),
    ]


@pytest.mark.parametrize("game", MELEES)
def test_the_staff_finishes_one_phase_and_no_more(local, game):
    start = melee(game)
    side = start.decision.side
    id = local.bring(start, ",".join("human" if each == side else "staff" for each in start.title.sides))
    shown = local.asked(id)
    assert local.send(id, action(shown, do="finish_phase", revision=-1)).status_code == 409
    assert local.act(shown, do="finish_phase")["finishing"]
    after = local.asked(id)
    assert moment(after) != moment(shown) and not after["finishing"] and after["summary"]["fallbacks"] == 0
    finished = [answer for act in local.export(id).acts for answer in act.answers if answer.by == "deputy"]
    assert finished and (after["view"]["prompt"] or after["view"]["result"])
    assert audit.verify(local.export(id)).hash


def test_a_finished_phase_is_undone_in_one_step_and_stays_undone(local):
    game = wartable.new_game("ww3", seed=1)
    while game.decision.kind != "march":
        game.apply("end")
    shown = local.asked(id := local.bring(game))
    local.act(shown, do="finish_phase")
    finished = local.asked(id)
    assert finished["view"]["position"]["counters"] != shown["view"]["position"]["counters"]
    local.act(finished, do="undo")
    undone = local.asked(id)["view"]
    assert (undone["position"], undone["prompt"]) == (shown["view"]["position"], shown["view"]["prompt"])


class Stalled:
    def choose(self, game):
        until(lambda: False)


def test_finishing_can_be_stopped_and_outlasts_a_restart(launch):
    first = launch(opponents=Opponents(lambda name: Stalled(), 60))
    shown = first.asked(id := first.bring(skirmish(), "human,random"))
    stopped = first.act(first.act(shown, do="finish_phase"), do="stop_finishing")
    assert not stopped["finishing"] and stopped["view"]["prompt"] == shown["view"]["prompt"]
    first.act(stopped, do="finish_phase")
    first.stop()
    assert moment(launch().asked(id)) != moment(shown)


def test_a_staff_that_fails_hands_the_phase_back(launch):
    server = launch(opponents=Opponents(lambda name: None))
    shown = server.asked(id := server.bring(skirmish()))
    server.act(shown, do="finish_phase")
    back = server.asked(id)
    assert not back["finishing"] and moment(back) == moment(shown) and "handed the question" in back["log"][-1]["text"]


@pytest.mark.parametrize("title", MELEES)
def test_the_chart_has_each_sides_turns_and_only_once_the_game_is_over(local, title):
    game, player = melee(title), seeded("random")
    first = game.rules.progress(game.state)[0]
    while not game.over and game.rules.progress(game.state)[0] < first + 1:
        game.apply(player.choose(game))
    id = local.bring(game)
    if not game.over:
        assert local.http.get(f"/api/games/{id}/standings").status_code == 403
        local.act(local.asked(id), do="resign")
    side, winner = game.title.sides[0], local.snapshot(id)["view"]["result"]["winner"]
    *turns, end = local.call("GET", f"/games/{id}/standings", params={"seat": side})
    assert turns[0]["turn"] == first and len({(each["turn"], each["side"]) for each in turns}) == len(turns) > 1
    assert end["side"] is None and (winner is None or (end["standing"] > 0) == (winner == side))
    for each in turns[:3]:
        opening = local.call("GET", f"/games/{id}/replay", params={"seat": side, "since": each["line"]})["opening"]
        assert (opening["turn"], opening["phasing"]) == (each["turn"], each["side"])
