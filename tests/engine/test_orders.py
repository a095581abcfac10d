"""Standing orders in the engine. The conformance suite tries every preset of the real games."""

import pytest

import wartable
from tests.engine.duel import DuelRules, play, snapshot
from wartable import IllegalAction
from wartable.engine import orders, redaction, saves
from wartable.engine.topics import Preset, Topic


def offer(monkeypatch, pick):
    monkeypatch.setattr(DuelRules, "topics", (Topic("bids", "Bids", "", ("bid",), (Preset("it", "It", pick),)),))


def test_an_order_set_from_the_question_answers_it_at_once(duel):
    game = play(duel(), "fight")
    (entry,) = orders.sheet(game, "Blue")
    assert (entry.asked, entry.chosen, orders.sheet(game, "Red")[0].asked) == (True, "ask", False)
    assert [choice.id for choice in entry.choices] == ["ask", "none", "one", "staff"]
    game.set_order("Blue", "bids", "one")
    assert (game.decision.kind, game.state.bid) == ("press", 1)


def test_an_order_is_saved_and_cloned_and_nobody_else_sees_it_given(duel, reloaded):
    game, idle = duel(), duel()
    twin = game.clone()
    game.set_order("Blue", "bids", "one")
    assert all(game.view(viewer) == idle.view(viewer) for viewer in ("Red", None))
    assert game.view("Blue")["revision"] > idle.view("Blue")["revision"]
    assert [play(each, "fight").decision.kind for each in (twin, game.clone(), reloaded(game))] == [
        "bid",
        *["press"] * 2,
    ]


def test_an_export_holds_only_its_own_sides_orders_and_no_trace_of_the_others(duel):
    ordered, by_hand = duel(), duel()
    ordered.set_order("Blue", "bids", "one")
    play(ordered, "fight", "press", 1, 1, "bow")
    play(by_hand, "fight", "bid:1", "press", 1, 1, "bow")
    ordered.revisions = by_hand.revisions
    assert saves.encode(redaction.record_for(ordered, "Red", 1)) == saves.encode(
        redaction.record_for(by_hand, "Red", 1)
    )
    assert list(redaction.record_for(ordered, "Blue", 1).header.orders) == ["Blue"]


def test_the_revision_does_not_show_that_an_order_answered(duel):
    ordered, idle = duel(), duel()
    ordered.set_order("Blue", "bids", "one")
    assert play(ordered, "fight").view("Red")["revision"] == play(idle, "fight").view("Red")["revision"]


def test_an_order_for_the_turn_says_when_it_lapses_and_does(duel, reloaded):
    game = duel()
    game.set_order("Blue", "bids", "none", "turn")
    game.set_order("Red", "bids", "none")
    assert [orders.sheet(game, side)[0].lapses for side in ("Red", "Blue")] == ["", "Lapses at the end of turn 1"]
    game = reloaded(play(game, "fight", "press", 1, 1, "bow", "end", "fight", "press", 1, 1, "bow", "end", "fight"))
    (entry,) = orders.sheet(game, "Blue")
    assert (game.decision.kind, entry.chosen, entry.lapses) == (
        "bid",
        "ask",
        "“Bid nothing” lapsed at the end of turn 1",
    )
    assert play(game, "bid:0", "press", 1, 1, "bow", "end", "fight").decision.kind == "press"


def test_an_order_that_does_not_fit_says_so(duel):
    game = duel(blue=0)
    game.set_order("Blue", "bids", "one")
    assert "“Bid one”, does not settle" in orders.sheet(play(game, "fight"), "Blue")[0].note


@pytest.mark.parametrize("choice", ["it", "staff"])
def test_an_order_that_fails_leaves_the_question_to_its_owner(duel, monkeypatch, choice):
    offer(monkeypatch, lambda state, decision: 1 / 0)  # and this game has no staff
    game = duel()
    game.set_order("Blue", "bids", choice)
    assert snapshot(play(game, "fight")) == snapshot(play(duel(), "fight"))


def test_a_preset_cannot_see_the_other_sides_secret(duel, monkeypatch):
    seen = []
    offer(monkeypatch, lambda state, decision: seen.append(state.stocks))
    for stock in (0, 1, 2):
        game = duel(red=stock, blue=1)
        game.loop.seed = 1
        game.set_order("Blue", "bids", "it")
        play(game, "fight")
    assert seen[0] == seen[1] == seen[2] and seen[0]["Blue"] == 1


def test_an_answer_by_order_cannot_be_undone_by_the_other_side(duel):
    game = duel()
    game.set_order("Blue", "bids", "none")
    with pytest.raises(IllegalAction, match="the other side has made a decision"):
        play(game, "fight").undo()


@pytest.mark.parametrize(
    ("order", "cause"),
    [(("bets", "one"), "topic 'bets'"), (("bids", "two"), "'two'"), (("bids", "one", "ever"), "not 'ever'")],
)
def test_a_bad_order_is_refused_by_its_cause(order, cause):
    game = wartable.new_game("duel")
    with pytest.raises(IllegalAction, match=cause):
        game.set_order("Blue", *order)
    assert not game.orders
