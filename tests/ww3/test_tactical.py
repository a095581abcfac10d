"""Phase 5: options A to F, and what they cost."""

import pytest

from tests.ww3.grounds import FAR, goes_north, lone, points
from tests.ww3.positions import feature, group, position, stand
from tests.ww3.shooting import HERE, duel, needed, north, play

PER_POINT = {"tactical_points": "per command point"}


def facing_a_truck(grade, **more):
    """A T55, which moves 1,000 m, has been picked. The truck is 1,250 m north of it and cannot reply."""
    return lone("t55", grade=grade, red=group(stand("r", "truck", (3000, 2500))), **more).do("unit:a")


def misses(t):
    """With every die a 1, nobody detects anybody."""
    while t.game.decision.side == "chance":
        t.do(1)
    return t


def left(t):
    """Command points and tactical points."""
    return points(t), t.stance("a")["tactical_points"]


@pytest.mark.rule("ww3", "tactical-b", "tactical-e")
def test_tactical_points_go_by_grade_and_mobile_stands_have_one_more():
    assert [left(lone("t55", grade=grade))[1] for grade in "ABCD"] == [4, 3, 2, 2]
    assert [left(lone("t55", grade=grade, traits=["mobile"]))[1] for grade in "ABCD"] == [5, 4, 3, 3]


@pytest.mark.rule("ww3", "tactical-b", "tactical-e", "tactical-i", "tactical-k")
@pytest.mark.parametrize(
    ("grade", "traits", "letters"),
    [
        ("A", [], "BDF"),
        ("B", [], "BD"),
        ("C", [], "B"),
        ("D", [], "B"),
        ("B", ["mobile"], "BDF"),
        ("D", ["mobile"], "BD"),
    ],
)
def test_a_stand_has_the_options_that_its_points_buy(grade, traits, letters):
    t = facing_a_truck(grade, traits=traits)
    assert [id for id in t.options if id.startswith("fire")] == [f"fire:r:{letter}" for letter in letters]
    assert all(t.refusal(f"fire:r:{letter}") == "tactical-b" for letter in "BDF" if letter not in letters)


@pytest.mark.rule("ww3", "tactical-a", "tactical-f")
def test_option_a_is_a_full_move_for_two_points():
    t = goes_north(facing_a_truck("A"), "move", 1000, "move-b").do("finish")
    assert left(t) == (11, 2) and "moves 1,000 m to (3000, 2000) (option A: 1 CP, 2 TP)" in t.says("tactical-f")


@pytest.mark.rule("ww3", "tactical-a", "tactical-g")
def test_option_b_is_one_shot_and_no_move_for_two_points():
    t = misses(facing_a_truck("A").do("fire:r:B"))
    assert (left(t), t.asks, "moving" in t.stance("a")) == ((11, 2), ("Blue", "order"), False)
    assert "takes option B and engages Trucks r (1 CP, 2 TP)" in t.says("tactical-g")


@pytest.mark.rule("ww3", "tactical-h", "tactical-j")
@pytest.mark.parametrize(
    ("metres", "letter", "rule", "cost"), [(500, "C", "tactical-h", 3), (501, "E", "tactical-j", 4)]
)
def test_a_shot_after_half_a_move_is_option_c_and_after_more_is_option_e(metres, letter, rule, cost):
    t = facing_a_truck("A").do(f"move:3000,{1000 + metres}")
    assert t.options == [f"fire:r:{letter}", "finish"] and t.refusal("fire:r:B") == rule
    assert (left(misses(t.do("fire:r"))), t.asks) == ((11, 4 - cost), ("Blue", "order"))
    assert f"makes that option {letter} and engages" in t.says(rule)


@pytest.mark.rule("ww3", "tactical-h", "tactical-j")
@pytest.mark.parametrize(("grade", "metres", "fires"), [("A", 1000, 1), ("B", 501, 0), ("B", 500, 1), ("C", 1, 0)])
def test_a_shot_follows_a_move_only_if_the_points_allow(grade, metres, fires):
    assert facing_a_truck(grade).do(f"move:3000,{1000 + metres}").asks[1] == ("shot" if fires else "order")


@pytest.mark.rule("ww3", "tactical-i", "tactical-k")
@pytest.mark.parametrize(
    ("letter", "rule", "metres", "cost"), [("D", "tactical-i", 500, 3), ("F", "tactical-k", 1000, 4)]
)
def test_options_d_and_f_are_a_shot_and_then_half_a_move_or_a_whole_one(letter, rule, metres, cost):
    t = misses(facing_a_truck("A").do(f"fire:r:{letter}"))
    assert t.refusal("fire:r") == rule and t.copy().do("stay").at("a") == (3000, 1000)
    assert (left(goes_north(t, "move", metres, "move-b")), t.asks) == ((11, 4 - cost), ("Blue", "order"))
    taken, moved = (line.text for line in t.lines(rule))
    assert f"option {letter} and engages Trucks r (1 CP, {cost} TP)" in taken and f"moves {metres:,} m" in moved


@pytest.mark.rule("ww3", "tactical-c")
def test_a_stand_takes_options_until_its_points_are_gone_and_has_them_again_in_its_next_turn():
    t = lone("t55", grade="A").do("unit:a", "move:3000,2000", "unit:a", "move:3000,3000")
    assert (left(t), t.options) == ((10, 0), ["end"])
    assert left(t.pass_to("Red", "Command").pass_to("Blue", "Tactical moves")) == (2, 4)
    t = position(group(stand("a", "t55", (3000, 1000)), stand("b", "t55", (4000, 1000)), grade="B"), FAR)
    assert t.do("unit:a", "move:3000,2000").refusal("unit:a") == "tactical-c"


@pytest.mark.rule("ww3", "tactical-a")
def test_no_option_is_taken_without_a_command_point():
    assert lone("t55", points=0).refusal("unit:a") == "tactical-a"
    assert lone("t55", grade="A", points=1).do("unit:a", "move:3000,2000").options == ["end"]


@pytest.mark.rule("ww3", "tactical-d")
@pytest.mark.parametrize(("gap", "cost"), [(2999, 1), (3000, 2), (4600, 2), (5999, 2), (6000, 3)])
def test_an_option_costs_a_point_more_for_each_whole_3000_metres_from_the_hq(gap, cost):
    def away(command_points):
        stands = stand("hq", "t55", (1000, 1000)), stand("a", "t55", (1250 + gap, 1000))
        return position(group(*stands, command_points=command_points), FAR)

    t = away(cost).do("unit:a", f"move:{750 + gap},1000")
    assert points(t) == 0 and (f"{cost - 1} CP of that is for its distance" in t.says("tactical-f")) == (cost > 1)
    assert away(cost - 1).refusal("unit:a") == ("tactical-d" if cost > 1 else "tactical-a")


@pytest.mark.rule("ww3", "tactical-d")
def test_an_hq_in_a_carrier_is_where_the_carrier_is():
    stands = stand("hq", "rg", carrier="bus"), stand("bus", "btr", (9000, 1000)), stand("a", "t55", (3000, 1000))
    assert points(position(group(*stands), FAR).do("unit:a", "move:3000,1500")) == 10


@pytest.mark.rule("ww3", "tactical-q")
@pytest.mark.parametrize("options", [PER_POINT, {"as_printed": True}])
def test_by_the_caption_each_command_point_buys_the_whole_allowance_and_no_more(options):
    t = facing_a_truck("C", options=options, points=3)
    assert t.refusal("fire:r:D") == "tactical-q"
    assert t.do("move:3000,1100").asks[1] == "order"
    misses(t.do("unit:a", "fire:r:B")).do("unit:a", "move:3000,2100")
    assert (t.at("a"), points(t), t.options) == ((3000, 2100), 0, ["end"])


@pytest.mark.rule("ww3", "tactical-h", "tactical-j")
@pytest.mark.parametrize(("metres", "letter"), [(250, "C"), (251, "E")])
def test_half_a_move_is_shorter_in_bad_going(metres, letter):
    t = facing_a_truck("A", features=[feature("wood", (3000, 1000), 200, 600)])
    assert t.do(f"move:3000,{1000 + metres}").options == [f"fire:r:{letter}", "finish"]


@pytest.mark.rule("ww3", "tactical-g", "effect-c", "tactical-b")
def test_a_shot_may_name_its_option_and_a_weapon_that_the_stand_has():
    t = duel("m2", "m113", grades="BC").do("unit:a")
    answers = ("fire:x:C", "fire:x:B:M_ATGW:twice", "fire:x:H_GUN", "fire:x@400", "fire:nobody", "fire:x:F", "dig")
    assert [t.refusal(answer) for answer in answers] == [
        "tactical-g",
        "tactical-g",
        "effect-c",
        "house-c",
        "army-d",
        "tactical-b",
        "tactical-a",
    ]
    assert (needed(play(t.copy(), "fire:x")), needed(play(t.copy(), "fire:x:AC_VLG"))) == (3, 4)
    assert play(t, "fire:x@30").stance("a")["facing"] == 30
    assert t.says("tactical-g").endswith("takes option B and engages M113 x (1 CP, 2 TP).")


@pytest.mark.rule("ww3", "tactical-c", "tactical-a")
def test_a_stand_that_rests_pays_nothing_begins_no_group_and_is_done():
    t = position(
        [group(stand("a", "t72", HERE), stand("b", "t72", (100, 100))), group(stand("c", "t72", (900, 100)))], FAR
    )
    assert t.refusal("a") == t.refusal("done") == "sequence-t"
    t.do("unit:a", "rest")
    assert (points(t), t.refusal("unit:a"), t.options) == (12, "tactical-c", ["unit:b", "unit:c", "end"])


@pytest.mark.rule("ww3", "tactical-c", "tactical-l")
def test_a_carrier_with_one_point_left_may_only_load_or_unload():
    t = duel("m113", "m113", grades="BC", a_more={"spent": 2}, blue=[stand("f", "rg", (6260, 3000))]).do("unit:a")
    assert t.options == ["load:f", "rest"]
    assert t.refusal("move:6000,3100") == t.refusal("fire:x") == "tactical-c"
    assert duel("m113", "m113", grades="BC", a_more={"spent": 2}).refusal("unit:a") == "tactical-c"


@pytest.mark.rule("ww3", "tactical-h", "tactical-d")
def test_the_log_prices_a_move_and_the_shot_that_follows_it():
    blue = group(stand("hq", "t72", (500, 500)), stand("a", "t72", HERE), grade="B")
    t = position(blue, group(stand("x", "t72", north(500)))).do("unit:a", "move:6000,3100")
    assert t.options == ["fire:x:C", "finish"] and t.refusal("fire:x:B") == t.refusal("stay") == "tactical-h"
    assert "(option A: 2 CP, 2 TP).\n1 CP of that is for its distance" in t.says("tactical-f")
    assert t.do("fire:x").says("tactical-h").endswith("makes that option C and engages T64/T72 x (1 TP).")
