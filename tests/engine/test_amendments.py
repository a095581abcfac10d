"""Take-backs and corrections by consent."""

import msgspec
import pytest

import wartable
from tests.engine.duel import play, snapshot
from wartable import BadFile, IllegalAction
from wartable.engine import amendments, audit, redaction, trust
from wartable.engine.amendments import Amendment

FIGHT = "fight", "bid:0", "press"


def started(*answers, seed=3):
    return play(wartable.new_game("duel", seed=seed), *answers)


def back_to(game, side, words):
    return Amendment("take_back", next(each.id for each in amendments.take_backs(game, side) if words in each.text))


def rolls(game, by="seed"):
    return [answer.id for act in game.loop.act.from_start() for answer in act.answers if answer.by == by]


def test_a_take_back_restores_the_position_and_the_log_keeps_everything(reloaded):
    game = started("step", "2")
    before = game.state.copy()
    play(game, *FIGHT, "bow", "end", "step", "1")
    log, thrown = game.log("Blue"), ", ".join(rolls(game)[-2:])
    amendments.amend(game, "Red", back_to(game, "Red", "Fight"))
    assert (game.state, game.decision.kind, game.state.index) == (before, "turn", [2])
    assert game.log("Blue")[:-1] == log and f"2 rolls ({thrown}) are struck out" in game.log(None)[-1].text
    assert snapshot(reloaded(game)) == snapshot(game.clone()) == snapshot(game)
    with pytest.raises(IllegalAction, match="taken back"):
        game.undo()
    assert [each.text for each in amendments.take_backs(game, "Red")] == ["Turn 1, : before “Step”"]


def test_the_dice_after_a_take_back_are_not_the_ones_that_were_seen():
    same = 0
    for seed in range(30):
        game = started(*FIGHT, seed=seed)
        amendments.amend(game, "Red", back_to(game, "Red", "Press"))
        *_, a, b, c, d = rolls(play(game, "press"))
        same += (a, b) == (c, d)
    assert same < 5


def test_a_roll_before_the_point_stands_and_counts_once(reloaded):
    game = started(*FIGHT, "bow", "end")
    points = game.state.points.copy()
    amendments.amend(game, "Red", back_to(game, "Red", "Bow"))
    assert (game.decision.kind, game.state.points, rolls(game, "kept")) == ("gloat", points, rolls(game)[-2:])
    assert "struck out" not in "".join(line.text for line in game.log())
    game = play(reloaded(game), "gloat")
    assert trust.luck(game, None)[0].rolls == 2
    record = game.record()
    assert (audit.verify(record).take_backs, audit.verify(record).unchecked_acts) == (1, 0)
    kept = next(answer for act in record.acts for answer in act.answers if answer.by == "kept")
    kept.id = str(int(kept.id) % 6 + 1)
    with pytest.raises(BadFile, match="was left standing"):
        audit.verify(record)


def test_a_roll_that_is_struck_out_still_counts_in_the_luck():
    game = started("fight", "bid:0", "press")
    amendments.amend(game, "Red", back_to(game, "Red", "Press"))
    assert trust.luck(play(game, "press"), None)[0].rolls == 4


def test_an_answer_by_standing_order_can_be_taken_back_and_is_then_the_owners_to_give(reloaded):
    game = started()
    game.set_order("Blue", "bids", "none")
    amendments.amend(play(game, "fight", "press"), "Blue", back_to(game, "Blue", "Bid 0"))
    assert [(each.decision.side, each.decision.kind) for each in (game, reloaded(game))] == [("Blue", "bid")] * 2
    assert play(game, "bid:0", "press", "bow", "fight").decision.kind == "press"
    assert audit.verify(game.record()).take_backs == 1


def test_a_correction_tells_a_side_alone_that_its_secret_choices_are_undone():
    def logs(*plots):
        game = started("plot", *plots)
        amendments.amend(game, "Blue", Amendment("correction", "track", {"track": "Blue", "value": "5"}))
        assert audit.verify(game.record()).corrections == 1
        return game.log("Red"), game.log("Blue")

    assert "undoes your secret choices" in logs("more")[0][-2].text
    assert logs("more")[1] == logs()[1]


def test_the_points_and_the_proposal_say_nothing_of_the_other_sides_secrets():
    def shown(*plots):
        game = started("step", "1", "end", "plot", *plots, "done", "step", "1")
        proposal = back_to(game, "Red", "Step")
        said = [amendments.describe(game, "Red", proposal, viewer) for viewer in ("Red", None)]
        points = amendments.take_backs(game, "Red")
        amendments.amend(game, "Red", proposal)
        return points, said, game.view("Red"), game.log("Red"), redaction.record_for(game, "Red", 1)

    assert shown() == shown("more", "more")


def test_the_proposers_secret_choice_is_named_to_the_proposer_alone(duel):
    game = play(duel(), "fight", "bid:2", "press")
    before, proposal = snapshot(game), back_to(game, "Blue", "Bid 2")
    told = ["Bid 2" in amendments.describe(game, "Blue", proposal, viewer) for viewer in ("Blue", "Red", None)]
    assert told == [True, False, False] and snapshot(game) == before


def test_a_correction_in_mid_act_says_what_it_strikes_out_and_is_verified(reloaded):
    game = started(*FIGHT)
    amendments.amend(game, "Blue", Amendment("correction", "track", {"track": "Blue", "value": " 05"}))
    assert (game.state.steps, game.state.points["Red"], game.decision.kind) == ([0, 5], 0, "turn")
    assert "Blue: 5, in place of 0. The step in progress begins again. 2 rolls" in game.log()[-1].text
    assert not amendments.take_backs(game, "Red")
    record = reloaded(game).record()
    assert (audit.verify(record).corrections, audit.verify(record).rolls) == (1, 4)
    record.acts[-1].change["steps"] = [1, 5]
    with pytest.raises(BadFile, match="differs in steps"):
        audit.verify(record)


def test_a_programs_own_edit_does_not_excuse_an_edited_roll():
    game = started(*FIGHT)
    game.correct(lambda state: state.steps.reverse(), "Nothing")
    record = game.record()
    record.acts[-1].answers[-1].id = str(int(rolls(game)[-1]) % 6 + 1)
    with pytest.raises(BadFile, match="the seed gives"):
        audit.verify(record)


@pytest.mark.parametrize(
    ("amendment", "cause"),
    [
        (["take_back", "99.1"], "no such point"),
        (["correction", "wish"], "'wish'"),
        (["correction", "track", {"track": "Red"}], "New value: fill this in"),
        (["correction", "track", {"track": "Green", "value": "1"}], "not among the choices"),
        (["correction", "track", {"track": "Red", "value": "٣"}], "not a whole number from -9 to 9"),
        (["correction", "track", {"track": "Red", "value": "9" * 5000}], "at most 60"),
        (["correction", "track", {"track": "Red", "value": "1", "x": ""}], "no blank 'x'"),
        (["correction", "track", {"track": "Red", "value": "0"}], "change nothing"),
        (["correction", "track", {"track": "Red", "value": "-1"}], "impossible: a side is off the track"),
    ],
)
def test_a_bad_amendment_is_refused_by_its_cause_and_changes_nothing(amendment, cause):
    game = started(*FIGHT)
    before = msgspec.json.encode(game.record())
    with pytest.raises(IllegalAction, match=cause):
        amendments.amend(game, "Red", Amendment(*amendment))
    assert msgspec.json.encode(game.record()) == before


def test_nothing_is_amended_once_the_seed_is_out():
    game = started(*FIGHT)
    proposal = back_to(game, "Red", "Press")
    game.resign("Blue")
    assert amendments.take_backs(game, "Red") == amendments.forms(game) == []
    with pytest.raises(IllegalAction, match="over"):
        amendments.amend(game, "Red", proposal)
