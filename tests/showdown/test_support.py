"""7.0, 8.2.1 and 15.1: support markers."""

import pytest

import wartable
from tests.showdown.positions import position

FACING = "IN-INF1 1011, IN-INF2 1211, PA-INF1 1010, PA-INF2 1210"
HANDS = {"india": "artillery+2 artillery+3 aircraft+5", "pakistan": "artillery+1 aircraft+4 artillery+6"}


def declared(**more):
    """3 against 4, at the first marker step."""
    return position(FACING, "combat", result="NE", **HANDS | more).declare("1010", "IN-INF1")


@pytest.mark.rule("showdown", "7.1-a", "7.1-b", "7.1-c")
def test_a_turn_box_of_eight_and_nine_gives_each_side_that_many_of_its_own_weakest():
    t = position(FACING, "markers", allotments=[(8, 9)])
    assert t.hand("India").split() == ["artillery+2"] * 3 + ["aircraft+3"] * 2 + ["artillery+3"] * 2 + ["aircraft+5"]
    assert t.hand("Pakistan").split() == ["artillery+1"] * 4 + ["aircraft+2"] * 2 + ["aircraft+4"] * 2 + ["artillery+6"]
    assert [line.text for line in t.lines("7.1-b")] == [
        "India receives 8 support markers.",
        "Pakistan receives 9 support markers.",
    ]


@pytest.mark.rule("showdown", "7.1-c")
def test_the_owner_settles_a_tie_at_the_cut_off():
    t = position(FACING, "markers", allotments=[(5, 0)])
    assert t.asks == ("India", "allotment")
    assert set(t.options) == {
        "markers:aircraft+3,aircraft+3",
        "markers:aircraft+3,artillery+3",
        "markers:artillery+3,artillery+3",
    }
    assert t.refusal("markers:aircraft+5,aircraft+5") == "7.1-c"
    assert t.do("markers:aircraft+3,artillery+3").hand("India").split()[2:] == [
        "artillery+2",
        "aircraft+3",
        "artillery+3",
    ]


@pytest.mark.rule("showdown", "7.1-b")
def test_each_turn_has_its_own_box_and_a_small_pool_gives_all_it_has():
    t = position(FACING, "markers", allotments=[(0, 0), (1, 40)], turn=2, pakistan={"lost": ["artillery+6"]})
    assert (t.hand("India"), len(t.hand("Pakistan").split())) == ("artillery+2", 9)


@pytest.mark.rule("showdown", "7.2-a")
def test_a_marker_serves_once_in_a_turn_whether_it_bombards_attacks_or_defends():
    t = position(FACING, "bombardment", result="NE", **HANDS).bombard("1010", "artillery+2").do(1)
    assert t.copy().do("hex:1210").refusal("markers:artillery+2") == "7.2-a"
    t.do("end").declare("1010", "IN-INF1")
    assert t.refusal("marker:artillery+2") == "7.2-a"
    t.do("marker:artillery+3", "marker:artillery+6", "pass", "pass", 1)
    t.pass_to("Pakistan", "Combat").declare("1011", "PA-INF1")
    assert t.refusal("marker:artillery+6") == "7.2-a"
    assert t.do("pass").options == ["marker:aircraft+5", "pass"]


@pytest.mark.rule("showdown", "7.2-b", "7.2-c", "7.2-f")
@pytest.mark.parametrize("result", ["NE", "Ae", "De"])
def test_next_turns_allotment_is_the_same_whatever_was_spent_saved_won_or_lost(result):
    t = position(FACING, "markers", allotments=[(3, 4)] * 2, result=result).pass_to("India", "Combat")
    t.declare("1010", "IN-INF1").do("marker:artillery+2", "marker:artillery+1", "pass", "pass", 1)
    assert (t.hand("India").split(), t.hand("Pakistan").split()) == (["artillery+2"] * 2, ["artillery+1"] * 3)
    t.pass_to("India", "Movement", 2)
    assert (t.hand("India").split(), t.hand("Pakistan").split()) == (["artillery+2"] * 3, ["artillery+1"] * 4)


@pytest.mark.rule("showdown", "7.2-d", "8.2.1-f", "8.2.1-g", "8.2.1-h")
def test_the_rulebooks_example_is_twelve_against_nine_and_the_log_shows_the_working():
    units = "IN-MEC1 1011, IN-MEC2 1110, PA-MEC1 1010"
    t = position(units, "combat", ground={"1010": "mountain"}, india="artillery+2 artillery+2", pakistan="artillery+6")
    t.declare("1010", "IN-MEC1", "IN-MEC2")
    assert t.copy().do("pass", "pass", "pass", "pass", 1).combat[:2] == (8, 3)
    t.do("marker:artillery+2", "marker:artillery+6", "marker:artillery+2", 1)
    assert t.says("8.2.1-h").splitlines() == [
        "12 against 9 is +3, column 4. Die 1: NE, no effect.",
        "Attack 12: IN-MEC1 4 + IN-MEC2 4 + artillery 2 + artillery 2 (8.2.1-f)",
        "Defense 9: PA-MEC1 3 + artillery 6 (8.2.1-f)",
        "Differential +3 (8.2.1-g)",
        "Row Mountain: mountain (8.2.2-a)",
        "Column 4, headed +2 to +3 (CRT-c)",
        "Die 1 gives NE: no effect (8.2.4-k)",
    ]


@pytest.mark.rule("showdown", "7.2-e", "7.0-a")
def test_a_marker_goes_whole_to_one_combat_and_leaves_nothing_on_the_map():
    t = declared(india="artillery+6", pakistan="")
    before = t.seen()
    t.do("marker:artillery+6")
    assert (t.seen()["counters"], t.seen()["markers"]) == (before["counters"], [])
    assert t.do(1).combat[:2] == (9, 4)
    assert t.attack("1210", "IN-INF2").combat[:2] == (3, 4)


@pytest.mark.rule("showdown", "8.2.1-b", "15.1-a")
def test_markers_are_chosen_one_at_a_time_attacker_defender_attacker_defender():
    t = declared()
    assert t.options == ["marker:artillery+2", "marker:artillery+3", "marker:aircraft+5", "pass"]
    for side, marker in [
        ("India", "aircraft+5"),
        ("Pakistan", "artillery+1"),
        ("India", "artillery+2"),
        ("Pakistan", "artillery+6"),
    ]:
        assert t.asks == (side, "support")
        t.do(f"marker:{marker}")
    assert t.do(1).combat[:2] == (3 + 5 + 2, 4 + 1 + 6)


@pytest.mark.rule("showdown", "8.2.1-c")
def test_a_pass_does_not_forfeit_the_later_step():
    t = declared().do("pass", "pass", "marker:artillery+3", "marker:aircraft+4", 1)
    assert t.combat[:2] == (6, 8)
    assert [line.text for line in t.lines("8.2.1-c")] == [
        "Step 1: India places no marker.",
        "Step 2: Pakistan places no marker.",
    ]


@pytest.mark.rule("showdown", "8.2.1-a", "8.0-f")
def test_a_declared_attack_is_neither_withdrawn_nor_left_for_another():
    t = declared()
    assert (t.refusal("end"), t.refusal("hex:1210")) == ("8.2.1-a", "8.2.1-a")
    with pytest.raises(wartable.IllegalAction, match="cannot be withdrawn"):
        t.game.undo()


@pytest.mark.rule("showdown", "8.2.1-d")
@pytest.mark.parametrize("answer", ["pass", "marker:artillery+2"])
def test_a_placement_or_a_pass_is_final_even_against_an_empty_hand(answer):
    t = declared(pakistan="")
    assert all(choice["final"] for choice in t.prompt["choices"])
    with pytest.raises(wartable.IllegalAction, match="final"):
        t.do(answer).game.undo()


@pytest.mark.rule("showdown", "8.2.1-e")
def test_a_face_down_marker_shows_its_type_and_hides_its_value_until_the_steps_are_over():
    weak, strong = (declared().do(f"marker:artillery+{value}", "pass", "pass") for value in (2, 3))
    assert weak.game.view("Pakistan") == strong.game.view("Pakistan")
    assert weak.game.log("Pakistan") == strong.game.log("Pakistan")
    assert [(token["symbol"], token["value"]) for token in weak.seen("Pakistan")["battle"]["tokens"]] == [
        ("artillery", None)
    ]
    strong.do("marker:aircraft+4")
    assert strong.asks == ("chance", "8.2.1-h")
    assert [token["value"] for token in strong.seen()["battle"]["tokens"]] == ["+3", "+4"]
    assert [line.text for line in strong.lines("8.2.1-e")] == [
        "India reveals +3 artillery.",
        "Pakistan reveals +4 aircraft.",
    ]


@pytest.mark.rule("showdown", "7.1-c")
@pytest.mark.parametrize(
    ("due", "lost", "ways"),
    [
        (4, [], ["aircraft+3", "artillery+3"]),
        (6, [], ["aircraft+3,aircraft+3,artillery+3", "aircraft+3,artillery+3,artillery+3"]),
        (5, ["aircraft+3"], ["aircraft+3,artillery+3", "artillery+3,artillery+3"]),
    ],
)
def test_every_different_way_to_settle_a_tie_is_offered_once_and_in_secret(due, lost, ways):
    t = position(FACING, "markers", allotments=[(due, 0)], india={"lost": lost})
    assert (t.options, t.prompt["secret"]) == ([f"markers:{way}" for way in ways], True)


@pytest.mark.rule("showdown", "8.2.1-b", "8.2.1-c")
def test_the_steps_are_counted_and_a_side_with_no_marker_is_not_asked():
    t = declared(pakistan="").do("marker:artillery+2")
    assert ("step 3 of 4" in t.game.decision.prompt, t.game.state.combat.steps_taken) == (True, 2)
    assert (t.says("8.2.1-b", "Pakistan"), t.says("8.2.1-c")) == (
        "Step 1: India places an artillery marker face down.",
        "Step 2: Pakistan has no marker to place.",
    )


@pytest.mark.rule("showdown", "7.2-a")
def test_spent_markers_are_shown_until_the_turn_ends():
    t = declared().do("marker:artillery+3", "marker:artillery+1", "pass", "pass", 1)
    t.declare("1210", "IN-INF2").do("marker:artillery+2", "pass", "pass", "pass", 1)
    assert [t.notes(side, "Support markers")[1] for side in ("India", "Pakistan")] == [
        "Spent: +2 artillery, +3 artillery",
        "Spent: +1 artillery",
    ]
    assert t.pass_to("India", "Movement").notes("India", "Support markers") == ["0 unspent in this game turn"]
