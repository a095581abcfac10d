"""Twin games of Showdown that differ in one real secret."""

import pytest

import wartable
from tests.showdown.positions import position
from wartable.engine import history, redaction, saves
from wartable.engine.game import Game

POSITION = """
game = "showdown"
phasing = "Pakistan"
phase = "{phase}"
released = true
[units]
IN-ARM1 = "3220"
IN-SAM1 = "3221"
PA-ARM1 = "{tank}"
[india]
hand = ["artillery+2"]
[pakistan]
hand = {hand}
{more}
"""


@pytest.fixture
def start(tmp_path):
    def start(*answers, phase="combat", tank=3219, hand=("aircraft+2", "aircraft+3"), more=""):
        path = tmp_path / "position.toml"
        path.write_text(POSITION.format(phase=phase, tank=tank, hand=list(hand), more=more))
        game = wartable.new_game("showdown", path, dice="manual", seed=1)
        for answer in answers:
            game.apply(answer)
        return game

    return start


def assert_alike(one, other):
    assert one.state != other.state and one.view("Pakistan") != other.view("Pakistan")
    for viewer in ("India", None):
        assert one.view(viewer) == other.view(viewer)
        assert one.log(viewer) == other.log(viewer)
        assert history.frames(one.loop, viewer) == history.frames(other.loop, viewer)
        assert one.fair_copy(viewer, 3).state == other.fair_copy(viewer, 3).state
    if one.decision.side == "India":
        assert wartable.bot("staff", 3).choose(one) == wartable.bot("staff", 3).choose(other)


@pytest.mark.rule("showdown", "12.0-c")
def test_the_stock_is_secret_in_play_and_in_an_export_and_shown_at_the_end(start):
    small, large = start(3, 1, "end"), start(3, 6, "end")
    assert_alike(small, large)
    exports = [redaction.record_for(game, "India", 8) for game in (small, large)]
    assert saves.encode(exports[0]) == saves.encode(exports[1])
    assert Game.resume(exports[0]).view("India") == small.view("India")
    large.resign("India")
    assert large.view("India")["position"]["panels"][3]["lines"][0] == "10 left"


@pytest.mark.rule("showdown", "12.0-c")
def test_an_empty_stock_does_not_skip_a_combat_phase(start):
    empty, armed = (start(3, tank=3210, more=f"stock = {stock}\nstrikes = 5") for stock in (0, 2))
    assert [str(option) for option in empty.decision.options] == ["end"]
    assert_alike(empty, armed)


@pytest.mark.rule("showdown", "12.0-c")
def test_thinking_of_a_strike_and_taking_it_back_shows_nothing(start):
    game = start(3, 3)
    before = game.view("India")
    game.apply("strike")
    assert game.view("India") == before
    game.undo()
    assert game.view("India") == before


@pytest.mark.rule("showdown", "8.2.1-e")
@pytest.mark.parametrize("then", [(), ("pass", "pass", "pass")], ids=["in the four steps", "while SAMs are aimed"])
def test_a_face_down_markers_value_is_secret(start, then):
    attack = (3, 3, "hex:3220", "with:PA-ARM1")
    assert_alike(*(start(*attack, f"marker:aircraft+{value}", *then) for value in (2, 3)))


@pytest.mark.rule("showdown", "8.2.1-e")
def test_which_markers_are_unspent_is_secret_even_when_none_has_a_target(start):
    guns, planes = (start(3, 3, phase="bombardment", tank=3210, hand=[id]) for id in ("artillery+2", "aircraft+2"))
    assert [str(option) for option in guns.decision.options] == ["end"]
    assert_alike(guns, planes)


@pytest.mark.rule("showdown", "8.2.1-e")
def test_the_odds_and_fair_copies_allow_for_a_scenario_that_hands_out_strong_markers(start):
    game = start(3, 3, "hex:3220", "with:PA-ARM1", "marker:aircraft+6", hand=["aircraft+6"])
    hidden = game.view("India")["position"]["battle"]["odds"]["attack"][1]
    assert (hidden["low"], hidden["high"]) == (2, 6)
    assert "aircraft+6" in {game.fair_copy("India", seed).state.combat.placed[0].marker for seed in range(60)}


@pytest.mark.rule("showdown", "12.0-b", "12.1-i")
def test_fair_copies_cover_every_stock_that_the_strikes_so_far_allow(start):
    game = start(3, more="stock = 1\nstrikes = 7")
    assert {game.fair_copy("India", seed).state.stocks["Pakistan"] for seed in range(60)} == {0, 1, 2, 3}


@pytest.mark.rule("showdown", "12.0-a", "12.0-b", "12.0-c")
@pytest.mark.parametrize(("strikes", "left"), [(0, "5 to 10"), (2, "3 to 8"), (7, "0 to 3"), (11, "0 to 0")])
def test_the_enemy_knows_of_a_stock_only_what_the_die_and_the_strikes_allow(strikes, left):
    t = position("IN-INF1 1011, PA-INF1 1010", pakistan={"strikes": strikes})
    assert [t.notes(side, "Nuclear markers")[0] for side in ("India", "Pakistan")] == [
        "A secret: 3 to 8 left",
        f"A secret: {left} left",
    ]


def guesses(t, side="India"):
    """The side's hands, with its face-down markers in front, in copies that the other side has made."""
    copies = [t.game.fair_copy("Pakistan" if side == "India" else "India", seed).state for seed in range(40)]
    return {(*(p.marker for p in copy.combat.placed if p.side == side), *copy.hands[side]) for copy in copies}


def facing(india, pakistan="artillery+1", sam=""):
    t = position(f"IN-INF1 1011, PA-INF1 1010, {sam}", "combat", india=india, pakistan=pakistan)
    return t.declare("1010", "IN-INF1")


def hidden_values(t):
    return [(term["low"], term["high"]) for term in t.seen("Pakistan")["battle"]["odds"]["attack"][1:]]


@pytest.mark.rule("showdown", "7.1-c", "8.2.1-e")
def test_a_guess_at_a_hand_is_of_the_weakest_unspent_markers_with_any_tie_left_open():
    t = facing({"spent": ["artillery+2"] * 2, "hand": ["artillery+2", "artillery+3"]})
    assert guesses(t) == {("artillery+2", "artillery+3"), ("artillery+2", "aircraft+3")}
    assert hidden_values(t.do("marker:artillery+3"))[0] == (2, 3)
    assert guesses(t) == {("artillery+2", "artillery+3"), ("artillery+3", "artillery+2"), ("artillery+2", "aircraft+3")}
    assert hidden_values(facing("artillery+2 artillery+2 artillery+2").do("marker:artillery+2"))[0] == (2, 2)


@pytest.mark.rule("showdown", "8.2.1-e")
def test_a_guess_keeps_the_guessers_own_markers_and_the_types_that_show():
    t = facing("artillery+2 artillery+2 artillery+2 aircraft+3", "artillery+1 aircraft+4")
    t.do("marker:aircraft+3", "marker:aircraft+4", "marker:artillery+2")
    assert guesses(t) == {("aircraft+3", "artillery+2", "artillery+2", "artillery+2")}
    own = t.game.fair_copy("Pakistan", 1).state
    assert (own.combat.placed[1].marker, own.hands["Pakistan"]) == ("aircraft+4", ("artillery+1",))


@pytest.mark.rule("showdown", "8.2.1-e")
def test_a_guess_at_a_hand_that_a_scenario_picked_is_of_any_markers_until_the_next_allotment():
    t = facing("artillery+6")
    assert {id for (id,) in guesses(t)} == {"artillery+2", "artillery+3", "artillery+6", "aircraft+3", "aircraft+5"}
    t = position("IN-INF1 1011, PA-INF1 1010", india="artillery+6", allotments=[(1, 1)] * 2)
    assert guesses(t.pass_to("India", "Combat", 2).declare("1010", "IN-INF1")) == {("artillery+2",)}


@pytest.mark.rule("showdown", "11.1-d", "8.2.1-e")
def test_a_guess_leaves_a_marker_that_was_shot_down_as_both_sides_saw_it():
    t = facing("aircraft+5 artillery+6", "", "PA-SAM1 1009, PA-SAM2 1008")
    t.do("marker:aircraft+5", "marker:artillery+6", "fire:1", "fire:1", 1)
    assert guesses(t) == {("aircraft+5", f"artillery+{value}") for value in (2, 3, 6)}
