"""The results table, suppression, retreats and recovery."""

from math import dist

import pytest

from tests.ww3.positions import feature, stand
from tests.ww3.shooting import (
    EFFECTS,
    LEVEL,
    TRAILS,
    duel,
    fire,
    marks,
    modifiers,
    north,
    play,
    shots,
    to_turn_of,
    told,
)
from wartable.games.ww3.rules import results

TABLE = {"A": "---PPRRD", "B": "--PPRRDD", "C": "-PPRRDDD", "D": "PPRRDDDD"}  # from 1 or less to 8 or more
# Against a grade C T72, a heavy gun needs 3.
MISS, PIN, REPULSE, KILL = ({"effect": 3, "result": face} for face in (1, 2, 4, 6))


def result(table, **dice):
    return shots(fire(table, **dice))[0][2]


@pytest.mark.rule("ww3", "results-b")
@pytest.mark.parametrize("grade", TABLE)
def test_the_result_is_read_in_the_targets_grade_with_open_ends(grade):
    table = duel("t72", "t72", grades=f"B{grade}")
    dice = [(1, 1), *((3, face) for face in range(1, 7)), (4, 6), (5, 6), (6, 6)]
    found = "".join("-PRD"[EFFECTS.index(result(table.copy(), effect=one, result=other))] for one, other in dice)
    assert found == TABLE[grade][0] + TABLE[grade] + "D"


@pytest.mark.rule("ww3", "results-a", "results-c")
def test_a_miss_still_rolls_for_a_result_at_1_less_for_each_pip():
    table = fire(duel("t55", "t80u"), effect=2, result=5)
    assert told(table).splitlines() == [
        "T55/T62 a fires at T80U x, needing 5: pinned.",
        "Medium gun against advanced armour (types-m) needs 5 (effect-a)",
        "Effect die 2, needing 5",
        "Result die 5 (results-a)",
        "-3 the effect die fell short (results-c)",
        "Result 2 against grade C: pinned (results-b)",
        "The shooter now shows FIRE (initiative-l), until it moves (initiative-m)",
    ]
    assert result(duel("t55", "t80u"), effect=2, result=4) == ""
    assert "Result -3, read as 1, against grade C" in told(fire(duel("t55", "t80u")))


@pytest.mark.rule("ww3", "results-d")
def test_each_pip_over_the_score_adds_1():
    assert [result(duel("t72", "t72"), effect=6, result=face) for face in (2, 3)] == ["repulsed", "destroyed"]
    assert modifiers(told(fire(duel("t72", "t72"), effect=6))) == {"results-d": 3}


@pytest.mark.parametrize(
    ("table", "score", "rules"),
    [
        pytest.param({"a": "rg_lm", "x": "rg"}, 4, {"results-g": 1}, marks=pytest.mark.rule("ww3", "results-g")),
        pytest.param({"a": "ig_lm", "x": "rg"}, 4, {"results-g": 1}, marks=pytest.mark.rule("ww3", "results-g")),
        pytest.param({"a": "rg", "x": "rg_lm"}, 4, {}, marks=pytest.mark.rule("ww3", "results-g")),
        pytest.param({"x_more": {"markers": 1}}, 3, {"results-h": 1}, marks=pytest.mark.rule("ww3", "results-h")),
        pytest.param({"x_more": {"markers": 3}}, 3, {"results-h": 3}, marks=pytest.mark.rule("ww3", "results-h")),
        pytest.param({"a_more": {"markers": 1}}, 3, {}, marks=pytest.mark.rule("ww3", "results-h")),
        pytest.param(
            {"a": "sa8", "x": "heli_transport"}, 5, {"results-i": 2}, marks=pytest.mark.rule("ww3", "results-i")
        ),
        pytest.param({"a": "sa8", "x": "heli1"}, 5, {}, marks=pytest.mark.rule("ww3", "results-i")),
    ],
)
def test_each_modifier_to_the_result(table, score, rules):
    table, kills = duel(**{"a": "t72", "x": "t72", **table}), 6 - sum(rules.values())
    assert [result(table.copy(), effect=score, result=face) for face in (kills - 1, kills)] == ["repulsed", "destroyed"]
    assert modifiers(told(fire(table, effect=score))) == rules


@pytest.mark.rule("ww3", "results-k")
def test_a_pin_is_one_marker_and_no_retreat():
    table = fire(duel("t72", "t72"), **PIN)
    assert (marks(table, "x"), table.at("x")) == ((1, "pinned"), (6000, 3750))
    assert table.says("results-k") == "T64/T72 x is pinned, with 1 suppression marker."


@pytest.mark.rule("ww3", "results-l", "results-n")
def test_a_repulse_is_two_markers_and_500_m_back_still_facing_the_enemy():
    table = fire(duel("t72", "t72"), **REPULSE)
    assert (marks(table, "x"), table.at("x"), table.stance("x")["facing"]) == ((2, "repulsed"), (6000, 4250), 180)
    assert table.says("results-l") == "T64/T72 x is repulsed, with 2 suppression markers."
    assert table.says("results-n") == "T64/T72 x falls back 500 m to (6000, 4250)."
    assert table.stance("x")["moving"]


@pytest.mark.rule("ww3", "results-m")
@pytest.mark.parametrize(
    ("x", "markers", "face", "after", "y"),
    [
        ("t72 pinned", 1, 1, (2, "pinned"), 3750),
        ("t72 pinned", 1, 3, (3, "pinned", "repulsed"), 4250),
        ("t72 repulsed", 2, 1, (3, "pinned", "repulsed"), 3750),
        ("t72 repulsed", 2, 2, (4, "repulsed"), 4250),
    ],
)
def test_results_and_markers_add_up_but_two_pins_are_no_repulse(x, markers, face, after, y):
    table = fire(duel("t72", x, x_more={"markers": markers}), effect=3, result=face)
    assert (marks(table, "x"), table.at("x")) == (after, (6000, y))
    assert f"{after[0]} suppression markers in all (results-m)" in "".join(line.text for line in table.game.log())


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_ignores_the_going():
    table = fire(duel("t72", "bengurion", features=[feature("LFA", (6000, 4800), 3000, 2000)]), effect=2, result=4)
    assert table.at("x") == (6000, 4250)


@pytest.mark.rule("ww3", "results-n")
def test_the_owner_may_pick_any_retreat_that_opens_the_distance():
    table = fire(duel("t72", "t72", x_more={"retreat": "ask"}), **REPULSE)
    assert table.asks == ("Red", "retreat")
    # From 750 m apart, 500 m at 110 degrees leaves them 746 m apart, and at 109 degrees 754 m.
    assert table.refusal("retreat:110") == "results-n"
    assert table.copy().do("retreat:109").at("x") == (6473, 3587)
    assert table.preview(tool="retreat", points=[(9000, 3750)]).tracks[0].points[-1] == (6500, 3750)
    assert table.do("retreat:90").at("x") == (6500, 3750)


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_goes_the_whole_way_if_it_can_and_otherwise_stops_at_the_edge():
    def cornered(a, x):
        return fire(duel("t72", "t72", a_more={"at": a}, x_more={"at": x, "retreat": "ask", "facing": 180}), **REPULSE)

    table = cornered((6000, 11_000), (6000, 11_800))
    assert table.refusal("retreat:0") == "results-n"
    assert table.do("retreat:90").at("x") == (6500, 11_800)
    table = cornered((11_500, 11_400), (11_900, 11_900))
    assert table.do("retreat:0").at("x") == (11_900, pytest.approx(11_998, abs=2))
    table = cornered((11_600, 11_500), (12_000, 12_000))
    assert table.says("results-n") == "T64/T72 x has nowhere to fall back to."


@pytest.mark.rule("ww3", "results-n")
def test_a_stand_repulsed_by_the_reply_loses_the_move_that_it_had_left():
    table = fire(duel("t72", "t72", grades="BB"), "fire:x:D", initiative=TRAILS, effect=3, result=5)
    assert (table.at("a"), table.asks) == ((6000, 2500), ("Blue", "order"))
    assert fire(duel("t72", "t72", grades="BB"), "fire:x:D", initiative=TRAILS, effect=3, result=4).asks[1] == "move"


@pytest.mark.rule("ww3", "results-o")
def test_a_retreat_ends_in_cover_if_it_can():
    wood = [feature("wood", (6500, 3750), 200, 200)]
    table = fire(duel("t72", "t72", features=wood), **REPULSE)
    assert table.says("results-o") == "T64/T72 x falls back into cover, 500 m to (6500, 3750)."
    table = fire(duel("t72", "t72", features=wood, x_more={"retreat": "ask"}), **REPULSE)
    assert table.refusal("retreat:0") == "results-o"
    assert table.do("retreat:85").at("x") == (6498, 3794)


@pytest.mark.rule("ww3", "results-o")
def test_cover_that_is_nearer_the_enemy_or_impassable_is_no_refuge():
    assert fire(duel("t72", "t72", features=[feature("wood", (6400, 3400), 200, 200)]), **REPULSE).at("x")[1] == 4250
    wood = [feature("wood", (6500, 3750), 200, 200)]
    assert fire(duel("t72", "btr", features=wood), effect=2, result=4).at("x") == (6000, 4250)


def recovering(a, grade="C", markers=0, **more):
    """Blue has thrown for command points."""
    table = duel(a, "t72 repulsed", 3000, f"{grade}C", {"markers": markers}, {"markers": 2}, phase="command", **more)
    return table.do(*[6] * {"A": 2, "B": 2, "C": 3, "D": 4}[grade])


@pytest.mark.rule("ww3", "sequence-b", "results-p", "morale-e")
@pytest.mark.parametrize(("grade", "score"), [("A", 3), ("B", 4), ("C", 5), ("D", 6)])
def test_a_repulsed_stand_recovers_on_its_morale_score_in_its_own_phase_1(grade, score):
    assert recovering("t72 repulsed", grade).asks == ("chance", "sequence-b")
    failed, passed = (recovering("t72 repulsed", grade).do(face) for face in (score - 1, score))
    assert (marks(failed, "a"), failed.at("a"), marks(passed, "a")) == ((0, "repulsed"), (6000, 3000), (0,))
    assert passed.says("sequence-b") == f"T64/T72 a recovers.\nIt recovers on {score} or more (results-p, morale-e)."
    assert (passed.asks[0], marks(passed, "x")) == ("Blue", (2, "repulsed"))


@pytest.mark.rule("ww3", "sequence-c")
@pytest.mark.parametrize("grade", "AD")
def test_each_marker_has_its_own_die_and_goes_on_5(grade):
    table = recovering("t72", grade, 4, blue=[stand("b", "rg", (6400, 3000), markers=1)]).do(4, 5, 6, 1)
    assert table.says("sequence-c") == "T64/T72 a sheds 2 of 4 suppression markers.\nEach goes on 5 or more."
    table.do(5)
    assert (table.asks[0], [marks(table, id)[0] for id in "abx"]) == ("Blue", [2, 0, 2])


@pytest.mark.rule("ww3", "results-q")
@pytest.mark.parametrize("state", ["pinned", "repulsed"])
def test_a_pinned_or_repulsed_stand_may_not_close_with_the_enemy(state):
    table = duel(f"t72 {state}", "t72").do("unit:a")
    assert table.refusal("move:6000,3001") == "results-q"
    assert table.copy().do("move:6000,2999").at("a") == (6000, 2999)
    assert table.do("move:6450,3150").at("a") == (6450, 3150)
    assert duel("t72", "t72", a_more={"markers": 2}).do("unit:a", "move:6000,3001").at("a") == (6000, 3001)


@pytest.mark.rule("ww3", "results-r")
def test_a_shot_with_no_effect_lifts_a_pin_but_neither_markers_nor_a_repulse():
    table = fire(duel("t72", "t72 pinned repulsed", x_more={"markers": 1}))
    assert marks(table, "x") == (1, "repulsed")
    assert table.says("results-r") == "T64/T72 x is no longer pinned, since that shot had no effect."
    assert marks(fire(duel("t72", "t72 pinned"), detection=(1, 6), initiative=TRAILS), "x") == (0, "pinned")


@pytest.mark.rule("ww3", "results-r")
def test_a_pin_lasts_through_the_stands_next_turn_and_lifts_once_it_has_been_left_alone():
    table = to_turn_of(fire(duel("t72", "t72"), **PIN), "Red")
    assert marks(table, "x") == (0, "pinned")
    assert marks(to_turn_of(table, "Blue"), "x") == (0, "pinned")
    assert marks(to_turn_of(fire(table.copy(), **PIN), "Red"), "x") == (0, "pinned")
    assert marks(to_turn_of(table, "Red"), "x") == (0,)


@pytest.mark.rule("ww3", "results-u")
@pytest.mark.parametrize(
    ("face", "after", "place"),
    [(1, (0,), "Carried"), (2, (1, "pinned"), "Carried"), (4, (2, "repulsed"), "Carried"), (6, (0, "destroyed"), None)],
)
def test_passengers_share_their_carriers_result(face, after, place):
    table = duel("t72", "btr", red=[stand("p", "rg", carrier="x"), stand("q", "rg", (6300, 3750))]).do("unit:a")
    assert table.refusal("fire:p") == "results-u"
    play(table, "fire:x", effect=2, result=face)
    assert (marks(table, "x"), marks(table, "p"), marks(table, "q")) == (after, after, (0,))
    assert table.counter("p")["box"] == (place or "Destroyed")
    assert face == 1 or table.says("results-u").startswith("Rifle group p shares its carrier's result and is ")


@pytest.mark.rule("ww3", "results-v")
def test_a_destroyed_stand_is_out_of_play():
    table = fire(duel("t72", "t72", grades="AC"), **KILL)
    assert (table.counter("x")["box"], table.says("results-v")) == ("Destroyed", "T64/T72 x is destroyed.")
    assert table.do("unit:a").refusal("fire:x") == "results-v"
    assert table.do("move:6000,3750").at("a") == (6000, 3750)
    assert fire(duel("t72", "t72"), initiative=LEVEL, **MISS).counter("x")["box"] is None


@pytest.mark.rule("ww3", "results-n")
@pytest.mark.parametrize(
    "barrier",
    [
        {"blue": [stand("b", "truck", (6600, 3750))]},
        {"obstacles": [{"at": (6600, 3750), "kind": "anti-tank"}], "defender": "Blue"},
    ],
)
def test_a_retreat_does_not_run_into_an_enemy_or_an_obstacle(barrier):
    table = fire(duel("t72", "t72", x_more={"retreat": "ask"}, **barrier), **REPULSE)
    assert table.refusal("retreat:90") == "results-n"
    assert table.do("retreat:270").at("x") == (5500, 3750)


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_does_not_pass_through_an_enemy_to_get_clear():
    table = duel("t72", "t72", blue=[stand("b", "truck", (6240, 3830))], x_more={"retreat": "ask"})
    assert fire(table, **REPULSE).refusal("retreat:50") == "results-n"


@pytest.mark.rule("ww3", "results-o")
def test_a_retreat_ends_behind_a_crest_if_it_can():
    table = fire(duel("t72", "t72", features=[feature("rise", (6400, 4050), 300, 200)]), **REPULSE)
    assert table.says("results-o") == "T64/T72 x falls back into cover, 500 m to (6353, 4104)."


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_is_500_m_on_every_bearing():
    decision = fire(duel("t72", "t72", x_more={"retreat": "ask"}), **REPULSE).game.decision
    assert all(decision.accept(f"retreat:{way % 360}").label.startswith("Fall back 500 m") for way in range(-90, 91))


@pytest.mark.rule("ww3", "results-n", "results-v")
def test_a_retreat_is_a_bearing_and_a_wreck_is_out_of_the_battle():
    t = fire(duel("t72", "t72", x_more={"retreat": "ask"}), effect=3, result=4)
    assert {t.refusal(answer) for answer in ("retreat:360", "retreat:north", "retreat:")} == {"results-n"}
    headings = sorted(int(id[8:]) for id in t.options)
    assert (t.options[0], headings) == ("retreat:0", [0, 22, 45, 68, 90, 270, 292, 315, 338])
    assert t.do("retreat:359").at("x") == (5991, 4250)
    assert duel("t72", "t72", blue=[stand("w", "t72", (100, 5000), "destroyed")]).refusal("unit:w") == "results-v"


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_is_500_m_to_the_metre_in_any_direction():
    state = duel("t72", "t72").game.state
    ways = [results.retreat_on(state, each, heading) for each in state.stands[::2] for heading in range(360)]
    assert {round(dist(*way.path)) for way in ways if way} == {500} and all(way.whole for way in ways if way)


@pytest.mark.rule("ww3", "results-n")
def test_a_retreat_follows_a_road_through_a_forest_and_may_have_nowhere_to_go():
    forest = {"features": [feature("LFA", (6000, 4700), 2400, 2100)], "x_more": {"at": (6000, 3750)}}
    t = fire(duel("t72", "saxon", roads=[[(6000, 3750), (6390, 5750)]], **forest), effect=3, result=4)
    assert dist(t.at("x"), (6096, 4241)) < 5
    t = fire(duel("t72", "t72", a_more={"at": (11_500, 11_500)}, x_more={"at": (12_000, 12_000)}), effect=3, result=4)
    assert t.at("x") == (12_000, 12_000) and t.says("results-n").endswith("has nowhere to fall back to.")


@pytest.mark.rule("ww3", "results-v", "results-u", "results-m")
def test_a_wreck_stays_where_it_fell_and_the_log_counts_the_markers():
    t = fire(duel("t72", "m113", red=[stand("f", "rg", None, carrier="x")]), effect=6, result=6)
    assert [(each.place, each.at) for each in t.game.state.stands[2:4]] == [("destroyed", north(500))] * 2
    assert t.says("results-u").endswith("f shares its carrier's result and is destroyed.")
    t = fire(duel("t72", "t72", x_more={"markers": 1}), effect=3, result=1)
    assert t.says("results-k").endswith("is pinned, with 2 suppression markers in all (results-m).")
